"""The automatic changes in the whole editor: their keys, their undo steps and their switches."""

import pytest

from predictor_app.library.models import Library
from tests.tui.driver import writing


@pytest.mark.parametrize(
    ("keys", "result", "undone"),
    [
        ([*"very mu", "tab", ","], "very much, ", "very much ,"),
        ([*"very mu", "tab", *"- "], "very much - ", "very much- "),
        ([*"the bud", "tab", "s", "ctrl+j"], "the budgets", "the budget s"),
        ([*"so i "], "so I ", "so i "),
        ([*"- a", "enter"], "- a\n- ", "- a\n"),
        ([*"- a b", "left", "left", "enter"], "- a\n- b", "- a\n b"),
        ([*"- a", "enter", "enter"], "- a\n\n", "- a\n- \n"),
        ([*"- a", "enter", "tab"], "- a\n  - ", "- a\n- "),
        ([*"- a", "enter", "tab", "shift+tab"], "- a\n- ", "- a\n  - "),
    ],
)
async def test_an_automatic_change_is_one_undo_step(letters, keys, result, undone):
    async with writing(alone=True) as writer:
        await writer.press(*keys)
        assert writer.text == result
        await writer.press("ctrl+z")
        assert writer.text == undone


async def test_a_first_word_can_still_be_taken(letters):
    async with writing(alone=True) as writer:
        await writer.press("tab")
        assert writer.text == "Thank "
        await writer.press(*"you.", "enter", "enter", *"- ")
        second = writer.offers[1]
        await writer.press("shift+tab", "tab")
        assert writer.text == f"Thank you.\n\n- {second} "


async def test_pasted_text_and_code_are_left_alone(letters):
    async with writing(alone=True) as writer:
        await writer.press(*"very mu", "tab")
        await writer.paste(", i said\n- a\nb\n```\n")
        await writer.press(*"- so i m", "tab", "enter", "tab")
        assert writer.text == "very much , i said\n- a\nb\n```\n- so i m\t\n\t"
        for start in ("```\nsee `very m", "` https://a.org/m"):
            await writer.paste(start)
            assert writer.offers == []


async def test_the_palette_switches_a_change_off(letters):
    async with writing(alone=True) as writer:
        commands = writer.app.get_system_commands(writer.app.screen)
        next(c for c in commands if c.title == "Turn off the capital for a lone i").callback()
        await writer.type("so i ")
        assert writer.text == "so i "
        assert not Library().preferences.settings().capital_i


async def test_an_expected_mark_is_drawn_against_its_word_and_taken_with_the_phrase(train):
    train("Best regards, the editors")
    async with writing(alone=True) as writer:
        await writer.press(*"Best reg", "tab")
        await writer.sees("Best regards, the editors")
        assert writer.editor.ghost == ", the editors"
        await writer.press("ctrl+d")
        assert not writer.app.session.predictor.forgotten
        assert any("Only words" in note.message for note in writer.app._notifications)
        await writer.press("ctrl+@")
        assert writer.text == "Best regards, the editors "
