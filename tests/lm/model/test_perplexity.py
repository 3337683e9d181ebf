import math

import pytest

from lm.counts.ngrams import Ngrams
from lm.errors import PredictorError
from lm.model.encoding import encode
from lm.model.ngram_model import Model
from lm.model.perplexity import evaluate
from lm.smoothing import METHODS

SMOOTHED = [name for name in METHODS if name not in ("mle", "stupid-backoff")]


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
