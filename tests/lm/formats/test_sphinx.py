import math

import numpy as np
import pytest

from lm.errors import PredictorError
from lm.formats.sphinx import read_sphinx
from lm.general.cache import sphinx_model_path
from lm.model.ngram_model import Model

needs_sphinx = pytest.mark.skipif(not sphinx_model_path(), reason="pocketsphinx is not installed")


@needs_sphinx
def test_the_sphinx_reader_agrees_with_pocketsphinx():
    import pocketsphinx

    ngrams = read_sphinx(sphinx_model_path().read_bytes())
    logmath = pocketsphinx.LogMath()
    oracle = pocketsphinx.NGramModel(pocketsphinx.Config(), logmath, str(sphinx_model_path()))
    model, words = Model(ngrams.table), "<s> thank you very much for the purple of dogs".split()
    for trigram in zip(words, words[1:], words[2:], strict=False):
        *context, word = ngrams.vocabulary.ids(trigram).tolist()
        expected = oracle.prob(list(trigram[::-1])) * math.log(1.0001)
        assert np.log(model.path(context).probability(word)) == pytest.approx(expected, abs=1e-3)


@needs_sphinx
@pytest.mark.parametrize("size", [25, 1_000_000, -100])
def test_a_truncated_sphinx_file_is_refused(size):
    with pytest.raises(PredictorError, match="truncated"):
        read_sphinx(sphinx_model_path().read_bytes()[:size])
