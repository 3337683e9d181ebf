"""The same prose gives the same words and paragraphs, whatever the format or way of saving."""

import os
import subprocess
import sys

import pytest

from predictor_app.documents import read_bytes, read_file
from tests.documents.builders import BUILDERS, ENGLISH, RUSSIAN, paragraphs_of, plain

TEXT_FORMATS = ["a.txt", "a.md", "a.html", "a.eml", "a.mbox"]


@pytest.mark.parametrize("name", BUILDERS)
def test_english(name):
    assert paragraphs_of(BUILDERS[name](ENGLISH), name) == ENGLISH


@pytest.mark.parametrize("name", [name for name in BUILDERS if name != "a.pdf"])
def test_russian(name):
    assert paragraphs_of(BUILDERS[name](RUSSIAN), name) == RUSSIAN


@pytest.mark.parametrize("name", BUILDERS)
def test_capitals_and_another_script_in_the_path(name, tmp_path):
    data = BUILDERS[name](ENGLISH)
    path = tmp_path / f"Письмо {name.upper()}"
    path.write_bytes(data)
    assert read_file(path) == read_bytes(data, name)


@pytest.mark.parametrize("name", BUILDERS)
def test_only_text_and_markdown_have_lines(name):
    has_lines = read_bytes(BUILDERS[name](ENGLISH), name).has_lines
    assert has_lines == (name in ("a.txt", "a.md", "a.txt.gz"))


@pytest.mark.parametrize("name", TEXT_FORMATS)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_line_ends_and_byte_order_marks(name, line_end, encoding):
    data = BUILDERS[name](ENGLISH)
    saved = data.decode().replace("\n", line_end).encode(encoding)
    assert read_bytes(saved, name) == read_bytes(data, name)


@pytest.mark.parametrize("name", ["a.txt", "a.html", "a.pdf", "a.mbox", "a.txt.gz", "a.html.gz"])
def test_format_is_recognised_without_an_extension(name):
    assert paragraphs_of(BUILDERS[name](ENGLISH), "-") == ENGLISH


def run_python(code, *arguments, **environment):
    command = [sys.executable, "-c", code, *arguments]
    done = subprocess.run(command, env=os.environ | environment, capture_output=True, check=True)
    assert not done.stderr
    return done.stdout.decode().strip()


def test_ascii_locale(tmp_path):
    (tmp_path / "Заметка.txt").write_bytes(plain(RUSSIAN))
    code = (
        "import sys, pathlib; from predictor_app.documents import read_file\n"
        "from predictor_app.documents.folders import walk\n"
        "[path] = walk(pathlib.Path(sys.argv[1]), lambda *_: '')\n"
        "print(ascii(read_file(path).text))"
    )
    locale = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    assert run_python(code, tmp_path, **locale) == ascii(plain(RUSSIAN).decode())


def test_readers_load_only_when_needed():
    code = (
        "import sys, predictor_app.documents\n"
        "print(*{'chardet', 'markdown_it', 'pypdfium2', 'html.parser'} & set(sys.modules))"
    )
    assert run_python(code) == ""
