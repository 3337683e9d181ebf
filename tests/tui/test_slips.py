"""A key pressed by mistake does no lasting harm."""

import pytest

from predictor_app.library.models import Library
from predictor_app.tui.switching import GO_BACK, KEEP
from tests.tui.driver import writing

pytestmark = pytest.mark.usefixtures("letters")


def predictions(settings):
    return settings.smoothing, settings.order, settings.alone


async def run_command(writer, title):
    commands = writer.app.get_system_commands(writer.app.screen)
    next(command for command in commands if command.title.startswith(title)).callback()
    await writer.settle()


@pytest.mark.parametrize("key", ["ctrl+t", "f10", "f11"])
async def test_a_key_lasts_one_run_and_its_note_leads_back(key):
    stored = Library().preferences.settings()
    async with writing() as writer:
        await writer.press(key)
        assert writer.app.session.settings != stored
        assert Library().preferences.settings() == stored
        assert "for this run only" in writer.notices
        count = writer.notices.partition(" more times")[0].split()[-1]
        await writer.press(*[key] * (int(count) if count.isdecimal() else 1))
        assert writer.app.session.settings == stored
        assert "as usual" in writer.notices
        assert "this run" not in writer.notices


async def test_commands_go_back_or_keep_the_choice():
    usual = predictions(Library().preferences.settings())
    async with writing() as writer:
        await writer.press("ctrl+t", "f10", "f11", "ctrl+b")
        assert predictions(Library().preferences.settings()) == usual
        await run_command(writer, GO_BACK)
        assert predictions(writer.app.session.settings) == usual
        await writer.press("f10", "f11")
        await run_command(writer, KEEP)
        assert "kept for good" in writer.notices
        await run_command(writer, "Method: Katz")
    assert predictions(Library().preferences.settings()) == ("katz", 3, True)


@pytest.mark.parametrize(("size", "keys"), [((80, 24), ["ctrl+b"]), ((50, 24), [])])
async def test_no_word_is_forgotten_while_the_panel_is_hidden(size, keys):
    async with writing(size=size, alone=True) as writer:
        await writer.press(*"Thank you very m", *keys, "ctrl+d")
        assert writer.offers[0] == "much"
        assert "Nothing was forgotten" in writer.notices
        assert not Library().preferences.forgotten()


async def test_ctrl_d_in_the_search_bar_forgets_nothing():
    async with writing(alone=True) as writer:
        await writer.press(*"Thank you very m", "ctrl+f")
        await writer.press("ctrl+d")
        assert not Library().preferences.forgotten()


async def test_one_undo_restores_all_that_a_held_key_forgot():
    async with writing(alone=True) as writer:
        await writer.type("Thank you very m")
        offers = writer.offers
        await writer.press("ctrl+d", "ctrl+d")
        assert Library().preferences.forgotten() == set(offers[:2])
        assert f"“much”, “{offers[1]}” won't be offered again. Ctrl+Z" in writer.notices
        await writer.press("ctrl+z")
        assert (writer.offers, writer.text) == (offers, "Thank you very m")
        assert "won't" not in writer.notices
        assert not Library().preferences.forgotten()


async def test_after_more_typing_a_command_restores_the_word():
    async with writing(alone=True) as writer:
        await writer.press(*"Thank you very m", "ctrl+d", "u", "ctrl+z")
        assert Library().preferences.forgotten() == {"much"}
        await run_command(writer, "Restore the forgotten word “much”")
        assert not Library().preferences.forgotten()


async def test_digits_replace_a_number_however_its_field_was_reached():
    async with writing(alone=True) as writer:
        await writer.press("f7")
        await writer.sees("Prompt")
        await writer.press("ctrl+r")
        await writer.sees("Length")
        writer.app.query_one("#with").focus()
        await writer.settle()
        count, length = (writer.app.query_one(name) for name in ("#count", "#length"))
        await writer.press("tab", "tab", *"12", "tab", *"15")  # in one chunk
        assert (count.value, length.value) == ("12", "15")
        await writer.press("enter", "7")
        assert length.value == "7"
        await writer.press("shift+tab", "3")
        assert count.value == "3"
        await writer.pilot.click(length)
        await writer.settle()
        await writer.press("2", "right", "0")
        assert length.value == "20"
        await writer.press("enter", "right", "0")
        assert length.value == "200"


async def test_a_digit_chooses_the_order_for_this_run():
    stored = Library().preferences.settings()
    async with writing(alone=True) as writer:
        await writer.press("f7")
        await writer.sees("Prompt")
        await writer.press("ctrl+r")
        await writer.sees("Length")
        order = writer.app.query_one("#order")
        writer.app.screen.set_focus(order)
        for keys, chosen in [("2", 2), ("13", 3), (["enter"], 3), ("1", 1), ("9", 1)]:
            await writer.press(*keys)
            await writer.until(lambda: writer.app.session.predictor.model.order == order.value)
            assert order.value == chosen
        assert "from 1 to 4" in writer.notices
        assert order.has_focus
        assert not order.expanded
    assert Library().preferences.settings() == stored


async def test_a_change_of_model_leaves_the_undo_of_forgetting():
    async with writing(alone=True) as writer:
        await writer.press(*"Thank you very m", "ctrl+d", "ctrl+t", "ctrl+z")
        assert writer.text == "Thank you very m"
        assert not Library().preferences.forgotten()


async def test_a_screen_catches_up_though_a_scroll_has_made_the_layout_stale():
    async with writing() as writer:
        await writer.press("f7")
        await writer.sees("Sentences")
        view = writer.app.query_one("GenerateView")
        await writer.press("f6")
        await writer.until(lambda: not view.is_visible)
        writer.app.screen._compositor.reflow_visible(writer.app.screen, writer.app.size)
        await writer.app.action_show("Generate")
        assert view.region
        await writer.until(lambda: view.is_visible)
