"""Damaged, locked and oversized files are refused with a reason, and nothing is printed."""

import gzip
import os
import random
import zipfile
from pathlib import Path

import pytest

from predictor_app.documents import UnreadableError, limits, read_bytes, read_file
from tests.documents.builders import BUILDERS, ENGLISH, docx, epub, pdf_with, word_xml, zipped

ENTITIES = '<!DOCTYPE d [<!ENTITY a "tea"><!ENTITY b "&a;&a;&a;">]><d>&b;</d>'
LOCKED_CHAPTER = '<e><CipherReference URI="book/text/part%200.xhtml"/></e>'
PASSWORD = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'ab' * 32}>/U<{'cd' * 32}>>>"
REFUSED = [
    ("a.txt", b"", "empty"),
    ("a.txt", b"\xef\xbb\xbf \n", "empty"),
    ("a.pdf", b"", "empty"),
    ("a.txt", bytes(range(256)) * 4, "binary file"),
    ("a.txt", b"BM" + bytes(100), "binary file"),
    ("a.txt.gz", gzip.compress(b"warm tea")[:-6], "damaged gzip file"),
    ("a.md", b"```\ncode\n```", "no prose in it"),
    ("a.rtf", b"{\\rtf1 tea}", "RTF is not supported"),
    ("a.docx", b"not a zip", "damaged Word file"),
    ("a.docx", b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "encrypted"),
    ("a.docx", zipped({"word/document.xml": ENTITIES}), "XML entities"),
    ("a.odt", zipped({"content.xml": '<!DOCTYPE p [<!ATTLIST p a CDATA "b">]><p/>'}), "declares"),
    ("a.html", b"<!-- <p>Tea", "no prose in it; left out: the text from line 1"),
    ("a.docx", zipped({"word/document.xml": word_xml("")}, zipfile.ZIP_BZIP2), "method"),
    ("a.odt", zipped({"content.xml": "<p>" * 5000 + "</p>" * 5000}), "200 levels of nesting"),
    ("a.odt", zipped({"META-INF/manifest.xml": "<encryption-data/>"}), "encrypted"),
    ("a.epub", epub(["Tea"], {"META-INF/encryption.xml": LOCKED_CHAPTER}), "encrypted"),
    ("a.pdf", b"%PDF-1.4 and no more", "damaged PDF file"),
    ("a.pdf", pdf_with([[]]), "the PDF has no text layer"),
    ("a.pdf", pdf_with([[]], PASSWORD), "encrypted"),
    ("a.eml", b"Subject: a\n\n-----BEGIN PGP MESSAGE-----\nabc", "encrypted"),
]


@pytest.mark.parametrize(("name", "data", "reason"), REFUSED, ids=[case[2] for case in REFUSED])
def test_reason(name, data, reason):
    with pytest.raises(UnreadableError, match=reason):
        read_bytes(data, name)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", BUILDERS)
def test_damage_gives_clean_text_or_a_reason(name, capfd, caplog):
    whole = BUILDERS[name](ENGLISH)
    chance = random.Random(1)
    for _ in range(25):
        at = chance.randrange(len(whole))
        for data in (whole[:at], whole[:at] + chance.randbytes(3) + whole[at + 3 :]):
            try:
                text = read_bytes(data, name).text
            except UnreadableError:
                continue
            assert not set(text.encode()) & set(b"\0\x1b\r")
    assert capfd.readouterr() == ("", "")
    assert not caplog.records


def test_oversized_file_is_refused_unread(tmp_path, monkeypatch):
    path = tmp_path / "huge.txt"
    path.touch()
    os.truncate(path, limits.MAX_FILE_BYTES + 1)
    monkeypatch.setattr(Path, "read_bytes", lambda path: pytest.fail(f"{path} was read"))
    with pytest.raises(UnreadableError, match="larger than the limit of 1 GB"):
        read_file(path)


@pytest.mark.parametrize("name", ["a.txt.gz", "a.docx", "a.odt", "a.epub"])
def test_bomb(name, monkeypatch):
    monkeypatch.setattr(limits, "ALWAYS_UNPACKED_BYTES", 100_000)
    with pytest.raises(UnreadableError, match="unpacks to more than the limit"):
        read_bytes(BUILDERS[name](["tea " * 100_000]), name)


@pytest.mark.parametrize(
    ("limit", "name", "data", "what"),
    [
        ("MAX_MARKUP", "a.docx", docx([""] * 200), "pieces of markup"),
        ("MAX_MARKUP", "a.odt", BUILDERS["a.odt"]([""] * 200), "pieces of markup"),
        ("MAX_MARKUP", "a.epub", epub(["Tea"] * 15), "pieces of markup"),
        ("MAX_MARKUP", "a.html.gz", gzip.compress(b"&amp;" * 200), "pieces of markup"),
        ("MAX_MARKUP", "a.md.gz", gzip.compress(b"*a* " * 200), "pieces of markup"),
        ("MAX_HTML_TAGS", "a.html", b"<p>" * 200, "tags"),
        ("MAX_MARKDOWN_LINES", "a.md", b"a\n" * 200, "lines"),
        ("MAX_MARKDOWN_BLOCKS", "a.md", b"- - - a\n\n" * 50, "blocks"),
        ("MAX_MARKDOWN_BLOCKS", "a.md", b"a|b\n-|-\n" * 60, "table cells"),
        ("MAX_MARKDOWN_MARKS", "a.md", b"[" * 200, "marks"),
        (
            "LONGEST_RUN",
            "a.odt",
            zipped({"content.xml": f"<p a='{'a' * 10**6}'/>"}),
            "bytes in one",
        ),
    ],
    ids=range(11),
)
def test_too_much_work(limit, name, data, what, monkeypatch):
    monkeypatch.setattr(limits, limit, 100)
    with pytest.raises(UnreadableError, match=f"more than the limit of 100 {what}"):
        read_bytes(data, name)


@pytest.mark.parametrize("name", ["a.txt", "a.md", "a.html", "a.txt.gz"])
def test_endless_word(name, monkeypatch):
    monkeypatch.setattr(limits, "LONGEST_RUN", 100)
    assert read_bytes(b"tea " * 99 + b"a" * 100 + b"\ntea", name).text.endswith("tea")
    with pytest.raises(UnreadableError, match="more than 100 characters without a space"):
        read_bytes(b"tea " * 99 + b"a" * 101 + b"\ntea", name)


def test_zip_that_understates_its_size():
    data = bytearray(docx(["tea " * 100_000]))
    size_at = data.rindex(b"PK\x01\x02") + 24
    data[size_at : size_at + 4] = (100).to_bytes(4, "little")
    with pytest.raises(UnreadableError, match="damaged"):
        read_bytes(bytes(data), "a.docx")


def test_limits_lie_above_real_use():
    limits.check_file_size(700 * limits.MB)
    limits.check_unpacked_size(700 * limits.MB, packed_size=100 * limits.MB)
    limits.check_packed_markup(15_000_000, packed_size=3 * limits.MB)


def test_missing_file_and_folder(tmp_path):
    with pytest.raises(UnreadableError, match=r"^not found$"):
        read_file(tmp_path / "gone.txt")
    with pytest.raises(UnreadableError, match="not a regular file"):
        read_file(tmp_path)


def test_permission_denied(tmp_path, monkeypatch):
    def deny(path):
        raise PermissionError(13, "Permission denied", str(path))

    (tmp_path / "a.txt").touch()
    monkeypatch.setattr(Path, "read_bytes", deny)  # File modes don't stop root.
    with pytest.raises(UnreadableError, match=r"^permission denied$"):
        read_file(tmp_path / "a.txt")


@pytest.mark.parametrize("unit", ["![a", "[a](", "*a ", "![a\n", "[a]: b\n", "[a\n\n", "a<b>"])
def test_markdown_that_is_little_but_marks(unit):
    with pytest.raises(UnreadableError, match="limit for a file of its size"):
        read_bytes(unit.encode() * 450_000, "a.md")
