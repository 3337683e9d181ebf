import zlib

import pytest

from predictor_app.documents import UnreadableError, limits, read_bytes
from tests.documents.builders import column, paragraphs_of, pdf_with


def test_sentence_runs_past_headers_footnotes_and_page_numbers():
    header = (72, 800, 11, "River notes")
    first = ["We left before eight and followed the towpath", "north until the rain caught up with"]
    pages = [
        [header, *column(first), (72, 80, 8, "It was May."), (300, 40, 11, "1")],
        [header, *column(["Priya and the rest of us."]), (300, 40, 11, "2")],
    ]
    assert paragraphs_of(pdf_with(pages), "a.pdf") == [
        " ".join(first) + " Priya and the rest of us.",
        "It was May.",
    ]


def test_words_split_over_lines_and_pages():
    first = [
        "Take a well-known path, for exam-",
        "ple this one, or another well-",
        "known path to-",
    ]
    assert paragraphs_of(pdf_with([column(first), column(["wards the mill."])]), "a.pdf") == [
        "Take a well-known path, for example this one, or another well-known path towards the mill."
    ]


def test_paragraphs_shown_by_size_indent_short_line_and_bullet():
    lines = [
        (72, 760, 16, "By the river"),
        (72, 746, 11, "We left before eight and followed the towpath"),
        (72, 732, 11, "north until the rain had caught up with us all."),
        (92, 718, 11, "Nobody had thought to bring a coat or even"),
        (72, 704, 11, "a hat."),
        (72, 690, 11, "The list for next time is short and very simple"),
        (72, 676, 11, "• boots"),
    ]
    starts = [each.split()[0] for each in paragraphs_of(pdf_with([lines]), "a.pdf")]
    assert starts == ["By", "We", "Nobody", "The", "boots"]


def test_scanned_and_damaged_pages_are_named():
    picture = b"BI /W 1 /H 1 /BPC 8 /CS /G ID x EI"
    data = pdf_with([column(["Tea"]), column(["Scan"]), [], column(["Cake"])])
    text = b"BT /F 11 Tf 72 760 Td <5363616e> Tj ET"
    data = data.replace(text, picture.ljust(len(text))).replace(b" 9 0 R]", b" 0 0 R]")
    document = read_bytes(data, "a.pdf")
    assert document.text == "Tea"
    assert document.left_out == ("page 2 (no text layer)", "page 4 (damaged)")


def test_huge_drawing_is_refused_but_not_a_huge_picture(monkeypatch):
    monkeypatch.setattr(limits, "MAX_PDF_STREAM_BYTES", 1000)
    stream = zlib.compress(b"0 0 m 1 1 l S " * 100)

    def with_stream(keys):
        extra = b"9 0 obj<<%b/Filter/FlateDecode>>stream\n%b\nendstream endobj\n" % (keys, stream)
        return pdf_with([column(["Tea"])]) + extra

    assert read_bytes(with_stream(b"/Subtype /Image"), "a.pdf").text == "Tea"
    with pytest.raises(UnreadableError, match="1,000 bytes of drawing"):
        read_bytes(with_stream(b""), "a.pdf")
