"""OpenDocument text: the body with its tables; notes and frames follow their paragraph."""

from collections.abc import Iterable, Iterator
from xml.etree.ElementTree import Element

from predictor_app.documents.archive import Archive, inherited, outermost
from predictor_app.documents.document import Document, ReadOptions, UnreadableError

_MANIFEST = "META-INF/manifest.xml"
_CHARACTERS = {"s": " ", "tab": " ", "line-break": "\n"}
_PARAGRAPHS = frozenset({"p", "h"})
_HIDING_FIELD = "hidden-paragraph"  # it hides the whole paragraph that it is in
_DROPPED = frozenset(
    "tracked-changes annotation note-citation ruby-text number table-of-content "
    "alphabetical-index illustration-index table-index object-index user-index".split()
)
# Notes and drawings sit inside a paragraph without being part of its sentence.
_OUTSIDE_SENTENCE = _DROPPED | _PARAGRAPHS | {"note", "frame", "custom-shape", "g"}
_StyleName = tuple[bool, str]  # whether it is for characters, as each family has its own names
_CODE_STYLES = frozenset({"Preformatted_20_Text", "Source_20_Text", "Source_Text"})
_CONTENTS_STYLES = frozenset(f"Contents_20_{level}" for level in ("Heading", *range(1, 11)))


def read(data: bytes, options: ReadOptions) -> Document:
    archive = Archive(data, options.encoding)
    if _MANIFEST in archive.names and b"encryption-data" in archive.read(_MANIFEST):
        raise UnreadableError("encrypted")
    has_styles = "styles.xml" in archive.names
    # The automatic styles there are for headers and footers, and reuse the body's names.
    named = archive.elements("styles.xml", {"style"}, {"automatic-styles"}) if has_styles else ()
    elements = archive.elements("content.xml", _PARAGRAPHS | {"style"}, _DROPPED, _is_hidden)
    return archive.document(_OpenDocumentReader(list(named)).paragraphs(elements))


class _OpenDocumentReader:
    def __init__(self, named_styles: list[Element]) -> None:
        own = {_name(each): hides for each in named_styles if (hides := _hides(each)) is not None}
        parents = {_name(each): _name(each, "parent-style-name") for each in named_styles}
        self._hiding = inherited(own, parents)
        self._not_prose = {*_CODE_STYLES, *_CONTENTS_STYLES}

    def paragraphs(self, elements: Iterable[Element]) -> Iterator[str]:
        """The body defines its automatic styles before its text, so they are added on the way."""
        for element in elements:
            if element.tag == "style":
                self._add_style(element)
            elif all(field.get("is-hidden") != "true" for field in element.iter(_HIDING_FIELD)):
                asides: list[Element] = []
                if text := self._text(element, False, asides):
                    yield text
                yield from self.paragraphs(asides)

    def _add_style(self, style: Element) -> None:
        if style.get("parent-style-name") in self._not_prose:
            self._not_prose.add(style.get("name", ""))
        hides = _hides(style)
        if hides is None:
            hides = self._hiding.get(_name(style, "parent-style-name"))
        if hides is not None:
            self._hiding[_name(style)] = hides

    def _text(self, element: Element, is_hidden: bool, asides: list[Element]) -> str:
        """The paragraphs of notes and frames that are anchored in shown text go to `asides`."""
        style = element.get("style-name", "")
        is_hidden = self._hiding.get((element.tag not in _PARAGRAPHS, style), is_hidden)
        parts = [] if is_hidden else [(element.text or "").replace("\n", " ")]
        for child in element:
            if child.tag in _CHARACTERS:
                parts.append("" if is_hidden else _CHARACTERS[child.tag])
            elif child.tag not in _OUTSIDE_SENTENCE:
                parts.append(self._text(child, is_hidden, asides))
            elif not is_hidden and child.tag not in _DROPPED:
                is_paragraph = child.tag in _PARAGRAPHS
                asides += [child] if is_paragraph else outermost(child, _PARAGRAPHS, _DROPPED)
            if not is_hidden:
                parts.append((child.tail or "").replace("\n", " "))
        return "" if style in self._not_prose else "".join(parts)


def _name(style: Element, key: str = "name") -> _StyleName:
    return style.get("family") != "paragraph", style.get(key, "")


def _hides(style: Element) -> bool | None:
    """None if the style leaves that to its parent."""
    properties = style.find("text-properties")
    display = None if properties is None else properties.get("display")
    return None if display is None else display != "true"


def _is_hidden(tag: str, attributes: dict[str, str]) -> bool:
    """Whether a section, field, drawing or row is itself marked as hidden."""
    return tag not in ("text-properties", _HIDING_FIELD) and (
        attributes.get("display") == "none"
        or attributes.get("is-hidden") == "true"
        or attributes.get("visibility") == "collapse"
    )
