import pytest
from textual._compositor import Compositor
from textual.widgets import Footer

from predictor_app.library.models import Library
from tests.tui.driver import LETTERS


@pytest.fixture
def whole_screen():
    """Asks for the footer's keys and for every paint, which are half of a test's time."""


@pytest.fixture(autouse=True)
def painted_only_when_read(request, monkeypatch):
    if "whole_screen" not in request.fixturenames:
        monkeypatch.setattr(Footer, "bindings_changed", lambda *_: None)
        monkeypatch.setattr(
            Compositor, "render_update", lambda self, **_: self._dirty_regions.clear()
        )


@pytest.fixture
def letters(train):
    """An active model that saving does not teach, since that starts a process."""
    Library().preferences.change_settings(learn=False)
    return train(LETTERS)
