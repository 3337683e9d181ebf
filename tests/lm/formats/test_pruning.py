import numpy as np
import pytest

from lm.counts.ngrams import Ngrams
from lm.errors import PredictorError
from lm.formats import sections
from lm.formats.arpa import read_arpa, write_arpa
from lm.model.encoding import encode
from lm.model.ngram_model import Model
from lm.model.perplexity import evaluate
from lm.smoothing import METHODS
from tests.lm.reference import as_text, random_corpus

TEXT = """the cat sat on the mat
the cat sat on the step
the dog sat on the mat
a dog ran to the gate
the cat ran to the dog
a bird sat on the gate
the dog saw a bird
the cat saw a bird on the roof
a cat sat
the old dog slept on the mat"""  # model-written
HELD_OUT = "the cat sat on the gate\na dog saw the old fox"
EXPORTABLE = [name for name, method in METHODS.items() if not method.not_arpa_because]


def pruned(ngrams, thresholds, *choice):
    pieces = write_arpa(Model(ngrams.table, *choice), ngrams.vocabulary, prune=thresholds)
    return read_arpa("".join(pieces).splitlines())


# From KenLM: lmplz -o ORDER --discount_fallback --prune THRESHOLDS, then query.
@pytest.mark.parametrize(
    ("thresholds", "sizes", "perplexity"),
    [
        ([0, 1, 1], [19, 15, 10], 7.8407565),
        ([1], [15, 15, 10], 7.0019625),
        ([0, 0, 1], [19, 35, 10, 5, 3], 6.2364897),
        ([0, 1, 2], [19, 15, 4, 1], 10.021229),
        ([2, 3], [11, 4], 7.0106793),
    ],
)
def test_pruning_equals_lmplz(thresholds, sizes, perplexity, monkeypatch):
    monkeypatch.setattr(sections, "ROWS_AT_A_TIME", 7)
    small = pruned(Ngrams.train([TEXT], len(sizes), tokenized=True), thresholds)
    assert [len(words) for words in small.table.trie.words.values()] == sizes
    result = evaluate(Model(small.table), encode(small, HELD_OUT))
    assert result.perplexity == pytest.approx(perplexity, rel=1e-5)


@pytest.mark.parametrize("name", EXPORTABLE)
@pytest.mark.parametrize("thresholds", [[0, 1], [0, 0, 2], [3, 3, 4], [0, 1, 999], [999]])
def test_every_pruned_distribution_sums_to_one(name, thresholds):
    text = as_text(random_corpus(1, 60, 30)) + "\nrare words and <unk>"
    small = pruned(Ngrams.train([text], 4, tokenized=True), thresholds, name, 3)
    model, trie = Model(small.table), small.table.trie
    for order in (1, 2):
        for context in [[], *trie.ngrams(order, np.arange(len(trie.words[order]))).tolist()]:
            assert model.distribution(context).sum() == pytest.approx(1, abs=1e-5)


def test_katz_keeps_the_probabilities_that_remain():
    ngrams = Ngrams.train([TEXT], 3, tokenized=True)
    small = pruned(ngrams, [0, 1], "katz")
    the, cat, sat, ran = map(ngrams.vocabulary.id, ["the", "cat", "sat", "ran"])
    before = Model(ngrams.table, "katz").distribution([the, cat])
    assert Model(small.table).distribution([the, cat])[sat] == pytest.approx(before[sat])
    assert small.table.trie.find([the, cat, ran]) == -1


@pytest.mark.parametrize(
    ("thresholds", "message"),
    [([0, 2, 1], "must not fall"), ([-1], "0 or more"), ([0, 1, 1, 1], "3-gram model")],
)
def test_bad_thresholds_are_refused(thresholds, message):
    with pytest.raises(PredictorError, match=message):
        pruned(Ngrams.train([TEXT], 3), thresholds)


def test_an_imported_model_cannot_be_pruned():
    with pytest.raises(PredictorError, match="imported model has none"):
        pruned(pruned(Ngrams.train([TEXT], 3), [0]), [0, 1])
