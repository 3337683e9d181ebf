import os
import stat

import pytest

from lm.errors import PredictorError
from predictor_app.editing.files.text_file import MAX_BYTES, EncodingError, TextFile

RUSSIAN = "Вчера мы долго гуляли по городу и говорили о книгах.\nПотом пошёл дождь.\n"
FILES = {
    "empty": b"",
    "no last line end": b"one\ntwo",
    "windows": b"one\r\ntwo\r\n",
    "old mac": b"one\rtwo\r",
    "mixed": b"one\r\ntwo\none\nthree\r\r\nfour\rfive\r\n",
    "separators": "one\ftwo\u2028three\x85\n".encode(),
    "utf-8 mark": b"\xef\xbb\xbfone\n",
    "utf-16": RUSSIAN.encode("utf-16"),
    "utf-16-be": ("\ufeff" + RUSSIAN).encode("utf-16-be"),
    "cp1251": RUSSIAN.encode("cp1251"),
    "koi8-r": RUSSIAN.replace("\n", "\r\n").encode("koi8-r"),
    "cut short": RUSSIAN.encode()[:-3],
}


@pytest.fixture
def path(tmp_path):
    return tmp_path / "letter.txt"


@pytest.mark.parametrize("data", FILES.values(), ids=FILES)
def test_a_file_keeps_its_bytes(path, data):
    path.write_bytes(data)
    file = TextFile.open(path)
    assert "\ufeff" not in file.text
    file.save(file.text)
    assert path.read_bytes() == data
    file.save(file.text + "!").save(file.text)
    assert path.read_bytes() == data


def test_a_new_line_gets_the_usual_end_and_old_lines_keep_theirs(path):
    path.write_bytes(b"a\r\nb\nc\r\n")
    TextFile.open(path).save("a\nnew\nb\nc\n")
    assert path.read_bytes() == b"a\r\nnew\r\nb\nc\r\n"


def test_links_and_permissions_are_kept(path, tmp_path):
    path.write_text("old")
    path.chmod(0o754)
    (link := tmp_path / "link").symlink_to(path)
    TextFile.open(link).save("new")
    assert link.is_symlink()
    assert (path.read_text(), stat.S_IMODE(path.stat().st_mode)) == ("new", 0o754)


def test_a_failed_save_leaves_the_file_whole(path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    path.write_text("old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(PredictorError, match="no space left"):
        TextFile.open(path).save("new")
    assert [file.read_text() for file in path.parent.iterdir()] == ["old"]


def test_a_character_outside_the_encoding_is_refused(path):
    path.write_bytes(FILES["cp1251"])
    with pytest.raises(EncodingError, match="日"):
        TextFile.open(path).save("日")
    assert path.read_bytes() == FILES["cp1251"]


def test_what_is_not_text_is_refused(path, tmp_path):
    os.mkfifo(tmp_path / "pipe")
    (tmp_path / "image").write_bytes(b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 4)
    path.write_bytes(b"x" * (MAX_BYTES + 1))
    reasons = {"": "a folder", "pipe": "not an ordinary", "image": "not text", path.name: "10 MB"}
    for name, reason in reasons.items():
        with pytest.raises(PredictorError, match=reason):
            TextFile.open(tmp_path / name)


@pytest.mark.parametrize(
    "text", [RUSSIAN * 200, "Le café était fermé à midi.\n" * 9, "We don’t know, and can’t say.\n"]
)
def test_utf8_with_a_stray_byte_is_edited_only_in_a_given_encoding(path, text):
    path.write_bytes(data := text.encode() + b"\xff\n")
    with pytest.raises(PredictorError, match=r"unclear.*--encoding"):
        TextFile.open(path)
    file = TextFile.open(path, "utf-8")
    assert file.save(file.text + "é").given_encoding == "utf-8"
    assert path.read_bytes() == data + "é".encode()


def test_a_new_file_is_written_in_the_given_encoding(path):
    TextFile.open(path, "koi8-r").save("да")
    assert path.read_bytes() == "да".encode("koi8-r")


@pytest.mark.parametrize("odd", ["\x01", "\f", "\x1b[0m", "<meta charset=koi8-r>"])
def test_ascii_is_saved_as_utf8_whatever_it_holds(path, odd):
    path.write_text(text := odd + "We walked home in the rain. " * 9)
    TextFile.open(path).save(text + "é")
    assert path.read_text("utf-8") == text + "é"


def test_bytes_that_saving_would_lose_are_refused(path):
    path.write_bytes(RUSSIAN.encode("utf-16")[:-1])
    with pytest.raises(PredictorError, match="not valid utf-16"):
        TextFile.open(path)


@pytest.mark.parametrize(("codec", "unit"), [("utf-8", "я"), ("utf-16", "a"), ("utf-8", "\n")])
def test_nothing_is_saved_that_could_not_be_opened(path, monkeypatch, codec, unit):
    monkeypatch.setattr("predictor_app.editing.files.text_file.MAX_BYTES", 100)
    path.write_bytes(data := "one\r\n".encode(codec))
    file = TextFile.open(path)
    assert (file.can_hold(unit * 49), file.can_hold(unit * 51)) == (True, False)
    with pytest.raises(PredictorError, match="could not be opened again"):
        file.save(unit * 51)
    assert path.read_bytes() == data
