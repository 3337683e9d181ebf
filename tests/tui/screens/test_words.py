import pytest

from predictor_app.library.models import Library
from predictor_app.tui.models.view import ModelsView
from tests.tui.screens.harness import showing


@pytest.fixture(autouse=True)
def models(train):
    train("It is for Zorblat.", "other")
    train("We have kubectl, kubectl and Okafor. It is becuase of that.")


@pytest.mark.parametrize("private", [False, True])
async def test_a_word_is_found_forgotten_and_restored(private):
    async with showing(ModelsView, private=private) as user:
        await user.press("w")
        assert user.screen.index("kubectl") < user.screen.index("Okafor")
        await user.press("o", "k", "enter")
        assert "kubectl" not in user.screen and "forgotten" in user.screen
        assert user.session.predictor.forgotten == {"okafor"}
        assert Library().preferences.forgotten() == (set() if private else {"okafor"})
        await user.press("enter")
        assert not user.session.predictor.forgotten and not Library().preferences.forgotten()


async def test_misspellings_alone_and_the_list_behind_follows():
    async with showing(ModelsView) as user:
        await user.press("w", "tab")
        assert "typo of because?" in user.screen and "kubectl" not in user.screen
        await user.press("enter", "escape")
        assert "Unusual words" not in user.screen and "becuase" in user.screen


async def test_the_model_under_the_cursor_is_listed():
    async with showing(ModelsView) as user:
        await user.press("up", "w")
        assert "Zorblat" in user.screen and "kubectl" not in user.screen
