import random

import pytest

from lm.mixture import window
from predictor_app.editing.offers.prose import comment_mark, is_commit_message
from predictor_app.editing.offers.surroundings import LineScanner


def around(text, mark=""):
    before = text.partition("|")[0].split("\n")
    return LineScanner(mark).at(text.replace("|", "").split("\n"), len(before) - 1, len(before[-1]))


@pytest.mark.parametrize(
    "text",
    [
        "```\nx|",
        "```py|\n",
        "~~~\n```\nx|",
        "````\n```\nx|\n````",
        "- item\n  ```sh\n  x|",
        "> ```\n> x|",
        "1. ```\n   x|",
        "```\n``` not a closer\nx|",
        "run `ls |",
        "run `l|s` now",
        "``a ` b|``",
        "see https://example.org/pa|",
        "see <http://e|",
        "see WWW.ex|",
        "a [link](docs/pa|",
        "mail ann@ex|",
        "[name]: docs/pa|",
        "---\nti|",
        "\ufeff---\n\ntitle: a b|\n---",
        "+++\ntitle = 'a|",
    ],
)
def test_not_prose(text):
    assert not around(text).is_prose


@pytest.mark.parametrize(
    "text",
    [
        "|",
        "```\nx\n```\ny|",
        "~~~\nx\n~~~~\ny|",
        "```x``` and y|",
        "run `ls` no|",
        "I don`t kno|",
        r"a \` b|",
        "see https://example.org an|",
        "a [link te|",
        "a [link](page) an|",
        "[^1]: a no|",
        "hi @an|",
        "---\ntitle: a\n---\nb|",
        "---\nA rule stood above this\nb|",
        "a\n\n---\nb|",
        "# A headin|",
        "    an indented paragrap|",
    ],
)
def test_prose(text):
    assert around(text).is_prose


def test_the_comments_of_a_commit_message_are_neither_prose_nor_context():
    scissors = "; ------------------------ >8 ------------------------"
    text = f"Fix\n; one\n#12 is|\n;\n{scissors}\ndiff"
    assert comment_mark(text.split("\n")) == ";"
    before, after, is_prose = around(text, ";")
    assert (before, after.strip(), is_prose) == ("Fix\n\n#12 is", "", True)
    assert not around("Fix\n; on|", ";").is_prose
    assert not around(f"Fix\n{scissors}\ndif|", ";").is_prose
    assert all(map(is_commit_message, ["/a/.git/COMMIT_EDITMSG", "MERGE_MSG", "TAG_EDITMSG"]))
    assert is_commit_message("x", "git-commit")
    assert not is_commit_message("commit.md", "markdown")


def test_a_scanner_that_has_followed_edits_equals_a_new_one(monkeypatch):
    monkeypatch.setattr(window, "WINDOW", 40)
    monkeypatch.setattr(window, "STEP", 20)
    chance, lines, scanner = random.Random(1), [""], LineScanner()
    for _ in range(400):
        row = chance.randrange(len(lines))
        lines[row : row + chance.randint(0, 1)] = chance.choices(["```", "", "some words"], k=2)
        row = chance.choice([row, row + 1, len(lines) - 1])
        found, before = scanner.at(lines, row, 0), "\n".join([*lines[:row], ""])
        assert found == LineScanner().at(lines, row, 0)
        assert found.before == before[window.needed_from(len(before)) :]
