"""A reader with a calculator gets each line of "Step by step" from the lines above it."""

import json
import re
from collections import Counter
from dataclasses import replace
from itertools import pairwise

import pytest

from lm.smoothing import METHODS
from predictor_app import Predictor
from predictor_app.editing.offers.completion import Completion
from predictor_app.views.explanation import explanation_lines
from tests.views.arithmetic import calculate, with_exponents
from tests.views.test_formulas import ENGLISH, IN_A_DOCUMENT, PLACES, RUSSIAN, SETTINGS

MORE_SETTINGS = [
    {"smoothing": "absolute", "discount": 0},
    {"smoothing": "kneser-ney", "discount": 0},
    {"smoothing": "kneser-ney", "discount": 1},
    {"smoothing": "interpolation", "order": 3, "weights": (0.5, 0.3, 0.2)},
    {"smoothing": "katz", "order": 1},
    {"smoothing": "katz", "vocabulary_size": 100_000},
]
SAM = "I am Sam\nSam I am\nI do not like green eggs and ham\n"
SAM_PLACES = [("", "I"), ("I ", "am"), ("I am ", "Sam"), ("I am ", "I"), ("ham ", "do")]
SAM_PLACES += [("Sam ", "I"), ("Sam I ", "do"), ("do not ", "like"), ("I do ", "ham")]
COUNTED = ("C(", "|{", "Σ")  # formulas that a reader checks in the text, not on a calculator


def near(value):
    return pytest.approx(value, rel=2e-3, abs=1e-12)  # the operands have four digits


def equations(explanation, width):
    """Each printed equation, as the list of its sides."""
    printed, is_derivation = [], False
    for line in explanation_lines(explanation, width):
        assert line.cell_len <= width
        is_derivation = line.plain.startswith("Step by step") or (is_derivation and line.plain)
        end = min((span.start for span in line.spans), default=None)  # notes and headings
        if is_derivation and (text := with_exponents(line.plain[:end]).rstrip()):
            if text.startswith("   "):
                printed[-1] += " " + text.strip()
            else:
                printed.append(text.strip())
    return [equation.split(" = ") for equation in printed]


def substituted(formula, known):
    symbols = "|".join(map(re.escape, sorted(known, key=len, reverse=True)))
    return re.sub(symbols, lambda found: f"({known[found[0]]})", formula)


def check(predictor, places):
    """Returns the symbols whose values were recomputed."""
    recomputed = set()
    for text, word in places:
        explanation = predictor.explain(text, word)
        known, own = {}, replace(explanation, sources=explanation.sources[:1])
        for symbol, *sides, value in equations(own, 80):
            for side in sides:
                if side.startswith(COUNTED) and (side == sides[-1] or side.startswith("Σ")):
                    continue
                worked = calculate(substituted(side, known) if known else side)
                assert worked == near(float(value)), (text, word, symbol, side)
                recomputed.add(symbol)
            known[symbol] = value
        assert float(value) == near(explanation.sources[0].probability), (text, word)
        for level in explanation.sources[0].levels:  # the path's figures are the same ones
            steps = {step.symbol: step.value for step in level.derivation}
            for weight in steps.keys() & {"λ(h)", "α(h)"}:
                assert steps[weight] == near(level.backoff_weight)
    return recomputed


@pytest.mark.parametrize(
    "settings", SETTINGS + MORE_SETTINGS, ids=lambda s: "-".join(map(str, s.values()))
)
def test_each_method(train, settings):
    train({"en.txt": ENGLISH, "ru.txt": RUSSIAN}, language="en,ru")
    places = [*PLACES, *IN_A_DOCUMENT, ("Thank you.", "</s>"), ("Thank ", ","), ("", "<unk>")]
    recomputed = check(Predictor.open(alone=True, **settings), places)
    expected = {
        "absolute": {"D", "λ(h)"},
        "kneser-ney": {"D", "λ(h)", "P_cont(much)"},
        "modified-kneser-ney": {"Y", "D₁", "D₂", "D₃₊", "λ(h)"},
        "katz": {"r*₁", "A", "d₁", "d₂", "β(h)", "S", "α(h)"},
        "witten-bell": {"λ(h)"},
    }
    assert recomputed
    if len(settings) == 1:
        assert recomputed >= expected.get(settings["smoothing"], set())


@pytest.mark.parametrize("marks", ["--sentence-marks", "--no-sentence-marks"])
@pytest.mark.parametrize("vocabulary", ["--open-vocabulary", "--closed-vocabulary"])
@pytest.mark.parametrize("text", [SAM, SAM * 59], ids=["once", "repeated"])
def test_a_textbook_corpus(run, tmp_path, text, marks, vocabulary):
    (tmp_path / "sam.txt").write_text(text)
    assert run("train", tmp_path / "sam.txt", "--tokenized", marks, vocabulary).code == 0
    for settings in SETTINGS + MORE_SETTINGS:
        assert check(Predictor.open(alone=True, **settings), SAM_PLACES)


def test_an_imported_model(train, run, tmp_path):
    train(ENGLISH)
    assert run("export", tmp_path / "mail.arpa").code == 0
    assert run("import", tmp_path / "mail.arpa", "--name", "imported").code == 0
    assert "α(h)" in check(Predictor.open("imported", alone=True), PLACES)


def test_the_users_model_is_derived_among_all_sources(train):
    assert check(train(ENGLISH), [("Thank you very ", "much"), ("Purple yaks of ", "the")])


def test_the_counted_figures_are_those_of_the_text(train, run):
    train(SAM, tokenized=True)
    sentences = [["<s>", *line.split(), "</s>"] for line in SAM.splitlines()]
    bigrams = Counter(pair for words in sentences for pair in pairwise(words))
    options = "--alone", "--order", 2, "--smoothing", "kneser-ney", "--json"
    (source,) = json.loads(run("explain", "am ", "--word", "Sam", *options).out)["sources"]
    top, unigram, _ = ({s["symbol"]: s for s in level["derivation"]} for level in source["levels"])
    n = Counter(bigrams.values())
    counted = [top[name]["value"] for name in ("C(h w)", "C(h)", "N₁", "N₂", "T")]
    assert counted == [1, 2, n[1], n[2], 2]
    assert unigram["P_cont(Sam)"]["numbers"] == f"2/{len(bigrams)}"
    assert unigram["C_KN(h w)"]["note"].endswith("“<s>”, “am”.")


def test_a_given_discount_is_named_as_given(train, run):
    train(SAM, tokenized=True)
    out = run(
        "explain", "I ", "--word", "am", "--smoothing", "absolute", "--discount", 0.75, "--full"
    ).out
    assert "D = 0.75  As given." in out and "N₁" not in out


@pytest.mark.parametrize("method", METHODS)
def test_a_sentence_mark_that_is_never_predicted_says_so(train, run, tmp_path, method):
    def explained(word):
        ran = run("explain", "I am ", "--word", word, "--smoothing", method, "--full")
        assert ran.code == 0
        return ran.out

    train(SAM)
    assert "is never predicted" in explained("<s>") and "Backoff" not in explained("<s>")
    assert "(</s> | <s> i am) = " in explained("</s>")
    run("train", tmp_path / "test", "--name", "bare", "--no-sentence-marks")
    assert "trained without sentence marks" in explained("</s>")


def test_the_panel_and_the_hover_do_not_pay_for_a_derivation(train):
    explanation = Completion(train(SAM), "I ", "").explain("am")
    assert not any(level.derivation for level in explanation.sources[0].levels)


def test_a_model_without_marks_or_discount_is_described_as_such(run, tmp_path):
    (tmp_path / "sam.txt").write_text(SAM)
    run("train", tmp_path / "sam.txt", "--tokenized", "--no-sentence-marks")
    out = run("explain", "I ", "--word", "ham", "--smoothing", "absolute", "--discount", 0).out
    assert out.startswith("“ham” after “I”: 0%") and "nothing is spared" in out
