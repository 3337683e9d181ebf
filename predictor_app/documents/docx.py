"""Word documents: the body with its tables and text boxes, then the notes."""

import posixpath
import re
from collections.abc import Iterable, Iterator
from xml.etree.ElementTree import Element

from predictor_app.documents.archive import Archive, outermost
from predictor_app.documents.document import Document, UnreadableError
from predictor_app.documents.options import NO_OPTIONS, ReadOptions

_OLE_MAGIC = b"\xd0\xcf\x11\xe0"
_CHARACTERS = {"tab": " ", "ptab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_BLOCKS = frozenset({"p", "sdt", "altChunk"})
# Tracked deletions, formulas, the reading printed over a word (ruby), and the second copy of a
# drawing that is kept for older programs.
_DROPPED = frozenset({"del", "moveFrom", "oMath", "rt", "Fallback"})
_CODE_STYLES = frozenset({"SourceCode", "VerbatimChar", "HTMLPreformatted", "HTMLCode"})
_CONTENTS_STYLE = re.compile(r"(?:toc|contents) ?(?:\d|heading)|table ?of ?figures", re.IGNORECASE)
_LISTING_FIELD = re.compile(r"\s*(?:TOC|INDEX)\b", re.IGNORECASE)


def read(data: bytes, options: ReadOptions = NO_OPTIONS) -> Document:
    if data.startswith(_OLE_MAGIC):
        locked = "EncryptedPackage".encode("utf-16-le") in data
        raise UnreadableError("encrypted" if locked else "the old .doc format is not supported")
    archive = Archive(data)
    body = _main_part(archive)
    styles, *notes = (
        posixpath.join(posixpath.dirname(body), f"{name}.xml")
        for name in ("styles", "footnotes", "endnotes")
    )
    reader = _Reader(archive.elements(styles, {"style"}) if styles in archive.names else ())
    parts = [body, *(name for name in notes if name in archive.names)]
    blocks = (block for part in parts for block in archive.elements(part, _BLOCKS, _DROPPED))
    paragraphs = list(reader.paragraphs(blocks))
    if reader.has_inserted_file:
        archive.left_out.append("an inserted file (save the document in Word to merge it)")
    return archive.document(paragraphs)


def _main_part(archive: Archive) -> str:
    if "_rels/.rels" in archive.names:
        for relationship in archive.elements("_rels/.rels", {"Relationship"}):
            if relationship.get("Type", "").endswith("/officeDocument"):
                return relationship.attrib["Target"].lstrip("/")
    return "word/document.xml"


class _Reader:
    """Follows what runs on from one paragraph to the next: a drop cap, and a field."""

    def __init__(self, styles: Iterable[Element]) -> None:
        # Word translates a style's id, but not its name.
        self._style_names = {each.get("styleId"): _value(each, "name") for each in styles}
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

    def _blocks(self, blocks: Iterable[Element]) -> Iterator[str]:
        for block in blocks:
            if block.tag == "altChunk":
                self.has_inserted_file = True
            elif not len(block):
                continue
            elif block.tag == "p":
                yield from self._paragraph(block)
            elif _value(block, "sdtPr", "docPartObj", "docPartGallery") != "Table of Contents":
                yield from self._blocks(outermost(block, _BLOCKS, _DROPPED))

    def _paragraph(self, paragraph: Element) -> Iterator[str]:
        text, style = self._runs(paragraph), _value(paragraph, "pPr", "pStyle")
        if self._listing_depth:
            self._listing.append("\n\n")
        if style in _CODE_STYLES or _CONTENTS_STYLE.fullmatch(self._style_names.get(style, style)):
            return
        if _value(paragraph, "pPr", "framePr", key="dropCap") in ("drop", "margin"):
            self._drop_cap.append(text)
        elif text:
            yield "".join([*self._drop_cap, text])
            self._drop_cap.clear()
        for box in outermost(paragraph, {"txbxContent"}, _DROPPED):
            yield from self._blocks(outermost(box, _BLOCKS, _DROPPED))

    def _runs(self, parent: Element) -> str:
        """Word may start a new run of text inside a word, so runs are joined without spaces."""
        parts: list[str] = []
        for run in outermost(parent, {"r"}, _DROPPED):
            is_shown = _is_shown(run)
            for child in run:
                if child.tag in ("fldChar", "instrText"):
                    self._follow_field(child)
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


def _is_shown(run: Element) -> bool:
    if (properties := run.find("rPr")) is None:
        return True
    hidden = properties.find("vanish")
    if hidden is not None and hidden.get("val") not in ("0", "false", "off"):
        return False
    return _value(properties, "rStyle") not in _CODE_STYLES


def _value(element: Element, *path: str, key: str = "val") -> str:
    """An attribute of a descendant, or "". `find` is far quicker by single tags than by a path."""
    for tag in path:
        if (child := element.find(tag)) is None:
            return ""
        element = child
    return element.get(key, "")
