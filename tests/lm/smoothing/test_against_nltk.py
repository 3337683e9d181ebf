"""nltk.lm counts <s> as a unigram and has no even share below its unigrams; see docs/methods.md."""

import pytest
from nltk import lm as nltk_lm
from nltk.util import everygrams

from lm.counts.ngrams import Ngrams
from lm.model.ngram_model import Model
from lm.smoothing.method import Parameters
from tests.lm.reference import as_text, random_corpus

SENTENCES = random_corpus(7, sentences=120, words=12)
NGRAMS = Ngrams.train([as_text(SENTENCES)], 3, tokenized=True)
WORDS = NGRAMS.vocabulary.tokens.unpack()[2:]
CONTEXTS = [tuple(sentence[:2]) for sentence in SENTENCES if len(sentence) > 1][:8]


def fitted(peer):
    """Given the n-grams that we count."""
    padded = [["<s>", *sentence, "</s>"] for sentence in SENTENCES]
    peer.fit([[g for g in everygrams(s, 1, 3) if g != ("<s>",)] for s in padded], WORDS)
    return peer


def ours(method, context, word, **parameters):
    *ids, last = NGRAMS.vocabulary.ids([*context, word]).tolist()
    return Model(NGRAMS.table, method, 3, Parameters(**parameters)).path(ids).probability(last)


@pytest.mark.parametrize(
    ("method", "parameters", "peer"),
    [
        ("mle", {}, nltk_lm.MLE(3)),
        ("laplace", {}, nltk_lm.Laplace(3)),
        ("laplace", {"add_k": 0.1}, nltk_lm.Lidstone(0.1, 3)),
        ("stupid-backoff", {}, nltk_lm.StupidBackoff(order=3)),
    ],
)
def test_whole_methods_agree(method, parameters, peer):
    fitted(peer)
    for context in CONTEXTS:
        expected = [peer.score(word, context) for word in WORDS]
        assert [ours(method, context, w, **parameters) for w in WORDS] == pytest.approx(expected)


@pytest.mark.parametrize(
    ("method", "parameters", "peer"),
    [
        ("witten-bell", {}, nltk_lm.WittenBellInterpolated(3)),
        ("absolute", {"discount": 0.75}, nltk_lm.AbsoluteDiscountingInterpolated(3, 0.75)),
        ("kneser-ney", {"discount": 0.75}, nltk_lm.KneserNeyInterpolated(3, 0.75)),
    ],
)
def test_interpolated_methods_agree_given_the_same_unigrams(method, parameters, peer, monkeypatch):
    fitted(peer)
    monkeypatch.setattr(
        peer.estimator, "unigram_score", lambda w: ours(method, (), w, **parameters)
    )
    for context in CONTEXTS:
        expected = [peer.score(word, context) for word in WORDS]
        assert [ours(method, context, w, **parameters) for w in WORDS] == pytest.approx(expected)
