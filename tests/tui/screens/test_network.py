from predictor_app import Predictor
from predictor_app.tui.compare.view import CompareView
from predictor_app.tui.generate.view import GenerateView
from tests.tui.screens.harness import STORY, showing


async def test_the_tab_shows_examples_and_the_users_sentence(train, tiny_network):
    train(STORY)
    async with showing(CompareView) as user:
        await user.press("ctrl+pageup")
        assert "A long-range dependency" in user.screen
        await user.press("ctrl+l")
        assert "A similar word" in user.screen
        await user.fill("#network FormField", "The cat [/] sat")
        await user.press("enter")
        assert "of 3" in user.screen and "Look at" not in user.screen
        await user.press("space", "enter")
        assert "Next word" in user.screen


async def test_the_tab_says_how_to_get_a_network(train):
    train(STORY)
    async with showing(CompareView) as user:
        await user.press("ctrl+pageup")
        assert "predictor neural install" in user.screen


async def test_the_network_box_draws_what_python_does(train, tiny_network):
    train(STORY)
    drawn = Predictor.open().generate("", 5, seed=4, neural=True)
    async with showing(GenerateView, (140, 40)) as user:
        form = user.view.form
        await user.fill("#seed", "4")
        await user.click_on("Network")
        assert not form.readable.value
        assert all(sentence.text[:60] in user.screen for sentence in drawn)
        await user.click_on("Exact")
        assert form.exact.value and not form.neural.value
