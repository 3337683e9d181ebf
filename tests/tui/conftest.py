import pytest

from predictor_app.library.models import Library
from tests.tui.driver import LETTERS


@pytest.fixture
def letters(train):
    """An active model that saving does not teach, since that starts a process."""
    Library().preferences.change_settings(learn=False)
    return train(LETTERS)
