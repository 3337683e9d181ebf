"""The comparison, sentence, chart and model views, as plain text."""

import math
import subprocess
import sys
from dataclasses import replace

import pytest
from rich.cells import cell_len
from rich.console import Console

from lm.model.sentence import Sentence, TokenScore, score_text
from lm.study.statistics import statistics
from lm.suggest.suggester import Offer
from predictor_app.library.manifest import Manifest, Root
from predictor_app.library.models import Entry
from predictor_app.library.sources import SourceTally, TrainingSource
from predictor_app.library.training.run import Summary
from predictor_app.study import compare_on_text
from predictor_app.views.charts import statistics_view
from predictor_app.views.comparison import OffersTable, comparison_view
from predictor_app.views.models import model_view, models_table, summary_view
from predictor_app.views.sentences import SurpriseView, by_surprise, marked_rows
from tests.tui.screens.harness import STORY

HOSTILE = "[/]\x1b[2J"
MANIFEST = Manifest("0", 4, False, 30, 1200, 2, ("en",), roots=(Root(f"/texts/{HOSTILE}"),))


def shown(renderable, width=80):
    console = Console(width=width, color_system=None)
    with console.capture() as capture:
        console.print(renderable)
    text = capture.get()
    assert "\x1b" not in text
    assert max(map(cell_len, text.splitlines())) <= width
    return text


def flowed(renderable):
    return " ".join(shown(renderable).split())


def test_offers_are_all_shown_and_scores_are_not_percentages():
    offers = [Offer(f"considerably{rank}", 0.25) for rank in range(12)]
    text = shown(OffersTable({"mle": [], "katz": offers, "stupid-backoff": [Offer(HOSTILE, 0.4)]}))
    assert all(f"{offer.word} 25.0%" in text for offer in offers)
    assert "[/]␛[2J 0.4" in text
    assert "nothing" in text
    assert "scores, not probabilities" in text


def test_a_comparison_marks_the_best_and_explains_what_is_missing(train):
    comparison = compare_on_text(train(STORY, order=6), "The cat sat on a zebra.")
    results = [result for row in comparison.results.values() for result in row.values()]
    best = min(result.perplexity_without_unknown for result in results)
    text = flowed(comparison_view(comparison))
    fair, unfair = text.split("Perplexity with unknown words")
    assert f"*{best:.1f}" in fair and f"*{math.log2(best):.2f}" in fair and "*" not in unfair
    assert "mle has 1 at order 1" in text
    assert "Stupid backoff is left out" in text
    assert "12.5% are unknown" in text
    assert "…" not in text


def test_surprise_is_given_in_figures_under_the_words():
    scored = (
        TokenScore(0, 1, 1, 0.5, 2),
        TokenScore(2, 5, 2, 1 / 1024, 1),
        TokenScore(5, 6, 3, 0.0, 0),
    )
    sentence = Sentence("A cat.", ("<s>", "a", "cat", "."), scored)
    assert shown(SurpriseView([sentence])).splitlines()[:2] == ["A   cat  .", "1.0 10.0 ∞"]


@pytest.mark.parametrize("width", [12, 31, 80])
def test_wrapping_keeps_each_figure_under_its_word(train, width):
    predictor = train(STORY)
    text = 'The 猫猫 said, "a cat/and/dog/and/bird life," and sat on the mat by the river.'
    (sentence,) = score_text(predictor.stored.ngrams, predictor.model, text)
    rows = marked_rows(sentence, by_surprise, width)
    assert [index for row in rows for index in row.spans] == list(range(len(sentence.scored)))
    for row in rows:
        assert max(row.words.cell_len, row.figures.cell_len) <= width
        for index, (start, end) in row.spans.items():
            token_score = sentence.scored[index]
            assert row.words.plain[start:end] == sentence.text[token_score.start : token_score.end]
            under = row.figures.plain[cell_len(row.words.plain[:start]) :]
            assert under.split(" ")[0] == by_surprise(token_score)[1]


@pytest.mark.parametrize("width", [40, 80, 200])
def test_the_zipf_plot_falls_and_fits(train, width):
    text = shown(statistics_view(statistics(train(STORY).stored.ngrams)), width)
    dots = [[at for at, mark in enumerate(line) if "⠀" < mark <= "⣿"] for line in text.splitlines()]
    starts = [line[0] for line in dots if line]
    assert len(starts) > 3
    assert starts == sorted(starts)
    assert "Francisco" in text


@pytest.mark.parametrize("text", ["Hello", "a b c"])
def test_statistics_of_next_to_nothing(train, text):
    assert "Good-Turing" in shown(statistics_view(statistics(train(text).stored.ngrams)))


def test_models_are_listed_with_their_problems():
    entries = [
        Entry("notes", True, 2_500_000, MANIFEST),
        Entry("lost", False, 10, None, f"Damaged {HOSTILE}.\nRebuild it."),
        Entry("foreign", False, 10, replace(MANIFEST, imported_from="/a.arpa")),
    ]
    text = flowed(models_table(entries))
    assert "* notes 1,200 2 4 en 2.5 MB" in text
    assert "imported" in text
    assert "Rebuild it." in text
    assert "predictor train" in shown(models_table([]))


def test_of_very_many_sources_the_largest_are_listed():
    sources = [TrainingSource(f"/texts/{n}.txt", "/texts", words=n) for n in range(1, 20_001)]
    text = shown(model_view(Entry("notes", True, 10, MANIFEST), sources))
    assert "20,000  /texts/20000.txt" in text
    assert "and 19,800 smaller sources" in text


def test_a_summary_says_what_was_done():
    skipped = [(f"/texts/{HOSTILE}{n}", "empty" if n % 2 else "not text") for n in range(40)]
    tally = SourceTally(added=2, removed=1, unreachable=["/drive/a.txt"], skipped=skipped)
    text = flowed(summary_view(Summary("notes", MANIFEST, tally, True, hidden=3, too_long=1)))
    for part in ["2 added, 1 removed", "/drive/a.txt", "14 more: empty", "Hid 3", "1 over-long"]:
        assert part in text
    assert "nothing changed" in shown(
        summary_view(Summary("notes", MANIFEST, SourceTally(), False))
    )


def test_the_views_load_no_more_than_they_need():
    check = (
        "import sys, predictor_app.views.models\n"
        "assert 'rich.table' not in sys.modules\n"
        "import predictor_app.views.charts, predictor_app.views.comparison\n"
        "assert 'textual' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", check], check=True)
