"""The one test that downloads: 270 MB from the Hugging Face hub."""

import os

import pytest

from lm.errors import PredictorError
from predictor_app.library.neural.installing import install
from predictor_app.library.neural.store import DEFAULT_NETWORK
from predictor_app.predictor import Predictor


@pytest.mark.skipif(
    not os.environ.get("TEST_REAL_NETWORK"), reason="TEST_REAL_NETWORK=1 allows the download"
)
@pytest.mark.slow
def test_the_real_network_sees_further_back_than_the_counts(home, train):
    train("They like French food, German cars and Italian art. We went to see the people there.")
    try:
        install(home)
    except PredictorError as error:
        if "hub" not in str(error):
            raise
        install(home, f"{DEFAULT_NETWORK}-Instruct")  # a mirror may have only this one

    def first_offer(country, neural):
        text = f"She grew up in {country} and went to school there, so she spoke fluent "
        return Predictor.open(neural=neural).suggest(text)[0].word

    assert first_offer("France", False) == first_offer("Italy", False)
    assert first_offer("France", True) == "French"
    assert first_offer("Italy", True) == "Italian"
