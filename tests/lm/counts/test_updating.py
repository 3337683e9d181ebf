import random

import numpy as np
import pytest

from lm.corpus.builder import corpus_of
from lm.counts.conventions import Conventions
from lm.counts.ngrams import count_text
from lm.counts.numbered_text import NumberedText
from lm.text.tokenizer import SPACES


def counted(lines, order, conventions, earlier=None):
    corpus = corpus_of(["\n".join(lines)], SPACES)
    text = NumberedText.of(corpus, SPACES, conventions, earlier and earlier[0].vocabulary)
    return count_text(text, order, earlier=earlier), text.tokens


def line(generator):
    words = [f"w{int(generator.paretovariate(0.6))}" for _ in range(generator.randint(1, 7))]
    return generator.choice([" ".join(words), "a b", "a a a", "<unk> a"])


def assert_same(ngrams, expected):
    arrays = ngrams.arrays()
    assert arrays.keys() == expected.arrays().keys()
    for name, values in expected.arrays().items():
        np.testing.assert_array_equal(arrays[name], values, name, strict=True)


@pytest.mark.parametrize("min_count", [1, 2])
@pytest.mark.parametrize("order", [1, 2, 3, 5])
def test_updated_counts_are_those_of_counting_anew(order, min_count, monkeypatch):
    monkeypatch.setattr("lm.counts.updating.MOST_CHANGED", 100)
    generator, conventions = random.Random(order), Conventions(min_count=min_count)
    # The count of "a" crosses 255, where it stops fitting a byte.
    lines = ["a a", *(line(generator) for _ in range(200))]
    model = counted(lines, order, conventions)
    for _ in range(20):
        for _ in range(generator.randint(0, 3)):
            at = generator.choice([0, len(lines), generator.randrange(len(lines))])
            added = [line(generator) for _ in range(generator.choice([0, 1, 10]))]
            lines[at : at + generator.choice([0, 1, 8])] = added
        expected = counted(lines, order, conventions)[0]
        with monkeypatch.context() as patch:
            patch.delattr("lm.counts.ngrams.count_ngrams")
            model = counted(lines, order, conventions, model)
        assert_same(model[0], expected)


def test_counts_past_a_byte_move_with_their_rows(monkeypatch):
    monkeypatch.setattr("lm.counts.updating.MOST_CHANGED", 100)
    generator, conventions = random.Random(0), Conventions()
    steady = [f"w{n} z z" for n in range(300)] + ["w2 w5 w7"] * 300
    model = counted(steady, 4, conventions)
    for _ in range(20):
        lines = steady + [line(generator) for _ in range(10)]
        for repeated in ("b c d", "w2 w5", "w3 w30 y"):
            lines += [repeated] * generator.choice([0, 254, 255, 256])
        expected = counted(lines, 4, conventions)[0]
        with monkeypatch.context() as patch:
            patch.delattr("lm.counts.ngrams.count_ngrams")
            model = counted(lines, 4, conventions, model)
        assert_same(model[0], expected)


@pytest.mark.parametrize(
    ("order", "conventions"), [(2, Conventions()), (3, Conventions(sentence_marks=False))]
)
def test_counts_of_another_kind_are_not_built_on(order, conventions):
    lines = ["a b c d"] * 1000
    earlier, changed = counted(lines, order, conventions), [*lines, "e"]
    expected = counted(changed, 3, Conventions())[0]
    assert_same(counted(changed, 3, Conventions(), earlier)[0], expected)


def test_the_vocabulary_may_outgrow_two_bytes():
    lines = [" ".join(f"w{n}" for n in range(at, at + 71)) for at in range(0, 65533, 71)]
    small, large = counted(lines, 2, Conventions()), counted([*lines, "x w1"], 2, Conventions())
    assert len(small[0].vocabulary) == 1 << 16
    assert_same(counted([*lines, "x w1"], 2, Conventions(), small)[0], large[0])
    assert_same(counted(lines, 2, Conventions(), large)[0], small[0])
