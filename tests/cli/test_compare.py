import json
import math

import pytest

from lm.smoothing import METHODS

FOXES = "red fox runs\nred fox sleeps\nred hen runs\nfox runs\n"
MLE = "--smoothing", "mle", "--order", "2"


@pytest.fixture
def ask(train, run):
    train(FOXES * 3, tokenized=True)

    def ask(*arguments):
        ran = run(*arguments, "--json")
        assert ran.code == 0, ran.err
        return json.loads(ran.out, parse_constant=pytest.fail)

    return ask


@pytest.fixture
def file(tmp_path):
    (tmp_path / "held.txt").write_text("red hen sleeps\nfox runs\n")
    return tmp_path / "held.txt"


def test_a_sentence_is_a_product_of_fractions_up_to_its_end(train, run):
    train("a b\na b c\na c\nb\n", tokenized=True)
    shown = run("compare", "-s", "a b", *MLE).out
    assert (
        "P = P(a | <s>) × P(b | a) × P(</s> | b)\n  = 3/4 × 2/3 × 2/3\n  = 1/3 = 0.333\n" in shown
    )
    assert "log₁₀ P = −0.477   ln P = −1.099   log₂ P = −1.585" in shown
    assert "Perplexity = P^(−1/3) = 1.44" in shown
    added = run("compare", "-s", "c a", "--smoothing", "laplace", "--order", 2, "--add-k", 0.1).out
    assert "= 0.1/4.5 × 0.1/2.5 × 0.1/3.5\n  = 1/39375 = " in added


@pytest.mark.parametrize("method", [name for name in METHODS if METHODS[name].is_probability])
def test_sentences_have_the_perplexity_that_evaluate_gives(ask, file, method):
    figures = ask("compare", "-s", file.read_text(), "--smoothing", method)
    expected = ask("evaluate", file, "--smoothing", method)["perplexity"]
    assert figures["perplexity"] == pytest.approx(expected)
    assert [one["token"] for one in figures["tokens"]] == file.read_text().split()
    factors = [factor for one in figures["sentences"] for factor in one["factors"]]
    assert [factor["token"] for factor in factors].count("</s>") == 2
    assert figures["probability"] == pytest.approx(math.prod(f["probability"] for f in factors))


def test_without_sentence_marks_there_is_no_start_or_end(run, tmp_path):
    (file := tmp_path / "foxes.txt").write_text(FOXES)
    run("train", file, "--tokenized", "--no-sentence-marks")
    shown = run("compare", "-s", "red fox", *MLE).out
    assert "P = P(red) × P(fox | red)\n  = 3/11 × 2/3\n  = 2/11 = 0.182\n" in shown
    assert run("compare", "-s", "red").out.count("\n  = ") == 1


def test_a_zero_is_named(ask, run):
    shown = run("compare", "-s", "hen fox runs", *MLE).out
    assert "= 0/12 × 0/3 × 6/9 × 9/9\n  = 0\n" in shown
    assert "product 0: P(hen | <s>), P(fox | hen)." in shown
    assert "Perplexity = P^(−1/4) = ∞" in shown


def test_a_product_too_small_for_a_float_keeps_its_digits(ask, run):
    arguments = "compare", "-s", "hen " * 400, "--smoothing", "laplace", "--order", "2"
    assert ask(*arguments)["log10"] == pytest.approx(-400 - math.log10(19))  # 1/19 × (1/10)^400
    shown = run(*arguments).out
    assert "= 5.26×10⁻⁴⁰²" in shown
    assert max(map(len, shown.splitlines())) <= 80


def test_scores_have_no_perplexity(ask, run):
    assert ask("compare", "-s", "red fox", "--smoothing", "stupid-backoff")["perplexity"] is None
    assert "no perplexity" in run("compare", "--smoothing", "stupid-backoff").err


@pytest.mark.parametrize(
    ("method", "parameter"),
    [
        ("katz", []),
        ("laplace", ["--add-k", "0.1"]),
        ("kneser-ney", ["--discount", "0.2"]),
        ("interpolation", ["--weights", "0.5,0.3"]),
    ],
)
def test_every_mode_honours_the_method_options(ask, file, method, parameter):
    common = "--order", "2", *parameter
    chosen = *common, "--smoothing", method
    evaluation = ask("evaluate", file, *chosen)
    offers = ask("suggest", "red fox ", "--alone", *chosen)["suggestions"]
    ((name, tokens),) = ask("compare", "red fox ", *chosen, "-k", 50)["suggestions"].items()
    shares = {token["word"]: token["probability"] for token in tokens}
    assert name == method and "</s>" in shares
    assert [shares[one["word"]] for one in offers] == pytest.approx(
        [one["probability"] for one in offers]
    )
    assert ask("compare", "red fox ", *common, "-k", 50)["suggestions"][method] == tokens
    assert ask("compare", "-f", file, *chosen)["results"][method]["2"] == evaluation
    assert ask("compare", "-f", file, *common)["results"][method]["2"] == evaluation
    sentence = ask("compare", "-s", file.read_text(), *chosen)
    assert sentence["perplexity"] == pytest.approx(evaluation["perplexity"])
    held_out = ask("compare", *chosen)["results"]
    assert {name: [*orders] for name, orders in held_out.items()} == {method: ["1", "2"]}
    assert (held_out[method] == ask("compare", "--order", 2)["results"][method]) == (not parameter)


@pytest.mark.parametrize("mode", [[], ["red "], ["-s", "red"]])
def test_parameters_that_do_not_fit_are_refused(ask, run, mode):
    assert "--smoothing laplace" in run("compare", *mode, "--smoothing", "katz", "--add-k", 2).err
    weights = "--smoothing", "interpolation", "--weights", "0.5,0.5"
    assert "takes 4 weights" in run("compare", *mode, *weights).err


def test_labels_name_what_answered(train, run):
    train("I am Sam\nSam I am\nI do not like green eggs and ham\n", tokenized=True, order=3)
    product = run("compare", "--sentence", "am Sam", "--smoothing", "mle").out
    assert "P(Sam | am)" in product and "Never seen, so a shorter context answered" in product
    why = " ".join(run("explain", "ham am ", "--alone", "--smoothing", "mle").out.split())
    assert "that context was never seen" in why and "“ham am” was never seen" in why
    assert "N₁/N = 13/17 = 76.5%" in " ".join(run("stats").out.split())


def test_explain_fits_a_screen_unless_it_is_full(run):
    assert len(run("explain", "Thank you very m").out.splitlines()) <= 30
    assert "Step by step" in run("explain", "Thank you very m", "--full").out
