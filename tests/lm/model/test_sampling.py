from collections import Counter

import numpy as np
import pytest

from lm.counts.ngrams import Ngrams
from lm.model.ngram_model import Model
from lm.model.sampling import Decoding, Sampler
from lm.smoothing import METHODS
from lm.text.vocabulary import START
from tests.lm.reference import as_text, random_corpus


@pytest.mark.parametrize("name", [name for name in METHODS if name != "stupid-backoff"])
def test_two_draws_in_a_row_follow_the_smoothed_distribution(name):
    ngrams = Ngrams.train([as_text(random_corpus(1, 12, 5))], 3, tokenized=True)
    model, count = Model(ngrams.table, name), 6000
    allowed = np.zeros(len(ngrams.vocabulary), dtype=bool)
    sampler = Sampler(model, allowed, Decoding(), np.random.default_rng(0))
    drawn = Counter(map(tuple, sampler.continuations([START, 3], count, 2)))
    for first in range(3, len(allowed)):
        expected = model.distribution([START, 3])[first] * model.distribution([3, first])
        observed = np.array([drawn[first, second] for second in range(len(allowed))]) / count
        assert (abs(observed - expected) <= 4.5 * np.sqrt(expected / count) + 1e-3).all()


def test_shaping():
    weights = np.array([0.1, 0.5, 0.0, 0.3, 0.1])
    assert sorted(Decoding(top_k=2).apply(weights)[0]) == [1, 3]
    assert sorted(Decoding(top_p=0.7).apply(weights)[0]) == [1, 3]
    assert Decoding(temperature=0).apply(weights)[0].tolist() == [1]
    assert Decoding(temperature=0.5).apply(weights)[1] == pytest.approx([0.04, 1, 0.36, 0.04])
