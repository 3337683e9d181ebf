"""The menu and the typing state, under the least editor that can use them."""

import pytest

from predictor_app.editing.offers.buffer import Buffer
from predictor_app.editing.typing.accepting import Change
from predictor_app.editing.typing.menu import OfferMenu
from predictor_app.editing.typing.place import Place
from predictor_app.editing.typing.state import TypingState


class LineEditor:
    def __init__(self, session, text="|"):
        buffer, self.line, self.typing = Buffer(session), text.replace("|", ""), TypingState()
        self.buffer = buffer
        self.menu = OfferMenu(lambda: buffer.completion([self.line], 0, self.column), self.typing)
        self.move(text.index("|"))

    def move(self, column, by_edit=False):
        self.column = column
        self.typing.cursor_moved(0, column, by_edit)
        self.menu.reset()

    def apply(self, change):
        self.line = self.line[: change.start] + change.text + self.line[change.end :]
        self.move(change.start + len(change.text), by_edit=True)

    def press(self, keys):
        """A tab takes the highlighted offer."""
        for key in keys:
            if key == "\t":
                change = self.typing.accept(self.line, 0, self.column, self.menu.highlighted)
            else:
                change = self.typing.type(Place(self.buffer, [self.line], 0, self.column), key)
            self.apply(change or Change(self.column, self.column, key))
            if change:
                self.typing.applied(change)
        return f"{self.line[: self.column]}|{self.line[self.column :]}"


@pytest.mark.parametrize(
    ("text", "keys", "result"),
    [
        ("very |", "mu\t", "very much |"),
        ("very |", "mu\t,", "very much, |"),
        ("very |", "mu\t x", "very much x|"),
        ("very |", "mu\t  ", "very much  |"),
        ("very |", "mu\t(", "very much (|"),
        ("very |", "mu\t\n", "very much\n|"),
        ("very |", "much ,", "very much ,|"),
        ('"very |', 'mu\t"', '"very much" |'),
        ("very |", 'mu\t"', 'very much "|'),
        ("very | again", "mu\t?!", "very much?! |again"),
        ("very | again", "mu\t-", "very much-|again"),
        ("Thank you |kindly", "ve\t", "Thank you very |kindly"),
        ("Thank you ve|xed", "\t", "Thank you very |"),
        ("«Большое |", "сп\t»", "«Большое спасибо» |"),
    ],
)
def test_keys(session, text, keys, result):
    assert LineEditor(session, text).press(keys) == result


def test_moving_the_cursor_makes_a_soft_space_an_ordinary_one(session):
    editor = LineEditor(session)
    editor.press("very mu\t")
    editor.move(editor.column)
    assert editor.press(".") == "very much .|"


def test_the_ghost_gains_the_phrase_and_keeps_it_through_the_word(session):
    editor = LineEditor(session)
    editor.press("Thank you very m")
    assert editor.menu.ghost == "uch"
    editor.menu.find_phrase()
    editor.press("u")
    assert editor.menu.ghost.startswith("ch for the")
    editor.menu.drop_phrase()
    assert editor.menu.ghost == "ch"


@pytest.mark.parametrize(
    ("text", "ghost"),
    [("Thank you |", "very"), ("Thank you | too", ""), ("Thank you ve|", "")],
)
def test_after_a_move_the_ghost_shows_only_at_a_free_line_end(session, text, ghost):
    assert LineEditor(session, text).menu.ghost == ghost


def test_the_subject_is_the_written_word_until_the_highlight_moves(session):
    menu = LineEditor(session, "Thank you very m|ild").menu
    assert menu.subject == ("mild", True)
    for word in (menu.offers[0].word, menu.offers[1].word):
        menu.move_highlight(1)
        assert menu.subject == (word, False)


def test_a_selection_or_a_dismissal_closes_the_menu(session):
    menu = LineEditor(session, "Thank you |").menu
    menu.reset(has_selection=True)
    assert (menu.offers, menu.ghost) == ([], "")
    menu.reset()
    menu.is_dismissed = True
    assert menu.highlighted is None
    menu.move_highlight(1)
    assert menu.highlighted.word == "very"
