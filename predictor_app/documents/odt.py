"""OpenDocument text: the body with its tables; notes and frames follow their paragraph."""

from collections.abc import Iterable, Iterator
from xml.etree.ElementTree import Element

from predictor_app.documents.archive import Archive, outermost
from predictor_app.documents.document import Document, UnreadableError
from predictor_app.documents.options import NO_OPTIONS, ReadOptions

_MANIFEST = "META-INF/manifest.xml"
_CHARACTERS = {"s": " ", "tab": " ", "line-break": "\n"}
_PARAGRAPHS = frozenset({"p", "h"})
_DROPPED = frozenset(
    "tracked-changes annotation note-citation ruby-text number table-of-content "
    "alphabetical-index illustration-index table-index object-index user-index".split()
)
# Notes and drawings sit inside a paragraph without being part of its sentence.
_OUTSIDE_SENTENCE = _DROPPED | _PARAGRAPHS | {"note", "frame", "custom-shape", "g"}
_CODE_STYLES = frozenset({"Preformatted_20_Text", "Source_20_Text", "Source_Text"})
_CONTENTS_STYLES = frozenset(f"Contents_20_{level}" for level in ("Heading", *range(1, 11)))


def read(data: bytes, options: ReadOptions = NO_OPTIONS) -> Document:
    archive = Archive(data)
    if _MANIFEST in archive.names and b"encryption-data" in archive.read(_MANIFEST):
        raise UnreadableError("encrypted")
    elements = archive.elements("content.xml", _PARAGRAPHS | {"style"}, _DROPPED)
    return archive.document(_paragraphs(elements, {*_CODE_STYLES, *_CONTENTS_STYLES}))


def _paragraphs(elements: Iterable[Element], dropped_styles: set[str]) -> Iterator[str]:
    """A file defines its styles before its text, so `dropped_styles` can grow on the way."""
    for element in elements:
        if element.tag != "style":
            if text := _text(element, dropped_styles):
                yield text
            if len(element):
                yield from _paragraphs(outermost(element, _PARAGRAPHS, _DROPPED), dropped_styles)
        elif element.get("parent-style-name") in dropped_styles or _hides(element):
            dropped_styles.add(element.get("name", ""))


def _hides(style: Element) -> bool:
    return any(each.get("display") == "none" for each in style.findall("text-properties"))


def _text(element: Element, dropped_styles: set[str]) -> str:
    if element.get("style-name") in dropped_styles:
        return ""
    parts = [(element.text or "").replace("\n", " ")]
    for child in element:
        if child.tag in _CHARACTERS:
            parts.append(_CHARACTERS[child.tag])
        elif child.tag not in _OUTSIDE_SENTENCE:
            parts.append(_text(child, dropped_styles))
        parts.append((child.tail or "").replace("\n", " "))
    return "".join(parts)
