import random

import numpy as np
import pytest

from lm.counts.ngrams import Ngrams
from lm.counts.tables import sentence_depths
from lm.formats.arpa import read_arpa, write_arpa
from lm.mixture.engine import Engine
from lm.model.encoding import encode
from lm.model.ngram_model import Model
from lm.model.scoring import score
from lm.smoothing import METHODS
from lm.smoothing.method import Parameters
from lm.suggest.suggester import Suggester
from tests.lm.reference import Reference, as_text, random_corpus

SMOOTHED = [name for name in METHODS if name not in ("mle", "stupid-backoff")]
CORPORA = {
    "varied": random_corpus(1, sentences=150, words=30),
    "small": random_corpus(2, sentences=8, words=5),
    "tiny": [["a", "b", "a", "b"]],
    "repetitive": [["a", "b", "c"]] * 9 + [["c", "a"]] * 7,
}


def contexts(sentences):
    """Seen, unseen, with an unknown word, at the start of a sentence and empty."""
    generator = random.Random(0)
    seen = [["<s>", *sentence][: generator.randint(1, 7)] for sentence in sentences[:5]]
    words = [word for sentence in sentences for word in sentence]
    shuffled = [generator.choices(words, k=5) for _ in range(3)]
    return [*seen, *shuffled, [*seen[0], "<unk>"], ["<unk>", words[0]], ["<s>"], []]


@pytest.mark.parametrize("corpus", CORPORA)
@pytest.mark.parametrize("order", range(1, 7))
@pytest.mark.parametrize("name", METHODS)
def test_every_way_to_a_probability_equals_the_reference(name, order, corpus):
    sentences = CORPORA[corpus]
    ngrams, reference = Ngrams.train([as_text(sentences)], 6, True), Reference(sentences, order)
    halves = tuple(0.5**n for n in range(1, order + 1)) if name == "interpolation" else None
    model = Model(ngrams.table, name, order, Parameters(weights=halves))
    words = ngrams.vocabulary.ids(reference.vocabulary).tolist()
    for context in contexts(sentences):
        expected = list(reference.distribution(name, context).values())
        ids = ngrams.vocabulary.ids(context).tolist()
        path, distribution = model.path(ids), model.distribution(ids)
        assert distribution[words] == pytest.approx(expected, rel=1e-9, abs=1e-14)
        assert [path.probability(word) for word in words] == pytest.approx(expected, rel=1e-9)
        explained = [sum(x.contribution for x in path.explain(word, context)) for word in words]
        assert explained == pytest.approx(expected, rel=1e-9)
        stream = np.array([[*ids, word] for word in words]).ravel()
        scores = score(model, stream, np.tile(np.arange(len(ids) + 1), len(words)))
        assert scores.probabilities[len(ids) :: len(ids) + 1] == pytest.approx(expected, rel=1e-9)
        if name != "stupid-backoff":
            assert distribution.sum() == pytest.approx(1)
        if name in SMOOTHED:
            assert min(expected) > 0


@pytest.mark.parametrize("name", METHODS)
@pytest.mark.parametrize("order", [1, 2, 4])
def test_top_k_equals_brute_force(name, order):
    sentences = random_corpus(3, sentences=200, words=60)
    ngrams = Ngrams.train([as_text(sentences)], 4, tokenized=True)
    model = Model(ngrams.table, name, order)
    suggester = Suggester(Engine(ngrams, model))
    for context in [sentences[0][:3], sentences[1][:1], ["zz"], []]:
        path = model.path(ngrams.vocabulary.ids(["<s>", *context]).tolist())
        for prefix in ["", "w", "wb", "wbx", "q"]:
            words = [w for w in ngrams.vocabulary.tokens.unpack()[3:] if w.startswith(prefix)]
            probabilities = [path.probability(ngrams.vocabulary.id(word)) for word in words]
            expected = sorted(filter(None, probabilities), reverse=True)[:5]
            offers = suggester.suggest(" ".join([*context, prefix]))
            assert [offer.probability for offer in offers] == pytest.approx(expected)


def test_scoring_a_text_equals_asking_word_by_word(monkeypatch):
    monkeypatch.setattr("lm.model.scoring.PART_TOKENS", 16)
    ngrams = Ngrams.train([as_text(CORPORA["varied"])], 4, tokenized=True)
    tokens = encode(ngrams, as_text(random_corpus(9, 20, 40)))
    depths = sentence_depths(tokens)
    for name in METHODS:
        model = Model(ngrams.table, name)
        asked = [
            model.path(tokens[at - depth : at].tolist()).probability(int(tokens[at]))
            for at, depth in enumerate(depths.tolist())
        ]
        assert score(model, tokens, depths).probabilities == pytest.approx(asked)


@pytest.mark.parametrize("seed", range(40))
def test_the_fast_forms_equal_the_fold_on_random_models(seed):
    chance = random.Random(seed)
    order, name = chance.randint(1, 5), chance.choice([*METHODS, "imported"])
    sentences = random_corpus(seed, chance.randint(1, 40), chance.randint(2, 25))
    ngrams = Ngrams.train([as_text(sentences)], order, tokenized=True)
    if name == "imported":
        exported = "".join(write_arpa(Model(ngrams.table, "katz"), ngrams.vocabulary))
        ngrams, name = read_arpa(exported.splitlines()), None
    model, words = Model(ngrams.table, name), range(len(ngrams.vocabulary))
    for context in contexts(sentences):
        ids = ngrams.vocabulary.ids(context).tolist()
        plain = [model.path(ids).probability(word) for word in words]
        assert model.distribution(ids) == pytest.approx(plain, rel=1e-9, abs=1e-14)
        stream = np.array([[*ids, word] for word in words]).ravel()
        scores = score(model, stream, np.tile(np.arange(len(ids) + 1), len(words)))
        assert scores.probabilities[len(ids) :: len(ids) + 1] == pytest.approx(plain, rel=1e-9)
