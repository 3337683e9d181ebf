"""One opened model serves many documents, each at the cost of its own text alone."""

import gc
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import pytest

from lm.mixture import window
from lm.mixture.interpolation import Mixture
from predictor_app.library.manifest import SAMPLE_ROOT

TEXTS = [
    (SAMPLE_ROOT.location / name).read_text("utf-8")
    for name in (
        "english/essays.txt",
        "english/journal.txt",
        "english/mail-work.txt",
        "english/notes.txt",
        "russian/mail.txt",
    )
]


def typed_offers(predictor, text):
    return [predictor.suggest(text[:end]) for end in range(300, 360)]


@pytest.mark.parametrize("one_predictor", [True, False])
@pytest.mark.parametrize("texts", [TEXTS, [TEXTS[0][: 900 * n] + TEXTS[0] for n in range(5)]])
def test_documents_in_turn_are_not_read_again(sample, monkeypatch, one_predictor, texts):
    predictors = [sample if one_predictor else sample.using() for _ in texts]
    starts = [len(text) - 5000 for text in texts]
    for predictor, text, start in zip(predictors, texts, starts, strict=True):
        predictor.suggest(text[:start])
    calls, predict = [], Mixture.predict
    monkeypatch.setattr(Mixture, "predict", lambda *args: calls.append(1) or predict(*args))
    for typed in range(1, 21):
        for predictor, text, start in zip(predictors, texts, starts, strict=True):
            predictor.suggest(text[: start + typed])
    assert 0 < len(calls) < 20 * len(texts)  # reading one again takes some two hundred


def test_documents_in_turn_get_the_offers_that_they_get_alone(sample):
    alone = [typed_offers(sample.using(), text) for text in TEXTS]
    in_turn = [[sample.suggest(text[:end]) for text in TEXTS] for end in range(300, 360)]
    assert [list(offers) for offers in zip(*in_turn, strict=True)] == alone


def test_views_may_be_used_on_threads_at_once(sample):
    views = [sample.using(smoothing=name) for name in ("katz", None, None, "witten-bell", None)]
    expected = [typed_offers(view.using(), text) for view, text in zip(views, TEXTS, strict=True)]
    with ThreadPoolExecutor(len(views)) as pool:
        assert list(pool.map(typed_offers, views, TEXTS)) == expected


@pytest.mark.parametrize("change", [{}, {"smoothing": "katz"}, {"order": 2}])
def test_a_further_view_takes_little_memory(sample, change):
    sample.suggest(TEXTS[1][:300] + " ")
    tracemalloc.start()
    try:
        view = sample.using(**change)
        view.suggest(TEXTS[1][:300] + " ")
        gc.collect()
        assert tracemalloc.get_traced_memory()[0] < 3_000_000
    finally:
        tracemalloc.stop()


def test_typing_leaves_nothing_for_the_cycle_collector(sample):
    typed_offers(sample, TEXTS[0])
    gc.collect()
    gc.disable()
    try:
        for end in range(360, 460):
            sample.suggest(TEXTS[0][:end])
        assert gc.collect() == 0
    finally:
        gc.enable()


def test_cutting_the_text_where_it_is_no_longer_needed_keeps_the_window():
    for cursor in range(0, 5 * window.WINDOW, 4999):
        cut = window.needed_from(cursor)
        for word in (0, 1, 100):  # the letters typed are not part of the window
            length = max(0, cursor - word)
            assert cut + window.window_start(length - cut) == window.window_start(length)
