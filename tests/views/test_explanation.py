import random
import re
from dataclasses import replace

import pytest

from lm.smoothing import METHODS
from predictor_app.library.quotes import Quote
from predictor_app.predictor import Predictor
from predictor_app.views.explanation import explanation_lines
from predictor_app.views.panel import panel_rows
from predictor_app.views.shares import amount, shares
from predictor_app.views.terms import TERMS
from tests.views.arithmetic import Interval, figure, with_exponents

TEXT = "Thank you very much. Thank you very much. We thank you. It is very good. 日本語 is too."


@pytest.fixture
def predictor(train):
    return train(TEXT)


def plain(lines):
    return "\n".join(line.plain for line in lines)


def test_each_share_is_rounded_by_itself():
    thirds = shares([1 / 3] * 3)
    assert (thirds.parts, thirds.total) == (["33.3%"] * 3, "100.0%")
    chance = random.Random(1)
    for _ in range(500):
        scale = 10 ** -chance.uniform(1, 12)
        values = [chance.choice([0, 1e-4, 1]) * chance.random() * scale for _ in range(8)]
        figures = shares(values, chance.random() < 0.5)
        for shown, value in zip(
            [*figures.parts, figures.total], [*values, sum(values)], strict=True
        ):
            assert figure(with_exponents(shown)).meets(Interval(value, value))


@pytest.mark.parametrize(
    ("value", "shown"), [(1, "100.0%"), (0.702, "70.2%"), (0.09999, "10.0%"), (1.5e-9, "1.50×10⁻⁹")]
)
def test_an_amount_has_three_figures(value, shown):
    assert amount(value) == shown


@pytest.mark.parametrize("method", METHODS)
def test_lines_fit_their_width(predictor, method):
    predictor = predictor.using(smoothing=method)
    for text, word in (("Thank you very ", "much"), ("日本語 日本語 日本語 ", "is"), ("", "yak")):
        explanation = predictor.explain(text, word)
        quotes = predictor.quotes(explanation)
        for width in (28, 40, 58, 80, 200):
            lines = explanation_lines(explanation, width, quotes)
            lines += [row.text for row in panel_rows(explanation, width, 18, quotes)]
            if width >= 58:
                lines += [row.text for row in panel_rows(explanation, width, 9, quotes)]
            assert max(line.cell_len for line in lines) <= width


def test_the_full_form_has_every_source_and_the_quotations(predictor):
    explanation = predictor.explain("Thank you very ", "much")
    text = plain(explanation_lines(explanation, 100, predictor.quotes(explanation)))
    for source in explanation.sources:  # one that gives nothing has only its line in the table
        assert (f"Backoff path in {source.name}" in text) == bool(source.contribution)
        assert f"\n{source.name}  " in text
    assert all(level.formula in text for level in explanation.sources[0].levels)
    assert "test/text.txt:1 “Thank you very much.”" in text


def test_a_small_panel_keeps_the_path_in_view(predictor):
    explanation = predictor.explain("Thank you very ", "much")
    rows = panel_rows(explanation, 40, 19)[:19]
    text = plain(row.text for row in rows)
    assert "0 ‹even share›" in text
    shown = " ".join(row.text.plain for row in rows if row.term == "share")
    assert sum(map(int, re.findall(r"(?<![<\d])(\d+)%", shown))) == pytest.approx(100, abs=2)


def test_the_heading_names_a_method_alone_only_for_its_own_figure(predictor):
    def heading(alone):
        explanation = predictor.using(smoothing="mle", alone=alone).explain("Thank ", "you")
        return explanation_lines(explanation, 100)[0].plain

    assert heading(alone=True).endswith("100.0%  (maximum likelihood)")
    assert heading(alone=False).endswith("(all sources mixed)")


def test_the_start_of_a_sentence_gets_no_even_share(predictor):
    text = plain(explanation_lines(predictor.using(alone=True).explain("Thank ", "<s>"), 80))
    assert "never predicted" in text and not re.search(r"\b1/\d", text)


@pytest.mark.parametrize(("language", "name"), [("en", "English"), ("ru", "Russian")])
def test_every_source_and_row_has_help(train, language, name):
    text, word = ("We very ", "much") if language == "en" else ("Мы очень ", "все")
    explanation = train(TEXT + text + word, language=language).explain(text, word)
    rows = [*panel_rows(explanation, 60, 50), *panel_rows(explanation, 78, 9)]
    terms = {part.term for row in rows for part in (row, *row.parts.values()) if part.term}
    terms |= {source.name for source in explanation.sources}
    assert terms - set(TERMS) == {f"{name} at large"}


def test_skipped_contexts_scores_and_unknown_words_are_named(predictor):
    def lines(predictor, word):
        return plain(explanation_lines(predictor.explain("Purple very ", word), 80))

    assert "skipped" in lines(predictor, "much")
    assert "Unknown word" in lines(predictor, "yak")
    scores = lines(predictor.using(smoothing="stupid-backoff"), "much")
    assert "score" in scores and "%" not in scores


def test_the_users_text_is_neither_markup_nor_an_escape(predictor):
    explanation = replace(predictor.explain("Thank ", "you"), word="[/]\x1b", context=("\x1b",))
    text = plain(explanation_lines(explanation, 80, [Quote("a/\x1b[2J", 1, "\x1b", "[b]", "\n")]))
    assert "[/]␛" in text and "\x1b" not in text


def test_the_samples_are_not_called_the_users_text():
    explanation = Predictor.open().explain("Thank you very ", "much")
    text = plain(explanation_lines(explanation, 80))
    assert "Backoff path in everyday text" in text and "your text" not in text.lower()
    assert explanation.from_samples


def test_tiny_figures_are_not_written_as_a_program_would(predictor):
    sparing = Predictor.open(smoothing="absolute", discount=0.00002, alone=True)
    text = plain(explanation_lines(sparing.explain("Thank you very ", "we"), 80))
    assert "×10⁻" in text and not re.search(r"\de-\d", text)
