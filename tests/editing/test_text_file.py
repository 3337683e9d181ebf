import os
import stat

import pytest

from lm.errors import PredictorError
from predictor_app.editing.text_file import MAX_BYTES, EncodingError, TextFile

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
