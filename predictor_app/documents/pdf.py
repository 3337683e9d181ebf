"""PDF: the lines of the text layer, and where each stands on its page."""

import math
import re
import threading
from contextlib import closing
from statistics import median

import pypdfium2 as pdfium  # type: ignore[import-untyped]
import pypdfium2.raw as raw  # type: ignore[import-untyped]

from predictor_app.documents import limits
from predictor_app.documents.document import Document, UnreadableError
from predictor_app.documents.layout import BROKEN_WORD, Line, paragraphs
from predictor_app.documents.options import NO_OPTIONS, ReadOptions

# PDFium is not thread-safe, even across documents.
_LOCK = threading.Lock()
_LINE = re.compile(rf"[^\s{BROKEN_WORD}](?:[^\r\n{BROKEN_WORD}]*[^\s{BROKEN_WORD}])?{BROKEN_WORD}?")
_ASTRAL = re.compile("[\U00010000-\U0010ffff]")
_GLYPHS = {code: None for code in range(32) if code != 9} | dict(
    enumerate(("ff", "fi", "fl", "ffi", "ffl", "st", "st"), start=0xFB00)
)


def read(data: bytes, options: ReadOptions = NO_OPTIONS) -> Document:
    with _LOCK:
        pages = _pages(data)
    if not any(pages):
        raise UnreadableError("the PDF has no text layer")
    return Document.from_paragraphs(paragraphs(pages))


def _pages(data: bytes) -> list[list[Line]]:
    try:
        pdf = pdfium.PdfDocument(data)
    except pdfium.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise UnreadableError("encrypted") from error
        raise
    pages = []
    characters = 0
    with closing(pdf):
        for number in range(len(pdf)):
            with closing(pdf[number]) as page, closing(page.get_textpage()) as layer:
                characters += layer.count_chars()
                limits.check_unpacked_size(characters, len(data))
                pages.append(_lines(layer))
    return pages


def _lines(layer: pdfium.PdfTextPage) -> list[Line]:
    text = layer.get_text_range(errors="replace")
    lines = []
    surplus = 0  # PDFium counts in UTF-16, where an emoji is two characters.
    for found in _LINE.finditer(text):
        start = found.start() + surplus
        surplus += len(_ASTRAL.findall(found[0]))
        end = found.end() + surplus - 1
        # Three samples, so that a footnote mark or a large initial can't skew the measurements.
        first, middle, last = (
            max(raw.FPDFText_GetCharIndexFromTextIndex(layer, position), 0)
            for position in (start, _middle(found[0], start), end)
        )
        boxes = [layer.get_charbox(index, loose=True) for index in (first, middle, last)]
        lines.append(
            Line(
                text=found[0].translate(_GLYPHS),
                left=boxes[0][0],
                right=boxes[-1][2],
                bottom=median(box[1] for box in boxes),
                size=median(_size(layer, index) for index in (first, middle, last)),
            )
        )
    return [line for line in lines if line.text.strip()]


def _middle(line: str, start: int) -> int:
    """A letter near the middle: the spaces that PDFium inserts have no font."""
    return start + len(line[: len(line) // 2 + 1].rstrip()) - 1


def _size(layer: pdfium.PdfTextPage, index: int) -> float:
    # Many programs set every font at size 1 and scale it.
    matrix = raw.FS_MATRIX()
    raw.FPDFText_GetMatrix(layer, index, matrix)
    size: float = raw.FPDFText_GetFontSize(layer, index) * math.hypot(matrix.c, matrix.d)
    return abs(size) or 1.0
