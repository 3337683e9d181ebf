import numpy as np

from lm.counts.excerpts import sample_passages
from lm.text.vocabulary import END, START


def text_of(lengths):
    return np.concatenate([[START, *[length + 3] * length, END] for length in lengths])


def test_most_edits_leave_the_passages_alone():
    lengths = np.random.default_rng(1).integers(1, 12, 30_000).tolist()
    tokens = text_of(lengths)
    sample = sample_passages(tokens, 32_000)
    assert 24_000 < len(sample) < 38_000
    assert (sample[0], sample[-1]) == (START, END)
    places = np.flatnonzero(tokens == START)[1000::1000]
    edited = (sample_passages(np.insert(tokens, at, text_of([4])), 32_000) for at in places)
    assert sum(np.array_equal(sample, other) for other in edited) > len(places) * 2 / 3


def test_sentences_of_one_length_are_sampled_too():
    assert 900 < len(sample_passages(text_of([5] * 2000), 1000)) <= 1000
