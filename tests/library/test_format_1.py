"""format_1/ is a data directory as release 1.0 wrote it. Every release must open it, whole."""

import shutil
from pathlib import Path

import pytest

from predictor_app import Predictor
from predictor_app.editing.drafts import Drafts
from predictor_app.library.models import Library
from predictor_app.library.training import Training, train


@pytest.fixture(autouse=True)
def stored(home):
    shutil.copytree(Path(__file__).with_name("format_1"), home.path, dirs_exist_ok=True)


def test_the_active_model_suggests_explains_and_quotes():
    predictor = Predictor.open()
    assert predictor.suggest("Dear pr")[0].word == "Priya"
    assert predictor.suggest("Ещё раз бол")[0].word == "большое"
    assert "recieve" not in [offer.word for offer in predictor.suggest("We rec")]
    explanation = predictor.using(smoothing="mle", alone=True).explain("We ", "buy")
    assert explanation.probability == pytest.approx(2 / 3)
    quote = predictor.quotes(explanation)[0]
    assert (quote.file, quote.line) == ("/media/archive/letters/june.txt", 3)


def test_it_can_be_trained_on_without_its_files(home, tmp_path):
    (tmp_path / "new.txt").write_text("We buy milk.")
    summary = train(home, "letters", Training([str(tmp_path / "new.txt")]))
    assert (summary.manifest.sources, summary.manifest.languages) == (3, ("en", "ru"))
    assert Predictor.open(alone=True).explain("We buy ", "tea").sources[0].levels[0].count == 2


def test_tokenized_and_imported_models():
    tokens, imported = (Predictor.open(name).evaluate("a B c") for name in ("tokens", "imported"))
    assert tokens.unknown == 0
    assert imported.perplexity == pytest.approx(tokens.perplexity)


def test_settings_and_drafts(home):
    assert Library().preferences.settings().learn is False
    assert Drafts(home).adopt(None).text == "Half a thought"
