"""In the files under markup/, whatever is not prose is spelled zz."""

import re
from pathlib import Path

import pytest

from predictor_app.documents import UnreadableError, read_bytes, read_file
from predictor_app.documents.formats import written_format
from predictor_app.editing.offers.marked_up import MarkupScanner

FOLDER = Path(__file__).parent / "markup"
WORDS = {
    "tex": "The Kiln We met at the café in München Straße 5 Hello she said twice It costs 5 more A "
    "note on price than old clay see Section First thing and a link Second thing one two François "
    "naïve bold words",
    "org": "Fire the kiln The glaze needs a day and or see the guide or It costs 5 and more first "
    "item and or second Quoted words here one cell two Last words with here",
    "rst": "Title A fine day with and the guide or see and done Section Keep it dry Really dry For "
    "example First item at 10 30 Second item Last words",
    "typ": "The Kiln The glaze needs and see It is and or a link A note A fine kiln First item "
    "Last words at here",
    "adoc": "The Kiln First part The glaze needs and see the guide or a link A note Use now go "
    "Keep it dry First item one two Last words",
    "mdx": "Title Keep it dry for days Use and a b here Last words",
}
each_format = pytest.mark.parametrize("extension", WORDS)


def words(text):
    return " ".join(re.findall(r"\w+", text))


@each_format
def test_only_the_prose_is_read_and_each_line_keeps_its_number(extension):
    source = (path := FOLDER / f"kiln.{extension}").read_text("utf-8")
    document = read_file(path)
    assert words(document.text) == WORDS[extension]
    assert document.text.count("\n") == source.count("\n")
    as_on_windows = source.replace("\n", "\r\n").encode("utf-16")
    assert read_bytes(as_on_windows, f"KILN.{extension.upper()}").text == document.text


@each_format
def test_typing_agrees_with_reading(extension):
    lines = (FOLDER / f"kiln.{extension}").read_text("utf-8").split("\n")
    scanner = MarkupScanner(written_format(f"kiln.{extension}").lexer)
    places = [(row, m) for row, line in enumerate(lines) for m in re.finditer(r"\w+", line)]
    for row, word in places + places[::-1]:
        around = scanner.at(lines, row, word.start() + 1)
        if word[0] == "zz" and not re.search(r"\|$|^:$", lines[row][: word.start()]):
            assert not around.is_prose, lines[row][: word.end()]
        if word[0] in ("glaze", "Last", "dry", "First", "clay", "price", "Kiln"):
            assert around.is_prose and around.before.endswith(word[0][0]), lines[row]
            assert extension == "mdx" or "zz" not in around.before


@pytest.mark.parametrize(
    ("name", "source", "expected"),
    [
        ("a.md", "Intro.\n\n!!! warning\n\n    Never open the kiln.", "Intro Never open the kiln"),
        ("a.md", "Intro.\n\n\tЭто просто абзац с отступом", "Intro Это просто абзац с отступом"),
        ("a.md", "Intro.\n\n    kiln = read(sensor)\n\n    git commit -m done", "Intro"),
        ("a.md", "It has cobalt<sup>1</sup> too.", "It has cobalt too"),
        (
            "a.html",
            '<p>cobalt<sup><a href="#n">1</a></sup> on the 2<sup>nd</sup>',
            "cobalt on the 2nd",
        ),
    ],
)
def test_indented_prose_stays_and_note_marks_go(name, source, expected):
    assert words(read_bytes(source.encode(), name).text) == expected


def test_a_file_past_the_limit_is_refused():
    with pytest.raises(UnreadableError, match="limit"):
        read_bytes(b"a b " * 1_300_000, "a.tex")
