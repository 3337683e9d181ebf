import codecs

import pytest

from predictor_app.documents import read_bytes
from predictor_app.documents.text import decode
from tests.documents.builders import ENGLISH, RUSSIAN

UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *((RUSSIAN[1], each) for each in [*UNICODE, "koi8-r", "cp1251", "cp866"]),
        *((ENGLISH[1] + "\r\n" + ENGLISH[2], each) for each in [*UNICODE, "cp1252"]),
        *((short, "utf-8") for short in ["да", "café", "phở", "हिन्दी", "a\0b", ""]),
        ("It’s a fine day for a walk, and we don’t need coats.", "cp1252"),
        ("Wczoraj poszliśmy z żoną do małej księgarni po książkę o świecie.", "iso8859-2"),
    ],
)
def test_decoding_keeps_the_text_and_its_bytes(text, encoding):
    data = text.encode(encoding)
    decoded, codec = decode(data)
    assert decoded == text
    assert decoded.encode(codec) == data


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
    assert decode(text.encode(encoding))[0] == text


@pytest.mark.parametrize("stray", ["\0", "\x1b", "\x1b[1;31m", "\x1b[0m\x1b[K", "\x1b(B\x1b[m"])
@pytest.mark.parametrize(
    ("text", "encoding"),
    [("warm tea", "ascii"), *((RUSSIAN[1], each) for each in ["utf-8", "utf-16", "cp1251"])],
)
@pytest.mark.parametrize("name", ["a.txt", "a.md"])
def test_stray_code_costs_no_word(stray, text, encoding, name):
    assert read_bytes((text[:6] + stray + text[6:]).encode(encoding), name).text == text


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
