import pytest

from predictor_app import Predictor


@pytest.fixture(scope="session")
def built():
    return {}


@pytest.fixture
def sample(built, real_general):
    """The sample model, built once a run. Its mapped files outlive the test that built it."""
    if not built:
        built["sample"] = Predictor.open()
    return built["sample"].using()
