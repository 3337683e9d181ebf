"""Modified Kneser-Ney against figures that owe nothing to this code: a derivation, and KenLM."""

import math
from fractions import Fraction

import pytest

TEXT = """\
the cat sat on the mat
the cat sat on the log
the cat ran to the dog
the dog sat on the mat
the dog ran to a cat
a cat sat by the door
a dog ran by the log
my cat sat on a log
my dog saw the cat
the fox saw a dog
a fox ran to the door
the cat saw my dog
a cat slept
"""

# N(r) is how many n-grams have the count r. Below the top order, the count of an n-gram is the
# number of different words before it, unless it begins with <s>.
#
#   order   N(1)  N(2)  N(3)  N(4)   Y = N(1) / (N(1) + 2 N(2))
#     1       5     5     4     1    1/3
#     2      24    13     3     1    12/25
#     3      46     8     2     1    23/31
#
# D(r) = r − (r + 1) Y N(r + 1) / N(r). `lmplz` prints the same nine, to six digits.
DISCOUNTS = {
    1: (Fraction(1, 3), Fraction(6, 5), Fraction(8, 3)),
    2: (Fraction(12, 25), Fraction(542, 325), Fraction(59, 25)),
    3: (Fraction(23, 31), Fraction(179, 124), Fraction(47, 31)),
}

# log10 P of each token and of </s>, from `lmplz -o 3 < TEXT > model` and `query model`.
KENLM = {
    "the cat sat on the mat": "-0.39649168 -0.40930393 -0.7054792 -0.3429531 -0.2658131 "
    "-0.5993712 -0.15919644",
    "my fox sat by the yak": "-1.2836903 -1.543355 -1.5873306 -0.6738569 -0.35926086 "
    "-1.7050815 -0.9423433",
    "the cat on a dog ran": "-0.39649168 -0.40930393 -1.5946115 -0.5346801 -1.1951213 "
    "-0.7284753 -1.2207189",
}


@pytest.fixture
def predictor(train):
    return train(TEXT, order=3, tokenized=True).using(smoothing="modified-kneser-ney", alone=True)


def test_each_order_has_its_own_three_discounts(predictor):
    places = {  # n-grams with the counts 1, 2, and 3 or more
        1: ["on", "sat", "the"],
        2: ["cat ran", "the dog", "cat sat"],
        3: ["the cat ran", "the cat sat", "sat on the"],
    }
    for order, ngrams in places.items():
        for ngram, discount in zip(ngrams, DISCOUNTS[order], strict=True):
            context, _, word = ngram.rpartition(" ")
            levels = predictor.explain(f"my {context} ", word).sources[0].levels
            (level,) = (level for level in levels if level.order == order)
            assert level.discount == pytest.approx(float(discount)), ngram


def test_probabilities_equal_those_derived_in_fractions(predictor):
    # The 17 unigram counts sum to 42: five are 1, five are 2 and seven are more. What is taken off
    # them is shared among 18 tokens, which are those 17 and <unk>.
    d1, d2, d3 = DISCOUNTS[1]
    even = (5 * d1 + 5 * d2 + 7 * d3) / 42 / 18
    unigram = {"sat": (2 - d2) / 42 + even, "the": (5 - d3) / 42 + even, "yak": even}

    # After "cat": sat 3, </s> 2, ran 1, saw 1, slept 1.
    d1, d2, d3 = DISCOUNTS[2]
    weight = (3 * d1 + d2 + d3) / 8
    bigram = {word: weight * lower for word, lower in unigram.items()}
    bigram["sat"] += (3 - d3) / 8

    # After "the cat": sat 2, ran 1, saw 1, </s> 1.
    d1, d2, d3 = DISCOUNTS[3]
    weight = (3 * d1 + d2) / 5
    trigram = {word: weight * lower for word, lower in bigram.items()}
    trigram["sat"] += (2 - d2) / 5

    # "mat cat" and "yak" were never seen, so there a shorter context answers alone.
    for context, expected in {"the cat ": trigram, "mat cat ": bigram, "yak ": unigram}.items():
        for word, probability in expected.items():
            found = predictor.explain(context, word).probability
            assert found == pytest.approx(float(probability), rel=1e-9), context + word


@pytest.mark.parametrize("sentence", KENLM)
def test_probabilities_equal_those_of_kenlm(predictor, sentence):
    words, expected = sentence.split(), [float(figure) for figure in KENLM[sentence].split()]
    found = [
        predictor.explain(" ".join([*words[:at], ""]), word).probability
        for at, word in enumerate(words)
    ]
    assert [math.log10(p) for p in found] == pytest.approx(expected[:-1], abs=1e-6)
    perplexity = 10 ** (-sum(expected) / len(expected))
    assert predictor.evaluate(sentence).perplexity == pytest.approx(perplexity, rel=1e-6)
