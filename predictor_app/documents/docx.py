"""Word documents: the body with its tables and text boxes, then the notes."""

import posixpath
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from predictor_app.documents.archive import Archive, outermost
from predictor_app.documents.document import Document, UnreadableError
from predictor_app.documents.options import NO_OPTIONS, ReadOptions

_OLE_MAGIC = b"\xd0\xcf\x11\xe0"
_CHARACTERS = {"tab": " ", "ptab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_PARAGRAPH = frozenset({"p"})
# Tracked deletions, formulas, and the second copy of a drawing that is kept for older programs.
_DROPPED = frozenset({"del", "moveFrom", "oMath", "Fallback"})
_CODE_STYLES = frozenset({"SourceCode", "VerbatimChar", "HTMLPreformatted", "HTMLCode"})


def read(data: bytes, options: ReadOptions = NO_OPTIONS) -> Document:
    if data.startswith(_OLE_MAGIC):
        locked = "EncryptedPackage".encode("utf-16-le") in data
        raise UnreadableError("encrypted" if locked else "the old .doc format is not supported")
    archive = Archive(data)
    body = _main_part(archive)
    notes = [
        posixpath.join(posixpath.dirname(body), f"{kind}notes.xml") for kind in ("foot", "end")
    ]
    parts = [body, *(name for name in notes if name in archive.names)]
    return Document.from_paragraphs(
        paragraph for part in parts for paragraph in _paragraphs(archive.xml(part))
    )


def _main_part(archive: Archive) -> str:
    if "_rels/.rels" in archive.names:
        for relationship in archive.xml("_rels/.rels"):
            if relationship.get("Type", "").endswith("/officeDocument"):
                return relationship.attrib["Target"].lstrip("/")
    return "word/document.xml"


def _paragraphs(parent: Element) -> Iterator[str]:
    for paragraph in outermost(parent, _PARAGRAPH, _DROPPED):
        if _is_code(paragraph.find("pPr/pStyle")):
            continue
        # Word may start a new run of text inside a word, so runs are joined without spaces.
        yield "".join(_text(run) for run in outermost(paragraph, frozenset({"r"}), _DROPPED))
        for box in outermost(paragraph, frozenset({"txbxContent"}), _DROPPED):
            yield from _paragraphs(box)


def _text(run: Element) -> str:
    hidden = run.find("rPr/vanish")
    if hidden is not None and hidden.get("val") not in ("0", "false", "off"):
        return ""
    if _is_code(run.find("rPr/rStyle")):
        return ""
    return "".join(
        (child.text or "") if child.tag == "t" else _CHARACTERS.get(child.tag, "") for child in run
    )


def _is_code(style: Element | None) -> bool:
    return style is not None and style.get("val") in _CODE_STYLES
