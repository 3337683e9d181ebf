import json
import math

import pytest

from predictor_app import Predictor

TEXT = "The cat sat on the mat. The dog ran to the river. The cat ran to the house.\n"


@pytest.fixture
def compare(train, tiny_network, run):
    train(TEXT)
    return lambda *arguments: json.loads(run("compare", "--neural", "--json", *arguments).out)


def test_the_figures_are_those_of_explain(compare):
    compared = compare("-s", "The cat ran, Zorblax. The dog")
    words = compared["words"]
    assert [word["word"] for word in words] == ["The", "cat", "ran", "Zorblax", "The", "dog"]
    for at, before in ((2, "The cat "), (5, "The cat ran, Zorblax. The ")):
        word = words[at]
        counts = Predictor.open(neural=False).explain(before, word["word"])
        network = Predictor.open().explain(before, word["word"]).sources[-1]
        assert word["counts"]["probability"] == pytest.approx(counts.probability, rel=1e-4)
        assert word["network"]["probability"] == pytest.approx(network.probability)
        assert word["network"]["bits"] == pytest.approx(-math.log2(network.probability))
    assert words[1]["counts"]["guess"] == "cat" and words[1]["counts"]["is_guessed"]
    assert words[3]["counts"]["bits"] is words[3]["network"]["bits"] is None
    for side in ("counts", "network"):
        assert compared[side]["words"] == 5
        assert compared[side]["bits"] == pytest.approx(sum(w[side]["bits"] or 0 for w in words))


def test_top_words_keep_to_the_letters_and_skip_forgotten_ones(compare, run):
    assert compare("The c")["suggestions"]["counts"][0]["word"] == "cat"
    run("forget", "cat")
    offers = compare("The r", "-k", 2)["suggestions"]
    assert [offer["word"][0] for side in offers.values() for offer in side] == ["r"] * 4
    assert "cat" not in json.dumps(compare("The "))
    assert compare("-s", "The dog")["words"][1]["counts"]["guess"] not in ("cat", "")


def test_with_no_sentence_it_shows_the_examples(compare, run):
    assert len(compare()["examples"]) == 2
    shown = run("compare", "--neural").out
    assert shown.count("Look at") == shown.count("▸ ") == 2


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["-s", "…"], "no words"),
        (["-s", "cat " * 201], "200 words at most"),
        (["--file", "any.txt"], "evaluate --neural"),
        (["--smoothing", "stupid-backoff"], "can't be used"),
    ],
)
def test_refusals(compare, run, arguments, message):
    ran = run("compare", "--neural", *arguments)
    assert ran.code and message in ran.err


def test_without_a_network_it_says_how_to_get_one(train, run):
    train(TEXT)
    assert "predictor neural install" in run("compare", "--neural").err
