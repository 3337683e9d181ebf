import math
import random
from collections import Counter

import numpy as np
import pytest

from lm.counts.conventions import Conventions
from lm.counts.ngrams import Ngrams
from lm.counts.tables import is_scored, sentence_depths
from lm.errors import PredictorError
from lm.model.encoding import encode
from lm.model.ngram_model import Model
from lm.model.perplexity import evaluate
from lm.model.scoring import score
from lm.smoothing import METHODS
from lm.smoothing.method import Parameters
from lm.text.vocabulary import END, START, UNKNOWN

TEXTBOOK = Conventions(closed_vocabulary=True, sentence_marks=False)
ALL = [
    TEXTBOOK,
    Conventions(closed_vocabulary=True),
    Conventions(sentence_marks=False),
    Conventions(min_count=3),
    Conventions(sentence_marks=False, max_vocabulary=3),
]


def random_text(seed):
    draw = random.Random(seed)
    lines = [draw.choices("abcdef", [9, 6, 4, 2, 1, 1], k=draw.randint(1, 6)) for _ in range(12)]
    return "\n".join(map(" ".join, [*lines, ["only", "first", "a"]]))


def train(text, conventions, order=3):
    return Ngrams.train([text], order, tokenized=True, conventions=conventions)


@pytest.mark.parametrize("seed", range(5))
def test_without_marks_the_counts_are_those_of_the_ngrams_inside_lines(seed):
    text = random_text(seed)
    ngrams = train(text, TEXTBOOK, 4)
    lines, counts = [ngrams.ids(line.split()).tolist() for line in text.split("\n")], ngrams.counts
    seen = Counter(
        tuple(line[at : at + n])
        for line in lines
        for n in range(1, 5)
        for at in range(len(line) - n + 1)
    )
    for n in range(1, 5):
        rows = np.flatnonzero(counts.raw[n][:])
        listed = list(map(tuple, counts.trie.ngrams(n, rows).tolist()))
        expected = {ngram: count for ngram, count in seen.items() if len(ngram) == n}
        assert dict(zip(listed, counts.raw[n][rows], strict=True)) == expected
        assert counts.raw_count_of_counts[n, 1] == list(expected.values()).count(1)
        if n < 4:
            before = [sum(longer[1:] == ngram for longer in seen) for ngram in listed]
            assert counts.continuations[n][rows].tolist() == before


@pytest.mark.parametrize("conventions", ALL)
@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("text", [random_text(1), "a\nb\na\na"])
def test_every_method_sums_to_one_and_scores_as_it_explains(text, method, conventions):
    ngrams = train(text, conventions)
    model = Model(ngrams.table, method)
    tokens = encode(ngrams, f"{text}\nb b a b")
    depths = sentence_depths(tokens)
    scores = score(model, tokens, depths).probabilities
    for at in np.flatnonzero(is_scored(tokens, conventions)):
        context = tokens[at - depths[at] : at].tolist()
        distribution = model.distribution(context)
        assert scores[at] == pytest.approx(distribution[tokens[at]])
        assert scores[at] == pytest.approx(model.path(context).probability(int(tokens[at])))
        assert distribution.min() > -1e-12
        assert distribution.sum() == pytest.approx(1) or not model.method.is_probability
        assert conventions.sentence_marks or distribution[END] == 0
        assert not conventions.closed_vocabulary or distribution[UNKNOWN] == 0


def test_without_marks_a_first_word_is_a_unigram_and_no_end_is_scored():
    ngrams = train("a b a c", TEXTBOOK, 2)
    result = evaluate(Model(ngrams.table, "laplace"), encode(ngrams, "a b"))
    assert result.tokens == 2
    assert result.perplexity == pytest.approx(1 / math.sqrt(3 / 7 * 2 / 5))


def test_a_closed_vocabulary_names_the_words_that_it_lacks():
    with pytest.raises(PredictorError, match=r"lacks 'кот', 'x'\."):
        encode(train("a b", TEXTBOOK), "a кот x кот")
    with pytest.raises(PredictorError, match="has the token <unk>"):
        train("a <unk>", TEXTBOOK)


@pytest.mark.parametrize("conventions", [Conventions(min_count=2), Conventions(max_vocabulary=2)])
def test_rare_words_count_as_if_the_text_had_unk(conventions):
    limited = train("b a x b\ny a b z", conventions).arrays()
    by_hand = train("b a <unk> b\n<unk> a b <unk>", Conventions()).arrays()
    assert limited.keys() - by_hand.keys() == {"counts.conventions"}
    assert all(np.array_equal(limited[name], array) for name, array in by_hand.items())


@pytest.mark.parametrize("conventions", ALL)
def test_conventions_are_stored(conventions):
    stored = train(random_text(0), conventions).arrays()
    assert Ngrams.from_arrays(stored).table.conventions == conventions


@pytest.mark.parametrize("method", [name for name in METHODS if METHODS[name].is_probability])
def test_a_given_vocabulary_size_leaves_each_unseen_word_the_share_of_unk(method):
    ngrams = train(random_text(2), Conventions())
    model = Model(ngrams.table, method, parameters=Parameters(vocabulary_size=50))
    distribution = model.distribution([START, ngrams.vocabulary.id("a")])
    unlisted = 50 - (len(ngrams.vocabulary) - 1)
    assert distribution.sum() + unlisted * distribution[UNKNOWN] == pytest.approx(1)


def test_a_discount_of_zero_is_maximum_likelihood():
    ngrams = train(random_text(3), Conventions())
    model, context = Model(ngrams.table, "absolute", parameters=Parameters(discount=0)), [START]
    expected = Model(ngrams.table, "mle").distribution(context)
    assert model.distribution(context) == pytest.approx(expected)
