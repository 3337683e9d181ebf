import pytest

from tests.tui.driver import LETTERS, writing


@pytest.fixture(autouse=True)
def english(monkeypatch, train):
    monkeypatch.setenv("LANGUAGE", "en")
    train(LETTERS)


def stored(home):
    return {path: path.read_bytes() for path in (home.path / "models").rglob("*.json")}


async def test_the_figures_follow_the_text_the_order_and_the_parameters(home):
    before = stored(home)
    async with writing() as writer:
        await writer.press("alt+t")
        await writer.sees("“sat” follows “cat” twice out of 3")
        await writer.press("shift+tab", "enter", *"A cat sat. ")
        await writer.sees("3 times out of 4")
        await writer.press("f10")
        await writer.sees("3 the cat")
        await writer.press("ctrl+t")
        await writer.sees("by Laplace")
        await writer.press("tab", "tab", "tab", "tab", *"100", "tab", *"0,5")
        await writer.sees("2/(3 + 50)")
        await writer.press("x")
        await writer.sees("✗ Give k as numbers")
        assert writer.app.session.predictor.model.method.name == "modified-kneser-ney"
        await writer.press("pagedown")
        await writer.sees("A cat sat.")
    assert stored(home) == before


async def test_a_question_is_checked_worked_out_and_asked_again():
    async with writing() as writer:
        await writer.press("alt+t")
        await writer.sees("Lesson 1")
        await writer.press("ctrl+l", *["pagedown"] * 3)
        view = writer.app.query_one("TourView")
        await writer.press(*"два", "enter")
        await writer.sees("Это не число")
        await writer.press("ctrl+u", *f"{view.question.answer:.4f}", "enter")
        await writer.sees(f"✓ Верно: {view.question.working}")
        await writer.press("enter")
        await writer.sees("Введите число")
        await writer.press("7", "enter")
        await writer.sees(f"✗ Не совсем: {view.question.working}")


@pytest.mark.parametrize("has_network", [False, True])
async def test_the_last_lesson_shows_more_with_the_network(request, has_network):
    if has_network:
        request.getfixturevalue("tiny_network")
    async with writing() as writer:
        await writer.press("alt+t")
        await writer.sees("Lesson 1")
        await writer.press(*["ctrl+y"] * 5, "pagedown", "pagedown")
        await writer.sees("from the network" if has_network else "predictor neural install")


async def test_the_students_text_stays_text():
    async with writing() as writer:
        await writer.press("alt+t")
        await writer.sees("Lesson 1")
        await writer.press("ctrl+u")
        await writer.sees("Type a word or two")
        await writer.press("x", "shift+tab")
        await writer.paste("[/] \x1b[2J x ")
        await writer.sees("[/] ␛[2J x")
        assert "\x1b" not in writer.screen
