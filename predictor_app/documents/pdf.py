"""PDF: the lines of the text layer, and where each stands on its page."""

import math
import re
import threading
import zlib
from contextlib import closing, suppress
from dataclasses import replace
from statistics import median

import pypdfium2 as pdfium  # type: ignore[import-untyped]
import pypdfium2.raw as raw  # type: ignore[import-untyped]

from predictor_app.documents import limits
from predictor_app.documents.document import Document, ReadOptions, UnreadableError
from predictor_app.documents.layout import BROKEN_WORD, Line, paragraphs

# PDFium is not thread-safe, even across documents.
_LOCK = threading.Lock()
_LINE = re.compile(rf"[^\s{BROKEN_WORD}](?:[^\r\n{BROKEN_WORD}]*[^\s{BROKEN_WORD}])?{BROKEN_WORD}?")
_ASTRAL = re.compile("[\U00010000-\U0010ffff]")
_STREAM = re.compile(rb">>\s{0,9}stream\r?\n")
_PICTURE_FONT_OR_FILE = re.compile(rb"/(?:Subtype\s*/Image|Length1|CIDFontType0C|EmbeddedFile)")
_DICTIONARY_BYTES = 2000
_PAGES_LISTED = 10
_GLYPHS = {code: None for code in range(32) if code != 9} | dict(
    enumerate(("ff", "fi", "fl", "ffi", "ffl", "st", "st"), start=0xFB00)
)


def read(data: bytes, options: ReadOptions) -> Document:
    _check_streams(data)
    lost: dict[str, list[int]] = {}
    with _LOCK:
        pages = _pages(data, lost)
    if not any(pages):
        reason = "damaged PDF file" if "damaged" in lost else "the PDF has no text layer"
        raise UnreadableError(reason)
    left_out = tuple(f"{_listed(numbers)} ({reason})" for reason, numbers in lost.items())
    return replace(Document.from_paragraphs(paragraphs(pages)), left_out=left_out)


def _check_streams(data: bytes) -> None:
    """PDFium holds a page in 20 times its unpacked size, and aborts if memory runs out."""
    end = total = 0
    while found := _STREAM.search(data, end):
        before = data[max(found.start() - _DICTIONARY_BYTES, end) : found.start()]
        if (end := data.find(b"endstream", found.end())) < 0:
            end = len(data)
        if _PICTURE_FONT_OR_FILE.search(before.rpartition(b"endobj")[2]):
            continue
        with suppress(zlib.error):  # encrypted, or packed in another way
            packed, most = data[found.end() : end], limits.MAX_PDF_STREAM_BYTES
            size = len(zlib.decompressobj().decompress(packed, most + 1))
            limits.check_count(size, most, "bytes of drawing on one page")
            total += size
            limits.check_unpacked_size(total, len(data))


def _listed(pages: list[int]) -> str:
    listed, rest = ", ".join(map(str, pages[:_PAGES_LISTED])), len(pages) - _PAGES_LISTED
    return f"page{'s' * (len(pages) > 1)} {listed}" + f" and {rest:,} more" * (rest > 0)


def _pages(data: bytes, lost: dict[str, list[int]]) -> list[list[Line]]:
    """The numbers of pages that can't be read go to `lost`, by reason."""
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
            try:
                with closing(pdf[number]) as page, closing(page.get_textpage()) as layer:
                    characters += layer.count_chars()
                    limits.check_unpacked_size(characters, len(data))
                    pages.append(_lines(layer))
                    if not pages[-1] and any(page.get_objects([raw.FPDF_PAGEOBJ_IMAGE])):
                        lost.setdefault("no text layer", []).append(number + 1)
            except pdfium.PdfiumError:
                lost.setdefault("damaged", []).append(number + 1)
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
        # The middle one is a letter, as the spaces that PDFium inserts have no font.
        middle = start + len(found[0][: len(found[0]) // 2 + 1].rstrip()) - 1
        places = start, middle, end
        samples = [max(raw.FPDFText_GetCharIndexFromTextIndex(layer, at), 0) for at in places]
        boxes = [layer.get_charbox(index, loose=True) for index in samples]
        left, right, bottom = boxes[0][0], boxes[-1][2], median(box[1] for box in boxes)
        size = median(_size(layer, index) for index in samples)
        lines.append(Line(found[0].translate(_GLYPHS), left, right, bottom, size))
    return [line for line in lines if line.text.strip()]


def _size(layer: pdfium.PdfTextPage, index: int) -> float:
    # Many programs set every font at size 1 and scale it.
    matrix = raw.FS_MATRIX()
    raw.FPDFText_GetMatrix(layer, index, matrix)
    size: float = raw.FPDFText_GetFontSize(layer, index) * math.hypot(matrix.c, matrix.d)
    return abs(size) or 1.0
