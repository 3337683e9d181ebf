"""The samples stand behind every prose model."""

import pytest

from lm.general.samples import sample_files
from lm.study.keystrokes import measure_keystrokes
from predictor_app import Predictor

_NOISE = 0.2  # points: some twenty keys of the text typed


def test_a_first_training_keeps_the_set_phrases(train):
    predictor = train("I am Sam.")
    assert "regards" in [offer.word for offer in predictor.suggest("Thanks.\n\nBest ")]
    names = [source.name for source in predictor.explain("Thank ", "you").sources]
    assert names[:3] == ["your text", "everyday text", "your recent writing"]


def test_it_follows_the_chosen_method(train):
    predictor = train("I am Sam.")

    def formulas(method):
        everyday = predictor.using(smoothing=method).explain("Thank ", "you").sources[1]
        return [level.formula for level in everyday.levels]

    assert len({str(formulas(method)) for method in ("mle", "laplace", "kneser-ney")}) == 3


@pytest.mark.slow
@pytest.mark.usefixtures("real_general")
@pytest.mark.parametrize("language", ["en", "ru"])
def test_training_never_makes_the_offers_worse(train, monkeypatch, language):
    """The writer's text is taken out of the samples, or a fresh install would know it by heart."""
    files = sample_files(language)
    own = [path for path in files if path.name.startswith("posts")]
    others = [path for path in files if path not in own]
    for module in ("cache", "samples"):
        monkeypatch.setattr(f"lm.general.{module}.sample_files", lambda _: others)
    words = " ".join(path.read_text("utf-8") for path in own).split(" ")
    typed, rest = " ".join(words[:1500]), words[1500:]
    fresh = measure_keystrokes(Predictor.open("sample").suggester, typed).savings
    for size in (100, 1000, 10_000):
        predictor = train(" ".join(rest[:size]), name=f"first-{size}")
        assert measure_keystrokes(predictor.suggester, typed).savings >= fresh - _NOISE, size
