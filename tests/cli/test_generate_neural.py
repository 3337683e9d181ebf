import re

import pytest

from lm.errors import PredictorError
from lm.neural.network import Network
from predictor_app import Predictor

TEXT = """The cat sat on the mat. The dog ran to the river, and the cat slept in the sun.
We met Mr. Brown by the river. Write to anna@example.com about the dog. Did the bird fly home?
"""
RUSSIAN = "Мы видели кошку у реки. Кошка спала на солнце. Мы шли домой, и собака шла у реки.\n"


@pytest.fixture
def predictor(train, tiny_network):
    train(TEXT)
    return Predictor.open()


def texts(predictor, *arguments, **options):
    return [sentence.text for sentence in predictor.generate(*arguments, seed=3, **options)]


@pytest.mark.parametrize("options", [{}, {"all_sources": True}], ids=["plain", "all sources"])
def test_the_setting_changes_nothing_without_the_flag(predictor, options):
    assert predictor.uses_network
    assert texts(predictor, **options) == texts(Predictor.open(neural=False), **options)


def test_the_seed_repeats_whatever_the_setting(predictor, tiny_network, run):
    drawn = texts(predictor, "The", 3, neural=True)
    assert drawn != texts(predictor, "The", 3, all_sources=True, temperature=0.7, top_k=20)
    tiny_network.switch(False)
    assert run("generate", "The", "-n", 3, "--seed", 3, "--neural").out.splitlines() == drawn


def test_sentences_end_once_and_keep_to_the_filters(predictor):
    assert "river" in " ".join(texts(predictor, "", 15, neural=True))
    predictor.forgotten.add("river")
    for text in texts(predictor, "", 15, neural=True):
        assert re.fullmatch(r"[A-Z][^.?!<@]*[.?!]", text.replace("Mr.", "Mr")), text
        assert "river" not in text.lower()


def test_the_network_reads_the_prompt_as_typed(predictor, monkeypatch):
    read, window = [], Network.window
    monkeypatch.setattr(Network, "window", lambda *given: read.append(given[1]) or window(*given))
    prompt = "It rained. Then NASA met Zorblax"
    assert texts(predictor, prompt, 1, neural=True)[0].startswith(prompt)
    assert read[0] == f"{prompt} "


def test_an_abbreviation_ends_no_sentence(predictor):
    drawn = texts(predictor, "We met Mr", 10, neural=True, allow_copies=True)
    assert any(text.startswith("We met Mr. ") for text in drawn)
    assert "We met Mr." not in drawn


def test_russian_keeps_to_its_script_and_to_seen_pairs(train, tiny_network):
    train(TEXT + RUSSIAN * 2)
    for text in texts(Predictor.open(), "Мы", 5, neural=True):
        assert re.fullmatch("Мы (видели|шли)[^a-zA-Z]+", text)


@pytest.mark.parametrize("flag", ["--exact", "--alone"])
def test_conflicts_are_refused(predictor, run, flag):
    ran = run("generate", "--neural", flag)
    assert ran.code and f"--neural does not go with {flag}" in ran.err


def test_a_missing_or_damaged_network_is_an_error(predictor, tiny_network):
    tiny_network.paths(tiny_network.required().generation)[0].write_bytes(b"")
    with pytest.raises(PredictorError, match="its files have changed"):
        predictor.generate("The", neural=True)
    tiny_network.remove()
    with pytest.raises(PredictorError, match="predictor neural install"):
        predictor.generate(neural=True)
