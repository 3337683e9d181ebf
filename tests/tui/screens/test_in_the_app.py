"""The screens inside the real shell."""

import random

import pytest

from predictor_app.tui.app import PredictorApp
from tests.sessions import open_session
from tests.tui.screens.harness import STORY, User

KEYS = [
    *["tab", "tab", "tab", "shift+tab", "enter", "enter", "escape", "backspace", "space"],
    *["up", "down", "down", "left", "right", "home", "end", "pageup", "pagedown"],
    *["ctrl+y", "ctrl+t", "f10", *"gondra[]0я猫"],
]


async def test_a_sentence_goes_to_the_editor(train):
    train(STORY)
    app = PredictorApp(open_session())
    async with app.run_test(size=(80, 24)) as pilot:
        user = User(pilot)
        await user.press("f7", *"A dog", "enter", "down", "e")
        assert app.write.editor.text.startswith("A dog")


@pytest.mark.slow
@pytest.mark.parametrize("screen_key", ["f7", "f8", "f9"])
@pytest.mark.usefixtures("whole_screen")
async def test_random_keys_and_sizes(train, tmp_path, monkeypatch, screen_key):
    train(STORY)
    monkeypatch.chdir(tmp_path / "test")
    chance = random.Random(screen_key)
    app = PredictorApp(open_session(private=True))
    async with app.run_test(size=(80, 24)) as pilot:
        user = User(pilot)
        for size in [(140, 40), (20, 6), (80, 24)]:
            await user.press(screen_key)
            await pilot.resize_terminal(*size)
            for key in chance.choices(KEYS, k=25):
                user.send(key)
                await pilot.pause(0)
        await user.settle()
        assert app.is_running
