"""A floor on how well the whole engine predicts: train on the samples but one, and type that one.

Savings move little when a weight is wrong, as the right word often stays among the five offers.
Bits per word notice, so they have a ceiling too. Both limits lie just past what the engine
reaches. Move them when it gets better, or when the samples change.
"""

import json
import math
import re
from statistics import fmean

import pytest

from lm.general.cache import sphinx_model_path
from predictor_app.library.manifest import SAMPLE_ROOT

TYPED_CHARACTERS = 3000
WORD = re.compile(r"(?<!\S)[^\W\d]+(?:'\w+)*")
needs_sphinx = pytest.mark.skipif(not sphinx_model_path(), reason="pocketsphinx is not installed")


@pytest.mark.usefixtures("real_general")
@pytest.mark.parametrize(
    ("language", "held_out", "least_savings", "most_bits"),
    [
        pytest.param("english", "mail-work.txt", 59.8, 5.87, marks=needs_sphinx),
        ("russian", "stories.txt", 36.7, 11.34),
    ],
)
@pytest.mark.slow
def test_held_out_text_is_predicted_well(
    train, run, tmp_path, language, held_out, least_savings, most_bits
):
    paths = (SAMPLE_ROOT.location / language).glob("*.txt")
    files = {path.name: path.read_text("utf-8") for path in paths}
    text = files.pop(held_out)[:TYPED_CHARACTERS].rpartition(" ")[0]
    predictor = train(files)

    (tmp_path / held_out).write_text(text, encoding="utf-8")
    typed = json.loads(run("evaluate", tmp_path / held_out, "--keystrokes", "--json").out)
    assert typed["savings"] >= least_savings

    explanations = (predictor.explain(text[: w.start()], w[0]) for w in WORD.finditer(text))
    assert fmean(-math.log2(explanation.probability) for explanation in explanations) <= most_bits
