import pytest

from lm.errors import PredictorError
from predictor_app.editing.offers.buffer import Buffer
from predictor_app.editing.offers.forgetting import forget, forgotten_words, restore
from predictor_app.library.models import Library
from tests.sessions import open_session


def best(buffer):
    return buffer.completion(["Thank you very m"], 0, 16).offers[0].word


@pytest.mark.parametrize("private", [False, True])
def test_a_word_is_forgotten_and_restored_in_every_buffer(session, private):
    session = open_session(alone=True, private=private)
    here, there = Buffer(session), Buffer(session)
    assert best(there) == "much"
    token = forget(here, "Much")
    assert (best(there), forgotten_words(session)) == ("mild", ["much"])
    assert Library().preferences.forgotten() == (set() if private else {"much"})
    session.use(session.load("test"))
    assert best(there) == "mild"
    restore(session, token)
    assert (best(there), forgotten_words(session)) == ("much", [])


def test_a_word_that_another_process_restored_can_be_restored_here(session):
    token = forget(buffer := Buffer(session), "much")
    session.library.preferences.restore("much")
    restore(session, token)
    assert best(buffer) == "much"


def test_two_words_are_refused(session):
    with pytest.raises(PredictorError, match="one word"):
        forget(Buffer(session), "very much")
    assert forgotten_words(session) == []
