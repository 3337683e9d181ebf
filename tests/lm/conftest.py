from contextlib import suppress

import pytest

from predictor_app import Predictor
from predictor_app.library.home import Home
from predictor_app.library.models import Library
from predictor_app.options import ModelOptions


@pytest.fixture(scope="session")
def built():
    return {}


@pytest.fixture
def sample(built, real_general, converted_general):
    """The sample model and its lexicons, built once for all of the run's workers."""
    if not built:
        home = Home(converted_general.with_name("sample-home"))
        with suppress(FileExistsError):
            (home.folder() / "general").symlink_to(converted_general)
        built["sample"] = Predictor.from_options(Library(home), ModelOptions())
    return built["sample"].using()
