"""Marks and signatures in the phrase."""

import pytest

from predictor_app.editing.typing.accepting import acceptance
from tests.editing.test_typing import LineEditor
from tests.sessions import open_session

LETTERS = """Dear Bob,

Thank you for the letter. We will send the proofs on Monday.

Best regards,
Ann Lee
Elm Press
ann@example.com

Dear Sue,

The book is ready, and we like it.

Best regards,
Ann Lee
Elm Press
ann@example.com
"""


def with_phrase(session, keys):
    """The ghost text after `keys`, and the line once it is taken."""
    editor = LineEditor(session)
    editor.press(keys)
    editor.menu.find_phrase()
    ghost, offer = editor.menu.ghost, editor.menu.highlighted
    editor.apply(
        acceptance(editor.line, editor.column, offer, editor.menu.completion.phrase(offer))
    )
    return ghost, editor.line


@pytest.mark.parametrize("alone", [False, True])
@pytest.mark.parametrize(
    ("closing", "rest"),
    [
        ("Best regards", ", the editors"),
        pytest.param("С уважением", ", редакция журнала", marks=pytest.mark.slow),
        ("Tu viens", " ?"),
    ],
)
def test_the_phrase_has_the_expected_mark(real_general, train, alone, closing, rest):
    train(closing + rest, language="fr" if "?" in rest else None)
    session, line = open_session(alone=alone), f"{closing}{rest} "
    assert with_phrase(session, closing) == (rest, line)
    assert with_phrase(session, closing[:-2] + "\t") == (rest, line)
    assert with_phrase(session, closing[:-2]) == (closing[-2:] + rest, line)


def test_tab_takes_the_mark_and_then_a_word_at_a_time(train):
    train("Best regards, the editors")
    editor = LineEditor(open_session(alone=True))
    assert editor.press("Best reg\t\t") == "Best regards, |"
    assert editor.press("\t") == "Best regards, the |"


def test_the_rest_of_the_phrase_stays_once_its_mark_is_taken(real_general, train):
    train("Best regards, the editors")
    assert with_phrase(open_session(), "Best regards\t")[0] == "the editors"


def test_no_mark_after_a_typed_space_in_mid_line_or_when_switched_off(train):
    train("Best regards, the editors")
    session = open_session(alone=True)
    assert with_phrase(session, "Best regards ")[0][0].isalpha()
    editor = LineEditor(session, "|, all")
    assert editor.press("Best regards\t") == "Best regards|, all"
    session.change(phrase_marks=False)
    assert with_phrase(session, "Best regards") == ("", "Best regards ")


def test_the_usual_signature_comes_on_its_own_lines_without_secrets(train):
    train(LETTERS)
    session, signed = open_session(alone=True), "Best regards,\nAnn Lee\nElm Press "
    assert with_phrase(session, "Best regards") == (",↵Ann Lee↵Elm Press", signed)
    for keys in ("Best regards,", "Best reg\t,"):
        assert with_phrase(session, keys) == ("↵Ann Lee↵Elm Press", signed)
    assert with_phrase(session, "Dear Bob") == (",", "Dear Bob, ")


def test_no_signature_that_varies_or_has_a_forgotten_word(train):
    train(LETTERS.replace("Ann Lee", "Tom Hill", 1))
    assert with_phrase(open_session(alone=True), "Best regards")[0] == ","
    train(LETTERS, name="same")
    open_session().library.preferences.forget("Lee")
    assert with_phrase(open_session(alone=True), "Best regards")[0] == ","
