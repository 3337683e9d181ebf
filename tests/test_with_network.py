"""The network as a source, through the Python interface. Its weights are random."""

import numpy as np
import pytest

from lm.neural.stage import adapted_weight
from predictor_app import Predictor
from predictor_app.views.explanation import explanation_lines
from tests.views.test_formulas import check

TEXT = (
    "Thank you very much for the budget. " * 6 + "We buy tea. Ask Priya Raman about the time. " * 3
)
DOCUMENT = "We know that it was not for the people. Zorblat said it was time for the "


@pytest.fixture
def mixed(train, tiny_network):
    train(TEXT)
    return Predictor.open(neural=True)


def network_of(explanation):
    return next(source for source in explanation.sources if source.name == "network")


def test_its_part_adds_up_with_the_rest(mixed):
    for offer in mixed.suggest(DOCUMENT):
        explanation = mixed.explain(DOCUMENT, offer.word)
        network = network_of(explanation)
        assert explanation.probability == pytest.approx(offer.probability)
        assert sum(source.weight for source in explanation.sources) == pytest.approx(1)
        assert network.contribution == pytest.approx(network.weight * network.probability)
        assert sum(level.contribution for level in network.levels) == pytest.approx(
            network.probability
        )
    assert "network" in check(mixed, [(DOCUMENT, "time"), ("", "We"), (DOCUMENT, "Zorblat")])


def test_words_with_one_first_token_share_it_as_the_counts_do(mixed):
    def ratio(word):
        counts = Predictor.open(neural=False).explain("We buy ", word).probability
        return network_of(mixed.explain("We buy ", word)).probability / counts

    assert ratio("Raman") == pytest.approx(ratio("us"), rel=1e-4) != ratio("time")
    raman, ask = (mixed.explain("We buy ", word) for word in ("Raman", "us"))
    assert network_of(raman).levels[0].context == network_of(ask).levels[0].context == ("␣",)
    text = "\n".join(line.plain for line in explanation_lines(raman, 100))
    assert "The network gives the token “␣”" in text and "The counts share that among" in text


def test_a_result_does_not_depend_on_what_was_asked_before(mixed):
    for end in range(len(DOCUMENT)):
        mixed.suggest(DOCUMENT[:end])
    mixed.suggest(DOCUMENT.replace("not", "so"))
    assert mixed.suggest(DOCUMENT) == Predictor.open(neural=True).suggest(DOCUMENT)


def test_a_word_takes_one_pass(mixed):
    transformer = mixed.require_network().load().transformer
    mixed.suggest("")
    before = transformer.passes
    for end in range(len(DOCUMENT)):
        mixed.suggest(DOCUMENT[:end])
    assert 0 < transformer.passes - before <= len(DOCUMENT.split()) + 1


def test_switched_off_it_changes_nothing(train, tiny_network):
    train(TEXT)
    with_it = Predictor.open().suggest(DOCUMENT)
    tiny_network.switch(False)
    switched_off = Predictor.open().suggest(DOCUMENT)
    tiny_network.remove()
    assert with_it != switched_off == Predictor.open().suggest(DOCUMENT)


def test_the_users_words_hold(mixed):
    assert mixed.suggest("Ask Priya ")[0].word == "Raman"
    assert mixed.suggest(f"{DOCUMENT}Zor")[0].word == "Zorblat"
    mixed.forgotten.add("raman")
    assert "Raman" not in [offer.word for offer in mixed.suggest("Ask Priya ", 100)]


def test_it_offers_no_word_that_the_counts_would_not(mixed):
    """So redaction and the profanity filter hold: the network has "dog" and "mat" as tokens."""
    words = [
        {offer.word for offer in predictor.suggest("We buy ", 1000)}
        for predictor in (mixed, Predictor.open(neural=False))
    ]
    assert words[0] == words[1] and not words[0] & {"dog", "mat"}


def test_a_network_that_predicts_badly_loses_its_weight(mixed):
    at_first = network_of(mixed.explain("We ", "buy")).weight
    assert network_of(mixed.explain(TEXT + "We ", "buy")).weight < at_first / 2


def test_the_weight_is_the_likeliest_one():
    ratios = np.random.default_rng(1).lognormal(0, 2, 500)
    grid = np.linspace(0.01, 0.99, 99)
    best = grid[np.log(np.outer(grid, ratios) + 1 - grid[:, None]).sum(axis=1).argmax()]
    assert adapted_weight(ratios, 0.9, 0.001) == pytest.approx(best, abs=0.02)
    assert adapted_weight([], 0.9, 2) == pytest.approx(0.9)


def test_the_phrase_goes_on_where_only_the_network_is_sure(train, tiny_network, monkeypatch):
    train("We know people. The time was known. It is very good. Thank you.")
    predictor = Predictor.open(neural=True)
    network = predictor.require_network().load()
    wanted = network.encode("We have the government budget for Monday")

    def recite(ids, lengths):
        rows = np.full((len(lengths), network.transformer.tokens), 1e-5, "f4")
        rows[range(len(lengths)), [wanted[min(n, len(wanted) - 1)] for n in lengths]] = 1
        return list(rows / rows.sum(axis=1, keepdims=True))

    monkeypatch.setattr(network.transformer, "predict", recite)
    offer = predictor.suggest("We have the gov")[0]
    assert predictor.phrases.following("We have the gov", offer) == ["budget", "for", "Monday"]
    assert Predictor.open(neural=False).phrases.following("We have the gov", offer) == []
