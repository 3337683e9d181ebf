from predictor_app import Predictor
from predictor_app.tui.generate.view import GenerateView
from tests.tui.screens.harness import STORY, showing


async def test_the_network_box_draws_what_python_does(train, tiny_network):
    train(STORY)
    drawn = Predictor.open().generate("", 5, seed=4, neural=True)
    async with showing(GenerateView, (140, 40)) as user:
        form = user.view.form
        await user.press("ctrl+r")
        await user.fill("#seed", "4")
        await user.click_on("Network")
        assert not form.readable.value
        assert all(sentence.text[:60] in user.screen for sentence in drawn)
        await user.click_on("Exact")
        assert form.exact.value and not form.neural.value
