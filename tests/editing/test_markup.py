"""Typing in marked-up prose, in commit messages, and with identifiers."""

import re
from pathlib import Path

import pytest

from lm.suggest.offer import Offer
from predictor_app.editing.offers.buffer import Buffer
from predictor_app.editing.typing.place import Place
from predictor_app.editing.typing.state import TypingState
from tests.sessions import open_session

DIFF = """
# Please enter the commit message.
#
# ------------------------ >8 ------------------------
diff --git a/app/parser.py b/app/parser.py
--- a/app/parser.py
+++ b/app/parser.py
@@ -1,3 +1,6 @@ class DraftQueue:
-def flush_old_notes():
+def flush_pending_drafts(getUserName):
+    db_password = "plumtastic"
+    connect(token="zebrafish")
+    send("ghp_a1B2c3D4e5F6g7H8i9J0")
diff --git a/.env b/.env
+MAILER=quokkaland
"""


def at(text, name="a.md", mark="", below=""):
    lines = text.split("\n")
    buffer = Buffer(open_session(), mark, Path(name))
    return buffer.completion((text + below).split("\n"), len(lines) - 1, len(lines[-1]))


def offers(*place, **options):
    return [offer.word for offer in at(*place, **options).offers]


@pytest.mark.parametrize(
    ("name", "text", "is_prose"),
    [
        ("a.md", r"So $\fra", False),
        ("a.md", "$$\nx + th", False),
        ("a.md", "$$\nx\n$$\nth", True),
        ("a.md", "It is $5, or $x$ of th", True),
        ("a.md", "Then $HOME must hold th", True),
        ("a.txt", "Title\n~~~~~\nth", True),
        ("a.rst", "Title\n~~~~~\nth", True),
        ("a.md", "Title\n~~~~~\nth", False),
        ("a.txt", "He said ``th", True),
        ("a.tex", "He said ``th", True),
        ("a.tex", "See Section~", False),
        ("a.tex", r"at the caf\'e", False),
    ],
)
def test_where_offers_are_made(name, text, is_prose):
    assert at(text, name).is_prose == is_prose


@pytest.mark.parametrize(
    ("name", "keys", "expected"),
    [
        ("a.tex", r"<Section>~\ref{sec:intro}, <so>", r"Section~\ref{sec:intro}, so "),
        ("a.tex", r"\emph{<it>}.\footnote{A}", r"\emph{it}.\footnote{A}"),
        ("a.tex", r"<it>---<is>% no", r"it---is % no"),
        ("a.tex", r"<it>\cite{a}", r"it \cite{a}"),
        ("a.typ", "#emph[<it>]#footnote[", "#emph[it]#footnote["),
        ("a.org", "*<it>*[fn:1]", "*it*[fn:1]"),
        ("a.mdx", "<it></b", "it</b"),
    ],
)
def test_the_space_of_an_offer_changes_no_meaning(name, keys, expected):
    """A word in angle brackets is taken as an offer."""
    buffer, typing, line = Buffer(open_session(), "", Path(name)), TypingState(), ""
    for word, key in re.findall(r"<(\w+)>|(.)", keys):
        if word:
            line += word[0]
            change = typing.accept(line, 0, len(line), Offer(word, 0.5, word[0]))
        else:
            change = typing.type(Place(buffer, [line], 0, len(line)), key)
        line = line[: change.start] + change.text if change else line + key
        typing.cursor_moved(0, len(line), by_edit=True)
        if change:
            typing.applied(change)
    assert line == expected


@pytest.mark.parametrize(
    ("typed", "word"),
    [
        ("Call flush_p", "flush_pending_drafts"),
        ("Flu", "flush_pending_drafts"),
        ("Drop flush_o", "flush_old_notes"),
        ("Mend par", "parser.py"),
        ("Pass getu", "getUserName"),
        ("Empty the Dra", "DraftQueue"),
        ("Flush the pend", "pending"),
    ],
)
def test_a_commit_message_gets_the_names_of_its_diff(typed, word):
    assert word in offers(typed, "COMMIT_EDITMSG", "#", DIFF)


@pytest.mark.parametrize("start", ["plum", "zebra", "ghp", "quok", "Pleas"])
def test_neither_the_secrets_of_a_diff_nor_gits_comments_are_offered(start):
    assert not [
        word for word in offers(f"Set {start}", "COMMIT_EDITMSG", "#", DIFF) if start in word
    ]


def test_a_sentence_is_not_begun_as_the_lines_of_code_are():
    rows = "".join(f"+rect fill width_{'w' * n}\n" for n in range(20))
    below = f"\n#\n# {'-' * 24} >8 {'-' * 24}\ndiff --git a/a.svg b/a.svg\n{rows}"
    assert offers("Mend it rec", "COMMIT_EDITMSG", "#", below)[0] == "rect"
    why = at("Mend it. ", "COMMIT_EDITMSG", "#", below).explain("rect")
    seen_after = {level.context for one in why.sources for level in one.levels if level.count}
    assert ("<s>",) not in seen_after


def test_without_a_diff_the_comments_name_the_files():
    below = "\n#\n#\tизменено:      src/draft_queue.py\n#\trenamed:    a.txt -> lib/main.c\n"
    assert "draft_queue.py" in offers("Mend dra", "COMMIT_EDITMSG", "#", below)
    assert "main.c" in offers("Mend mai", "COMMIT_EDITMSG", "#", below)


def test_an_identifier_comes_back_whole_in_any_document():
    text = "We call MAX_RETRY_COUNT and `read_sensor` here. "
    assert offers(text + "Rea")[0] == "read_sensor"
    assert offers(text + "Then max_")[0] == "MAX_RETRY_COUNT"
