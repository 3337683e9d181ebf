import pytest

from lm.suggest.suggester import Offer
from predictor_app.editing.typing.accepting import acceptance, ghost_text, spaced_sentence


@pytest.mark.parametrize(
    ("line", "typed", "word", "is_new_word", "result"),
    [
        ("very m|", "m", "much", False, "very much |"),
        ("very |", "", "much", False, "very much |"),
        ("Yes,|", "", "we", False, "Yes, we |"),
        ("(bud|", "bud", "budget", False, "(budget |"),
        ("well-kn|", "kn", "known", False, "well-known |"),
        ("mu|ch more", "mu", "must", False, "must |more"),
        ("mu|ch.", "mu", "must", False, "must|."),
        ('"mu|ch"', "mu", "must", False, '"must|"'),
        ("ve|much", "ve", "very", True, "very |much"),
        ("m|uch", "m", "much", True, "much |"),
        ("so |much", "", "very", False, "so very |much"),
        ("don’|", "don’", "don’t", False, "don’t |"),
        ("cafe|", "cafe", "café", False, "café |"),
        ("Мол|око", "Мол", "Молод", False, "Молод |"),
    ],
)
def test_what_an_offer_replaces(line, typed, word, is_new_word, result):
    column, line = line.index("|"), line.replace("|", "")
    change = acceptance(line, column, Offer(word, 0.5, typed), (), is_new_word)
    assert f"{line[: change.start]}{change.text}|{line[change.end :]}" == result


def test_ghost_text_only_adds_letters():
    assert ghost_text("very m", Offer("much", 0.5, "m"), ["for"]) == "uch for"
    assert ghost_text("Yes,", Offer("we", 0.5)) == " we"
    assert ghost_text("dont", Offer("don't", 0.5, "dont")) == ""
    assert ghost_text("goverm", Offer("government", 0.5, "goverm", is_correction=True)) == ""


def test_a_sentence_is_kept_apart_from_its_neighbours():
    assert spaced_sentence("Well.Then", 5, "We must.") == " We must. "
    assert spaced_sentence("Ну ()", 4, "Да.") == "Да."
