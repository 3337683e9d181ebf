import math
import random

import numpy as np
import pytest

from lm.counts.ngrams import Ngrams
from lm.counts.tables import sentence_depths
from lm.errors import PredictorError
from lm.model.ngram_model import Model
from lm.model.perplexity import encode, evaluate
from lm.model.scoring import score
from lm.smoothing import METHODS
from lm.smoothing.good_turing import good_turing
from lm.smoothing.method import Parameters
from lm.suggest.suggester import Suggester
from tests.engine.reference import Reference, as_text, random_corpus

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
    suggester = Suggester(ngrams, model)
    for context in [sentences[0][:3], sentences[1][:1], ["zz"], []]:
        path = model.path(ngrams.vocabulary.ids(["<s>", *context]).tolist())
        for prefix in ["", "w", "wb", "wbx", "q"]:
            words = [w for w in ngrams.vocabulary.tokens.unpack()[3:] if w.startswith(prefix)]
            probabilities = [path.probability(ngrams.vocabulary.id(word)) for word in words]
            expected = sorted(filter(None, probabilities), reverse=True)[:5]
            offers = suggester.suggest(" ".join([*context, prefix]))
            assert [offer.probability for offer in offers] == pytest.approx(expected)


def probability(ngrams, method, context, word, **parameters):
    *ids, last = ngrams.vocabulary.ids([*context.split(), word]).tolist()
    return Model(ngrams.table, method, None, Parameters(**parameters)).path(ids).probability(last)


@pytest.mark.parametrize(("count", "total", "expected"), [(8, 40, 0.2), (450, 9000, 0.05)])
def test_maximum_likelihood_is_the_relative_frequency(count, total, expected):
    ngrams = Ngrams.train(["the cat\n" * count + "the dog\n" * (total - count)], 2, True)
    assert probability(ngrams, "mle", "the", "cat") == pytest.approx(expected)
    assert probability(ngrams, "mle", "the", "the") == 0


def test_laplace_adds_one_to_each_of_a_thousand_words():
    others = " ".join(f"w{number}" for number in range(995))  # with the, cat, dog, </s> and <unk>
    ngrams = Ngrams.train(["the cat\n" * 3 + "the dog\n" * 97 + others], 2, True)
    assert probability(ngrams, "laplace", "the", "cat") == pytest.approx(4 / 1100)
    assert probability(ngrams, "laplace", "the", "cat", add_k=0.5) == pytest.approx(3.5 / 600)


def test_katz_shows_r_and_r_star_and_stops():
    assert good_turing(2, np.array([0, 100, 50, 20])) == pytest.approx(1.2)
    words = [f"a{n}" for n in range(50)] * 2 + [f"b{n}" for n in range(20)] * 3
    ngrams = Ngrams.train([" ".join(words)], 1, tokenized=True)
    (level,) = Model(ngrams.table, "katz").path([]).explain(ngrams.vocabulary.id("a0"), [])
    assert level.count - level.discount == pytest.approx(1.2)
    assert "r*=1.2" in level.formula
    assert "3 × 20/50" in level.remark


def test_backoff_stops_where_interpolation_uses_every_order():
    ngrams = Ngrams.train([as_text(CORPORA["varied"])], 3, tokenized=True)
    *context, word = ngrams.vocabulary.ids(["<s>", *CORPORA["varied"][0]][:3]).tolist()

    def contributing(method):
        levels = Model(ngrams.table, method).path(context).explain(word, ["x", "y"])
        return [level.order for level in levels if level.contribution]

    assert contributing("katz") == [3]
    assert contributing("interpolation") == [3, 2, 1, 0]


def test_kneser_ney_ranks_francisco_below_a_rarer_word_that_follows_many():
    text = "san francisco\n" * 20 + "".join(f"{word} glasses\n" for word in "abcdefgh")
    ngrams = Ngrams.train([text], 2, tokenized=True)

    def odds(method):
        return probability(ngrams, method, "new", "francisco") / probability(
            ngrams, method, "new", "glasses"
        )

    assert odds("kneser-ney") < 1 < odds("mle")
    assert odds("modified-kneser-ney") < 1 < odds("absolute")
    path = Model(ngrams.table, "kneser-ney").path([0])
    skipped, unigram, _ = path.explain(ngrams.vocabulary.id("glasses"), ["new"])
    assert skipped.status == "skipped"
    assert "Follows 8 different words (seen 8 times)" in unigram.remark


def test_fitted_weights_beat_even_ones_on_new_text():
    train, test = as_text(random_corpus(4, 500, 40)), as_text(random_corpus(5, 200, 40))
    ngrams = Ngrams.train([train], 4, tokenized=True)
    tokens = encode(ngrams, test)
    fitted = Model(ngrams.table, "interpolation")
    even = Model(ngrams.table, "interpolation", None, Parameters(weights=(0.24,) * 4))
    assert evaluate(fitted, tokens).perplexity < 0.9 * evaluate(even, tokens).perplexity
    # The words are drawn independently, so a long context has nothing to add.
    assert fitted.method.lambdas[4] < 0.1 < 0.8 < fitted.method.lambdas[1]


@pytest.mark.parametrize("name", SMOOTHED)
def test_an_unknown_word_is_reported_and_finite(name):
    ngrams = Ngrams.train(["we buy tea"])
    result = evaluate(Model(ngrams.table, name), encode(ngrams, "we buy yaks"))
    assert (result.tokens, result.unknown) == (4, 1)
    assert math.isfinite(result.perplexity)


def test_zeros_and_scores_have_no_finite_perplexity():
    ngrams = Ngrams.train(["we buy tea"])
    tokens = encode(ngrams, "we buy yaks")
    assert evaluate(Model(ngrams.table, "mle"), tokens).perplexity == math.inf
    with pytest.raises(PredictorError, match="no perplexity"):
        evaluate(Model(ngrams.table, "stupid-backoff"), tokens)


@pytest.mark.parametrize("name", [name for name in METHODS if name != "stupid-backoff"])
def test_a_literal_unk_in_training_still_sums_to_one(name):
    ngrams = Ngrams.train(["a <unk> b\n<unk> a a\n<s> b <unk> </s>"], 3, tokenized=True)
    for context in ([1], [0], [1, 0], [3, 3]):
        assert Model(ngrams.table, name).distribution(context).sum() == pytest.approx(1)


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


@pytest.mark.parametrize(
    ("method", "parameters", "message"),
    [
        ("katz", {"add_k": 1}, "goes with --smoothing laplace"),
        ("laplace", {"add_k": 0}, "above 0"),
        ("absolute", {"discount": math.nan}, "at most 1"),
        ("interpolation", {"weights": (0.7, 0.7)}, "sum to at most 1"),
        ("interpolation", {"weights": (0.5,)}, "takes 2 weights"),
        ("good", {}, "no method"),
    ],
)
def test_bad_parameters_are_named(method, parameters, message):
    with pytest.raises(PredictorError, match=message):
        probability(Ngrams.train(["a b"], 2), method, "a", "b", **parameters)
