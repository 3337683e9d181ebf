"""The offers follow the language of the sentence, whatever the model was trained on."""

import threading
import time
from threading import Event

import pytest

from lm.general.cache import GeneralCache
from lm.languages.sentence import SentenceLanguage, script_of
from predictor_app import Predictor
from predictor_app.editing.offers.buffer import Buffer
from predictor_app.library.engines import EngineOpener
from tests.sessions import open_session

ENGLISH = "We have a very good budget for the people. It is time to thank you."
RUSSIAN = "Мы очень рады, что это время пришло. Спасибо, но я не знаю."


def scripts(predictor, text):
    return {script_of(offer.word) for offer in predictor.suggest(text)}


@pytest.mark.parametrize(
    ("text", "script"),
    [
        ("Привет, ", "CYRILLIC"),
        ("Привет. ", "CYRILLIC"),
        ("We left. Мы пошли в ", "CYRILLIC"),
        ("Мы используем Kubernetes ", "CYRILLIC"),
        ("Санкт-", "CYRILLIC"),
        ("I saw a жир", "CYRILLIC"),
        ("a second-", "LATIN"),
        ("Мы ушли. Then, ", "LATIN"),
        ("The word жираф is ", "LATIN"),
    ],
)
def test_a_sentence_keeps_to_one_script(sample, text, script):
    assert scripts(sample, text) == {script}


@pytest.mark.parametrize(
    ("training", "text", "word"),
    [(ENGLISH, "Привет, как мол", "молоко"), (RUSSIAN, "Thank you very m", "much")],
)
def test_training_on_one_language_does_not_take_the_other_away(train, training, text, word):
    predictor = train(training)
    assert len(predictor.stored.manifest.languages) == 1
    for opened in (predictor, Predictor.open(smoothing="katz")):  # the second finds it stored
        offer = opened.suggest(text)[0]
        assert offer.word == word
        assert opened.explain(text, word).probability == pytest.approx(offer.probability)
        assert scripts(opened, text.rpartition(" ")[0] + " ") == {script_of(word)}


def test_a_private_run_stores_no_lexicon_for_it(train, home):
    train(ENGLISH)
    stored = sorted(home.path.rglob("*"))
    assert Predictor.open(private=True).suggest("Это мол")[0].word == "молоко"
    assert sorted(home.path.rglob("*")) == stored


def test_an_editor_does_not_wait_for_a_language(train, monkeypatch):
    suggester, is_asked = train(ENGLISH).suggester, threading.Event()
    suggester.waits = False
    monkeypatch.setattr(EngineOpener, "stopgap", lambda *_: is_asked.wait() and None)
    assert suggester.suggest("Это очень ") == []
    assert suggester.loading == "ru"
    is_asked.set()
    while not (offers := suggester.suggest("Это очень ")):
        time.sleep(0.01)
    assert not suggester.loading
    assert script_of(offers[0].word) == "CYRILLIC"


def test_a_foreign_term_is_offered_where_the_users_text_has_it(train):
    predictor = train(f"{RUSSIAN} Мы пишем на Python.")
    assert predictor.suggest("Мы пишем на ")[0].word == "Python"
    assert scripts(predictor, "Я знаю, ") == {"CYRILLIC"}


@pytest.mark.parametrize(
    ("trained", "text", "language"),
    [
        ("en", "Ich habe eine ", "de"),
        ("en", "Je ne sais pas ", "fr"),
        ("en", "No sé por qué los ", "es"),
        ("en", "Ich habe eine Frage zu dem Haus. Verträge ", "de"),
        ("en", "Ich habe eine Frage. I think that we ", "en"),
        ("en", "We met Oscar de la ", "en"),
        ("en", "Die ", "en"),
        ("de", "Thank you very ", "en"),
        ("de", "Das ist das Team in ", "de"),
        ("ru", "И на это не ", "ru"),
        ("ru", "Я не знаю, що це і як воно ", "uk"),
        ("en", "И на ", "ru"),
    ],
)
def test_languages_of_one_script_are_told_apart(real_general, home, trained, text, language):
    profiles = GeneralCache(home.path / "general").language_profiles()
    assert SentenceLanguage(profiles, [trained], True).identify(text).language == language


def test_the_samples_answer_while_a_language_is_prepared(monkeypatch):
    may_end, whole = Event(), EngineOpener.whole
    monkeypatch.setattr(EngineOpener, "whole", lambda *given: may_end.wait(60) and whole(*given))
    predictor = Buffer(open_session()).predictor

    def names():
        return [source.name for source in predictor.suggester.explain("Thank ", "you").sources]

    assert predictor.suggester.suggest("Thank you very m")[0].word == "much"
    assert "English at large" not in names()
    may_end.set()
    predictor.suggester.waits = True
    assert "English at large" in names()
