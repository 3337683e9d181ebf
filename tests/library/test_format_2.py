"""format_2/ is a data directory with models of format 2. Every release must open it, whole."""

import shutil
from pathlib import Path

import pytest

from predictor_app import Predictor
from predictor_app.documents import Document
from predictor_app.library.models import Library
from predictor_app.library.training.run import Training, train


@pytest.fixture(autouse=True)
def stored(home):
    shutil.copytree(Path(__file__).with_name("format_2"), home.path, dirs_exist_ok=True)


def test_the_active_model_suggests_and_explains():
    predictor = Predictor.open()
    assert predictor.suggest("Dear pr")[0].word == "Priya"
    assert predictor.suggest("We need a sig")[0].word == "sign-off"
    assert predictor.suggest("Скажи это по")[0].word == "по-русски"
    explanation = predictor.using(smoothing="mle", alone=True).explain("We ", "buy")
    assert explanation.probability == pytest.approx(2 / 3)


def test_it_can_be_trained_on(home):
    train(home, "letters", Training(), Document("We buy tea and milk.", has_lines=True))
    assert Predictor.open(alone=True).explain("We buy ", "tea").sources[0].levels[0].count == 3


def test_tokenized_models_keep_their_conventions():
    assert Predictor.open("tokens").evaluate("a B e").unknown == 1
    exercise = Predictor.open("exercise", smoothing="laplace")
    assert exercise.explain("I ", "am").probability == pytest.approx((2 + 1) / (2 + 4))


def test_settings_forgotten_words_and_snippets(run):
    assert Library().preferences.settings().column == 72
    assert "recieve" in run("forget").out
    assert "12 Elm Road" in run("snippets", "list").out
