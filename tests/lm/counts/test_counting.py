import numpy as np
import pytest

from lm.counts import counting
from lm.counts.ngrams import Ngrams
from tests.lm.reference import Reference, as_text, random_corpus


def listed(ngrams, counts):
    trie, found = ngrams.table.trie, {}
    for order, packed in counts.items():
        rows = np.arange(len(packed))
        for ngram, count in zip(trie.ngrams(order, rows).tolist(), packed[:].tolist(), strict=True):
            if count:
                found[tuple(ngrams.vocabulary[word] for word in ngram)] = count
    return found


@pytest.mark.parametrize("order", range(1, 7))
@pytest.mark.parametrize("bucket", [7, 1 << 18])
def test_counts_equal_the_reference(order, bucket, monkeypatch):
    monkeypatch.setattr(counting, "BUCKET_POSITIONS", bucket)
    sentences = random_corpus(order, sentences=400)
    ngrams, reference = Ngrams.train([as_text(sentences)], order, True), Reference(sentences, order)
    assert listed(ngrams, ngrams.table.raw) == reference.raw
    lower = {gram: count for gram, count in reference.adjusted.items() if len(gram) < order}
    assert listed(ngrams, ngrams.table.continuations) == lower
    for n in range(1, order + 1):
        count_of_counts = reference.count_of_counts(n)
        assert ngrams.table.raw_count_of_counts[n, 1:].tolist() == [
            count_of_counts[r] for r in range(1, 12)
        ]


def test_a_vocabulary_past_sixteen_bits():
    words = [f"w{number}" for number in range(70_000)]
    ngrams = Ngrams.train([" ".join(words) + "\nw69999 w5"], 2, tokenized=True)
    row = ngrams.table.trie.find(ngrams.vocabulary.ids(["w69999", "w5"]).tolist())
    assert ngrams.table.raw[2][np.array([row])].tolist() == [1]
    assert len(ngrams.table.trie.words[2]) == 70_004
