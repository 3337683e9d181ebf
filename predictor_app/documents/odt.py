"""OpenDocument text: the body with its tables; notes and frames follow their paragraph."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from predictor_app.documents.archive import Archive, outermost
from predictor_app.documents.document import Document, UnreadableError
from predictor_app.documents.options import NO_OPTIONS, ReadOptions

_MANIFEST = "META-INF/manifest.xml"
_CHARACTERS = {"s": " ", "tab": " ", "line-break": "\n"}
_PARAGRAPHS = frozenset({"p", "h"})
_DROPPED = frozenset(
    {"tracked-changes", "annotation", "table-of-content", "note-citation", "ruby-text"}
)
# These sit inside a paragraph without being part of its sentence.
_ASIDES = frozenset({"note", "frame", "custom-shape", "g"})
_CODE_STYLES = frozenset({"Preformatted_20_Text", "Source_20_Text", "Source_Text"})


def read(data: bytes, options: ReadOptions = NO_OPTIONS) -> Document:
    archive = Archive(data)
    if _MANIFEST in archive.names and b"encryption-data" in archive.read(_MANIFEST):
        raise UnreadableError("encrypted")
    content = archive.xml("content.xml")
    code_styles = _CODE_STYLES | {
        style.get("name", "")
        for style in content.iterfind("automatic-styles/style")
        if style.get("parent-style-name") in _CODE_STYLES
    }
    return Document.from_paragraphs(_paragraphs(content, code_styles))


def _paragraphs(parent: Element, code_styles: frozenset[str]) -> Iterator[str]:
    for paragraph in outermost(parent, _PARAGRAPHS, _DROPPED):
        yield "".join(_text(paragraph, code_styles))
        yield from _paragraphs(paragraph, code_styles)


def _text(element: Element, code_styles: frozenset[str]) -> Iterator[str]:
    if element.get("style-name") in code_styles:
        return
    yield (element.text or "").replace("\n", " ")
    for child in element:
        if child.tag in _CHARACTERS:
            yield _CHARACTERS[child.tag]
        elif not any(child.tag in tags for tags in (_DROPPED, _ASIDES, _PARAGRAPHS)):
            yield from _text(child, code_styles)
        yield (child.tail or "").replace("\n", " ")
