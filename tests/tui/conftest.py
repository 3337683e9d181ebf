import pytest
from textual._compositor import Compositor
from textual.css import stylesheet
from textual.widgets import Footer

from predictor_app.library.models import Library
from tests.tui.driver import LETTERS


@pytest.fixture(scope="session", autouse=True)
def styles_parsed_once():
    """Textual keeps parsed rules for one app, and each test starts another."""
    parse, parsed = stylesheet.parse, {}

    def once(*source, variable_tokens, **options):
        variables = tuple(token.value for tokens in variable_tokens.values() for token in tokens)
        key = source, variables, *options.items()
        if key not in parsed:
            parsed[key] = list(parse(*source, variable_tokens=variable_tokens, **options))
        return parsed[key]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(stylesheet, "parse", once)
        yield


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
