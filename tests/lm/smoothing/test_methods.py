import math

import numpy as np
import pytest

from lm.counts.ngrams import Ngrams
from lm.errors import PredictorError
from lm.model.encoding import encode
from lm.model.ngram_model import Model
from lm.model.perplexity import evaluate
from lm.smoothing import METHODS
from lm.smoothing.good_turing import good_turing
from lm.smoothing.method import Parameters
from tests.lm.reference import as_text, random_corpus

CORPORA = {
    "varied": random_corpus(1, sentences=150, words=30),
    "small": random_corpus(2, sentences=8, words=5),
    "tiny": [["a", "b", "a", "b"]],
    "repetitive": [["a", "b", "c"]] * 9 + [["c", "a"]] * 7,
}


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


def katz_unigram(count_of_counts, r):
    words = [f"w{r}x{i}" for r, n in enumerate(count_of_counts, 1) for i in range(n)]
    text = " ".join(word for word in words for _ in range(int(word[1])))
    ngrams = Ngrams.train([text.partition(" ")[2]], 1, tokenized=True)  # </s> is seen once
    return Model(ngrams.table, "katz").path([]).explain(ngrams.vocabulary.id(f"w{r}x1"), [])[0]


def test_katz_discounts_by_d_and_frees_what_good_turing_does():
    assert good_turing(2, np.array([0, 100, 50, 20])) == pytest.approx(1.2)
    count_of_counts = [200, 50, 20, 10, 6, 4]
    level = katz_unigram(count_of_counts, 2)
    assert level.contribution == pytest.approx((0.6 - 0.12) / (1 - 0.12) * 2 / 454)
    assert level.left_over == pytest.approx(200 / 454)
    assert "r* = 1.2 and the cut-off k = 5, it keeps d = 0.545" in level.remark
    assert katz_unigram(count_of_counts, 6).contribution == pytest.approx(6 / 454)


def test_katz_lowers_the_cut_off_until_every_d_is_usable():
    level = katz_unigram([200, 50, 20, 10, 9, 4], 4)  # r* = 4.5 for r = 4
    assert "above the cut-off k = 3" in level.remark
    assert level.left_over == pytest.approx(200 / 469)
    assert "no usable d" in katz_unigram([2, 50, 20], 2).remark


def test_katz_names_the_count_that_it_adds():
    ngrams = Ngrams.train(["san francisco\n" * 59], 2, tokenized=True)
    san, francisco = ngrams.vocabulary.ids(["san", "francisco"]).tolist()
    level = Model(ngrams.table, "katz").path([san]).explain(francisco, ["san"])[0]
    assert (level.context_count, level.formula) == (59, "59/(59 + 1)")
    assert "Seen 59 times in 59." in level.remark and "1 is added" in level.remark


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


@pytest.mark.parametrize("name", [name for name in METHODS if name != "stupid-backoff"])
def test_a_literal_unk_in_training_still_sums_to_one(name):
    ngrams = Ngrams.train(["a <unk> b\n<unk> a a\n<s> b <unk> </s>"], 3, tokenized=True)
    for context in ([1], [0], [1, 0], [3, 3]):
        assert Model(ngrams.table, name).distribution(context).sum() == pytest.approx(1)


@pytest.mark.parametrize(
    ("method", "parameters", "message"),
    [
        ("katz", {"add_k": 1}, "add_k goes with smoothing=.laplace"),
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
