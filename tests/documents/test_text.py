import codecs

import pytest

from predictor_app.documents import ReadOptions, UnreadableError, read_bytes
from predictor_app.documents.text import AmbiguousEncodingError
from predictor_app.editing.files.text_file import decoded as for_editing
from tests.documents.builders import ENGLISH, RUSSIAN, epub, word_xml, zipped

UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]


def decode(data):
    return for_editing(data, "a.txt")


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *((RUSSIAN[1], each) for each in [*UNICODE, "koi8-r", "cp1251", "cp866"]),
        *((ENGLISH[1] + "\r\n" + ENGLISH[2], each) for each in [*UNICODE, "cp1252"]),
        *((short, "utf-8") for short in ["да", "café", "phở", "हिन्दी", ""]),
        *(("Привет, мир!", each) for each in ["cp1251", "koi8-r"]),
        *((short, "cp1252") for short in ["Le café est fermé.", "Grüße aus Köln", "It costs £5."]),
        ("Zażółć gęślą jaźń", "iso8859-2"),
        ("It’s a fine day for a walk, and we don’t need coats.", "cp1252"),
        ("Wczoraj poszliśmy z żoną do małej księgarni po książkę o świecie.", "iso8859-2"),
    ],
)
def test_decoding_keeps_the_text_and_its_bytes(text, encoding):
    data = text.encode(encoding)
    decoded, codec = decode(data)
    assert decoded.removeprefix("\ufeff") == text
    assert decoded.encode(codec) == data
    if text:
        assert read_bytes(data, "a.txt").text == text.replace("\r", "")


def test_big_endian_mark_survives_saving():
    data = codecs.BOM_UTF16_BE + RUSSIAN[1].encode("utf-16-be")
    text, codec = decode(data)
    assert text.encode(codec) == data
    assert read_bytes(data, "a.txt").text == RUSSIAN[1]


def test_ascii_can_later_hold_any_letter():
    assert decode(b"plain words") == ("plain words", "utf-8")


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_accent_far_into_the_file(encoding):
    text = "We walked home. " * 20_000 + "The café was shut."
    assert read_bytes(text.encode(encoding), "a.txt").text == text


@pytest.mark.parametrize("stray", ["\0", "\x1b", "\x1b[1;31m", "\x1b[0m\x1b[K", "\x1b(B\x1b[m"])
@pytest.mark.parametrize(
    ("text", "encoding"),
    [("warm tea", "ascii"), *((RUSSIAN[1], each) for each in ["utf-8", "utf-16", "cp1251"])],
)
@pytest.mark.parametrize("name", ["a.txt", "a.md"])
def test_stray_code_costs_no_word(stray, text, encoding, name):
    text = " ".join([text] * 40)
    assert read_bytes((text[:6] + stray + text[6:]).encode(encoding), name).text == text


def test_text_full_of_colour_codes_is_read():
    assert read_bytes(b"\x1b[31mwarm\x1b[0m tea", "a.txt").text == "warm tea"


def test_a_short_text_with_a_nul_needs_its_encoding_given():
    data = b"wa\0rm\0 tea"
    with pytest.raises(UnreadableError, match="binary file"):
        read_bytes(data, "a.txt")
    assert read_bytes(data, "a.txt", ReadOptions("utf-8")).text == "warm tea"


@pytest.mark.parametrize(
    "text",
    [
        "BMW makes cars.",
        "From here we walk.\nNote: bring boots.",
        "  cafe\u0301\u00a0au  lait,\tsoft\u00adly\n\n\n\n> *as is*\n",
    ],
)
def test_plain_text_is_untouched(text):
    assert read_bytes(text.encode(), "notes").text == text


def test_file_cut_inside_a_letter():
    assert read_bytes("тихий вечер".encode()[:-1], "a.txt").text.startswith("тихий вече")


@pytest.mark.parametrize("name", ["a.txt", "a.md", "a.html"])
def test_one_bad_byte(name):
    data = RUSSIAN[1].encode() + b" \xff end"
    with pytest.raises(AmbiguousEncodingError, match=r"stray byte.*--encoding"):
        read_bytes(data, name)
    document = read_bytes(data, name, ReadOptions("utf-8"))
    assert (document.text, document.encoding) == (RUSSIAN[1] + " \ufffd end", "")
    assert document.left_out == ("1 character (not valid utf-8; see --encoding)",)


def test_replacement_character_in_the_file_is_no_loss():
    assert read_bytes("tea \ufffd cake".encode(), "a.txt").left_out == ()


@pytest.mark.parametrize(
    ("encoding", "text"), [("utf-8", "The café was shut."), ("cp1252", "The caf\ufffd was shut.")]
)
def test_accent_past_the_part_that_is_examined(encoding, text):
    document = read_bytes(("We walked. " * 100_000 + "The café was shut.").encode(encoding), "a")
    assert document.text.endswith(text)
    assert bool(document.left_out) == ("\ufffd" in text)


def in_each_markup(head, words):
    page = head + b"<p>" + words + b"</p>"
    body = word_xml("<w:p><w:r><w:t>*</w:t></w:r></w:p>").encode().replace(b"*", words)
    yield "a.html", page
    yield "a.epub", epub([""], {"book/text/part 0.xhtml": page})
    if head.startswith(b"<?xml"):
        yield "a.odt", zipped({"content.xml": page})
        yield "a.docx", zipped({"word/document.xml": head + body})


@pytest.mark.parametrize(
    ("head", "words", "expected"),
    [
        (b'<meta charset="koi8-r">', "да".encode("koi8-r"), "да"),
        (b"<META http-equiv=x content='text/html; CHARSET=CP1251'>", b"\xff", "я"),
        (b"<!-- <meta charset=koi8-r> --><meta charset=cp1251>", b"\xff", "я"),
        (b'<?xml version="1.0" encoding="ISO-8859-1"?>', b"don\x92t", "don’t"),
        (b'<?xml version="1.0" encoding="Shift_JIS"?>', "茶".encode("cp932"), "茶"),
        (b'<?xml version="1.0" encoding="UTF-8"?>', "чай".encode() + b" \xff", "чай \ufffd"),
        (b'<meta charset="utf-16">', "чай".encode(), "чай"),
        (b'<meta charset="rot13">', "чай".encode(), "чай"),
        (codecs.BOM_UTF8 + b'<meta charset="koi8-r">', "чай".encode(), "чай"),
    ],
)
def test_declared_encoding(head, words, expected):
    for name, data in in_each_markup(head, words):
        document = read_bytes(data, name)
        assert document.text == expected, name
        assert bool(document.left_out) == ("\ufffd" in expected)


def test_given_encoding_beats_a_declaration():
    head = b'<?xml version="1.0" encoding="iso-8859-1"?>'
    for name, data in in_each_markup(head, "café".encode()):
        assert read_bytes(data, name, ReadOptions("utf-8")).text == "café", name


def test_given_encoding_spoils_no_book_and_no_marked_page():
    options = ReadOptions("cp1251")
    assert read_bytes(b"<p>\xff", "a.html", options).text == "я"
    assert read_bytes("<p>я".encode("utf-8-sig"), "a.html", options).text == "я"
    assert read_bytes(epub(["я"]), "a.epub", options).text == "я"
