"""Word documents: the body with its tables and text boxes, then the notes."""

import posixpath
import re
from collections.abc import Iterable, Iterator
from xml.etree.ElementTree import Element

from predictor_app.documents.archive import Archive, inherited, outermost
from predictor_app.documents.document import NOTE_MARK, Document, ReadOptions, UnreadableError

_OLE_MAGIC = b"\xd0\xcf\x11\xe0"
_CHARACTERS = {"tab": " ", "ptab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_BLOCKS = frozenset({"p", "sdt", "altChunk"})
_NOTES = frozenset({"footnote", "endnote"})
_NO = ("0", "false", "off")
# Tracked deletions, formulas, the reading printed over a word (ruby), and the second copy of a
# drawing that is kept for older programs.
_DROPPED = frozenset({"del", "moveFrom", "oMath", "rt", "Fallback"})
_CODE_STYLES = frozenset({"SourceCode", "VerbatimChar", "HTMLPreformatted", "HTMLCode"})
_CONTENTS_STYLE = re.compile(r"(?:toc|contents) ?(?:\d|heading)|table ?of ?figures", re.IGNORECASE)
_LISTING_FIELD = re.compile(r"\s*(?:TOC|INDEX)\b", re.IGNORECASE)


def read(data: bytes, options: ReadOptions) -> Document:
    if data.startswith(_OLE_MAGIC):
        locked = "EncryptedPackage".encode("utf-16-le") in data
        raise UnreadableError("encrypted" if locked else "the old .doc format is not supported")
    archive = Archive(data, options.encoding)
    body = _main_part(archive)
    styles, *notes = (
        posixpath.join(posixpath.dirname(body), f"{name}.xml")
        for name in ("styles", "footnotes", "endnotes")
    )
    defined = archive.elements(styles, {"style", "rPrDefault"}) if styles in archive.names else ()
    reader = _WordReader(list(defined))
    parts = [body, *(name for name in notes if name in archive.names)]
    blocks = (block for part in parts for block in archive.elements(part, reader.tags, _DROPPED))
    paragraphs = list(reader.paragraphs(blocks))
    if reader.has_inserted_file:
        archive.left_out.append("an inserted file (save the document in Word to merge it)")
    if any("/diagrams/data" in name for name in archive.names):
        archive.left_out.append("the text of SmartArt diagrams")
    return archive.document(paragraphs)


def _main_part(archive: Archive) -> str:
    if "_rels/.rels" in archive.names:
        for relationship in archive.elements("_rels/.rels", {"Relationship"}):
            if relationship.get("Type", "").endswith("/officeDocument"):
                return relationship.attrib["Target"].lstrip("/")
    return "word/document.xml"


class _WordReader:
    """Follows what runs on from one paragraph to the next: a drop cap, and a field."""

    def __init__(self, styles: list[Element]) -> None:
        # Word translates a style's id, but not its name.
        self._style_names = {each.get("styleId"): _value(each, "name") for each in styles}
        self._hidden_styles = _hidden_styles(styles)
        defaults = (each for each in styles if each.get("default", "0") not in _NO)
        ids = (each.get("styleId") for each in defaults if each.get("type") == "paragraph")
        self._default_style = next(filter(None, ids), "")  # of the paragraphs that name none
        self._hides_by_default = any(_vanishes(one) for one in styles if one.tag == "rPrDefault")
        self._hidden_notes: set[tuple[str, str]] = set()  # tag and id
        # A table can be huge, so it is held as one tree only if its style may hide it.
        tables = {each.get("styleId") for each in styles if each.get("type") == "table"}
        self.tags = _BLOCKS | _NOTES | ({"tbl"} if tables & self._hidden_styles else set())
        self.has_inserted_file = False
        self._drop_cap: list[str] = []
        self._open_fields = 0
        self._listing_depth = 0  # of the open field that makes a table of contents or an index
        self._listing: list[str] = []

    def paragraphs(self, blocks: Iterable[Element]) -> Iterator[str]:
        yield from filter(None, self._blocks(blocks))
        yield "".join(self._drop_cap)
        # A field that never ends has run on into the text.
        yield "".join(self._listing)

    def _blocks(self, blocks: Iterable[Element], in_hidden_table: bool = False) -> Iterator[str]:
        for block in blocks:
            if block.tag == "altChunk":
                self.has_inserted_file = True
            elif not len(block) or (block.tag, block.get("id")) in self._hidden_notes:
                continue
            elif block.tag == "p":
                yield from self._paragraph(block, in_hidden_table)
            elif _value(block, "sdtPr", "docPartObj", "docPartGallery") != "Table of Contents":
                is_hidden = _value(block, "tblPr", "tblStyle") in self._hidden_styles
                inner = outermost(block, self.tags, _DROPPED)
                yield from self._blocks(inner, in_hidden_table or is_hidden)

    def _paragraph(self, paragraph: Element, in_hidden_table: bool) -> Iterator[str]:
        style = _value(paragraph, "pPr", "pStyle")
        is_hidden = (style or self._default_style) in self._hidden_styles
        is_hidden = is_hidden or in_hidden_table or self._hides_by_default
        text = self._runs(paragraph, is_hidden)
        if self._listing_depth:
            self._listing.append("\n\n")
        if style in _CODE_STYLES or _CONTENTS_STYLE.fullmatch(self._style_names.get(style, style)):
            return
        if _value(paragraph, "pPr", "framePr", key="dropCap") in ("drop", "margin"):
            self._drop_cap.append(text)
        elif text:
            yield "".join([*self._drop_cap, text])
            self._drop_cap.clear()
        if paragraph.find(".//txbxContent") is None:
            return
        for run in outermost(paragraph, {"r"}, _DROPPED):
            if not self._hides(run, is_hidden):
                for box in outermost(run, {"txbxContent"}, _DROPPED):
                    yield from self._blocks(outermost(box, self.tags, _DROPPED))

    def _hides(self, run: Element, in_hidden_paragraph: bool) -> bool:
        """Word lets two hiding styles cancel out. Here the text stays hidden, which is safer."""
        if (own := _vanishes(run)) is not None:
            return own
        return in_hidden_paragraph or _value(run, "rPr", "rStyle") in self._hidden_styles

    def _runs(self, parent: Element, in_hidden_paragraph: bool = False) -> str:
        """Word may start a new run of text inside a word, so runs are joined without spaces."""
        parts: list[str] = []
        for run in outermost(parent, {"r"}, _DROPPED):
            is_hidden = self._hides(run, in_hidden_paragraph)
            is_shown = not is_hidden and _value(run, "rPr", "rStyle") not in _CODE_STYLES
            if _value(run, "rPr", "vertAlign") == "superscript":
                is_shown &= not NOTE_MARK.fullmatch("".join(run.itertext()))
            for child in run:
                if child.tag in ("fldChar", "instrText"):
                    self._follow_field(child)
                elif is_hidden and child.tag.endswith("noteReference"):
                    kind = child.tag.removesuffix("Reference")
                    self._hidden_notes.add((kind, child.get("id", "")))
                elif is_shown:
                    (self._listing if self._listing_depth else parts).append(self._text(child))
        return "".join(parts)

    def _text(self, element: Element) -> str:
        if element.tag == "t":
            return element.text or ""
        return self._runs(element) if element.tag == "ruby" else _CHARACTERS.get(element.tag, "")

    def _follow_field(self, mark: Element) -> None:
        if mark.get("fldCharType") == "begin":
            self._open_fields += 1
        elif mark.get("fldCharType") == "end" and self._open_fields:
            if self._open_fields == self._listing_depth:
                self._listing_depth = 0
                self._listing.clear()
            self._open_fields -= 1
        elif _LISTING_FIELD.match(mark.text or ""):
            self._listing_depth = self._listing_depth or self._open_fields


def _hidden_styles(styles: list[Element]) -> set[str]:
    named = {name: each for each in styles if (name := each.get("styleId"))}
    own = {name: hides for name, each in named.items() if (hides := _vanishes(each)) is not None}
    parents = {name: _value(each, "basedOn") for name, each in named.items()}
    return {name for name, hides in inherited(own, parents).items() if hides}


def _vanishes(run_or_style: Element) -> bool | None:
    """Whether it is marked as hidden, or None if it leaves that to its styles."""
    properties = run_or_style.find("rPr")
    mark = None if properties is None else properties.find("vanish")
    return None if mark is None else mark.get("val") not in _NO


def _value(element: Element, *path: str, key: str = "val") -> str:
    """An attribute of a descendant, or "". `find` is far quicker by single tags than by a path."""
    for tag in path:
        if (child := element.find(tag)) is None:
            return ""
        element = child
    return element.get(key, "")
