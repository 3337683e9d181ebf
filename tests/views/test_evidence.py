"""The panel's sentence, held to the text and to the figures below it."""

import re

import pytest

from lm.smoothing import METHODS
from predictor_app import Predictor
from predictor_app.views.evidence import evidence, strongest
from predictor_app.views.panel import panel_rows, summary_lines
from predictor_app.views.rows import Palette

TEXT = "She was very much pleased. " * 5 + "He is very much older. " * 14 + "So very much tea."


def sentence(predictor, text, word):
    return evidence(predictor.explain(text, word), Palette())


@pytest.mark.parametrize("method", [name for name in METHODS if name != "laplace"])
def test_the_counts_are_those_of_the_text_under_every_method(train, method):
    predictor = train(TEXT).using(smoothing=method, alone=True)
    said = sentence(predictor, "Not Very much ", "pleased")
    assert said.endswith("After “Very much”, you wrote “pleased” 5 times out of 20.")
    assert said.startswith("“Not Very much” was never seen")


def test_it_speaks_of_the_source_that_gives_most(train):
    predictor = train(TEXT)
    said = set()
    for text in "Thank you ", "Zorp glim. Zorp ", "", "He is very ", "It is for the ", "Of m":
        for offer in predictor.suggest(text):
            why = predictor.explain(text, offer.word)
            source, level = strongest(why)
            assert source.contribution == max(one.contribution for one in why.sources)
            assert level in source.levels and level.contribution
            said.add(line := evidence(why, Palette()))
            if found := re.search(r"(\d+) times (?:out of|in) (\d+)", line):
                total = level.raw_context_count or level.context_count
                assert found.groups() == (str(level.raw_count), str(total))
    for start in "In this document", "In the sample texts", "In English at large", "After “":
        assert any(line.startswith(start) for line in said), start


def test_a_word_without_evidence(train):
    predictor = train(TEXT).using(alone=True)
    assert "keeps nothing" in sentence(predictor.using(smoothing="mle"), "very ", "tea")
    assert "a little" in sentence(predictor.using(smoothing="laplace"), "very ", "tea")


@pytest.mark.parametrize("model", ["test", "sample"])
def test_all_four_parts_fit_nine_rows_and_each_method_has_its_own_path(train, model):
    train(f"{TEXT} Thank you very much. Thank you for it.")
    paths = set()
    for method in (name for name, one in METHODS.items() if one.is_probability):
        predictor = Predictor.open(model, smoothing=method)
        why = predictor.explain("Thank you very ", "much")
        rows = panel_rows(why, 78, 9, predictor.quotes(why))
        lines = [row.text.plain for row in rows if row.text]
        assert len(rows) <= 9 and max(map(len, lines)) <= 78
        assert lines[0] == evidence(why, Palette()) and lines[1].startswith("From ")
        assert ("your text" if model == "test" else "everyday text") in lines[2]
        assert "hank you very much" in lines[-1]
        paths.add(tuple(lines[3:-1]))
        assert len(summary_lines(why, 40, predictor.quotes(why))) <= 30
    assert len(paths) == len(METHODS) - 1


def test_an_unknown_word_is_not_credited_with_the_counts_of_all_unknown_words(train):
    predictor = train("a b c\na b d\na b", tokenized=True, min_count=2).using(alone=True)
    assert "never seen" in sentence(predictor, "a b ", "zebra")
