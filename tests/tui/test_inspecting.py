import re
from pathlib import Path

import pytest

from predictor_app.library.models import Library
from predictor_app.tui import keys
from predictor_app.tui.help import SECTIONS
from predictor_app.views.terms import TERMS
from tests.tui.driver import writing

pytestmark = pytest.mark.usefixtures("letters")
both_sizes = pytest.mark.parametrize("size", [(80, 24), (140, 40)], ids=["80x24", "140x40"])


@both_sizes
@pytest.mark.usefixtures("whole_screen")
async def test_write_snapshot(size):
    async with writing(size=size, alone=True) as writer:
        await writer.matches_snapshot("welcome")
        await writer.press(*"Dear Ann,", "enter", "enter", *"Thank you very m")
        await writer.matches_snapshot("write")


@both_sizes
@pytest.mark.usefixtures("whole_screen")
async def test_help_snapshot(size):
    async with writing(size=size, alone=True) as writer:
        await writer.press("ctrl+g")
        await writer.matches_snapshot("help", rows=-1)  # the footer behind it redraws late
        await writer.press("escape", "x")
        assert writer.text == "x"


async def test_offers_and_the_whole_path_show_with_the_cursor_on_the_last_row():
    async with writing() as writer:
        await writer.paste("\n" * 40 + "Thank you very m")
        for part in (
            "very much",
            "F5",
            "you wrote “much”",
            "From ",
            "4 thank you very",
            "0 ‹even share›",
        ):
            assert part in writer.screen


async def test_the_panel_follows_the_highlight_and_the_cursor():
    async with writing() as writer:
        await writer.press(*"Thank you very m", "shift+tab")
        assert f"Why “{writer.offers[1]}”?" in writer.screen
        await writer.press("ctrl+left", "left", "left")
        assert "Why “very”, as written?" in writer.screen
        await writer.press("shift+tab")
        assert f"Why “{writer.offers[0]}”?" in writer.screen


async def test_a_key_or_a_click_shows_the_path_of_another_source():
    async with writing(size=(140, 40)) as writer:
        await writer.type("Thank you very m")
        first = re.search(r"Backoff path in \D+", writer.screen)[0]
        await writer.press("alt+down")
        assert first not in writer.screen
        await writer.click_on("English at large")
        assert "Backoff path in English at large" in writer.screen


async def test_any_word_can_be_asked_about():
    async with writing(alone=True) as writer:
        await writer.press(*"Thank you very m", "ctrl+e")
        await writer.sees("“much” after “thank you very”")
        await writer.type("yak")
        await writer.sees("Unknown word")
        await writer.type(" [/]")
        await writer.sees("Ask about one word")
        await writer.press("escape", "u")
        assert writer.text == "Thank you very mu"


async def test_the_full_explanation_has_the_derivation():
    async with writing(alone=True) as writer:
        await writer.press(*"Thank you very m", "ctrl+e")
        await writer.sees("“much” after “thank you very”")
        await writer.press("pagedown", "pagedown")
        await writer.sees("Step by step in your text")


async def test_the_look_lasts_and_the_predictions_do_not():
    async with writing() as writer:
        await writer.press(*"Thank you very m", "f10", "f11", "ctrl+t")
        assert "3-gram · stupid backoff · alone" in writer.screen
        assert "scores, not probabilities" in writer.screen
        assert "4 thank you very" not in writer.screen
        writer.app.theme = "textual-light"
        await writer.press("ctrl+b")
    async with writing() as writer:
        assert "4-gram · modified Kneser-Ney" in writer.screen
        assert "Why “" not in writer.screen
        assert writer.app.theme == "textual-light"


async def test_a_broken_settings_file_is_reported_and_kept(home):
    (home.path / "settings.json").write_text("{[/]")
    async with writing() as writer:
        assert "settings.json is broken" in writer.notices
        await writer.press("f10")
        assert "3-gram" in writer.screen
    assert (home.path / "settings.json").read_text() == "{[/]"


async def test_missing_english_phrases_are_mentioned_once(monkeypatch):
    monkeypatch.setattr(
        "predictor_app.tui.model_status.missing_phrases_note", lambda _: "No phrases."
    )
    for notices in ("No phrases.", ""):
        async with writing() as writer:
            assert writer.notices == notices


async def test_an_unknown_theme_is_reported():
    Library().preferences.change_settings(theme="[/]")
    async with writing() as writer:
        assert "no theme called" in writer.notices
    assert Library().preferences.settings().theme == "[/]"


@pytest.mark.parametrize("private", [False, True])
async def test_one_key_forgets_a_word_and_undo_restores_it(private):
    async with writing(alone=True, private=private) as writer:
        await writer.press(*"Thank you very m", "ctrl+d")
        assert "much" not in writer.offers
        assert Library().preferences.forgotten() == (set() if private else {"much"})
        await writer.press("ctrl+z")
        assert (writer.offers[0], writer.text) == ("much", "Thank you very m")
        assert not Library().preferences.forgotten()


async def test_the_palette_runs_commands():
    async with writing() as writer:
        await writer.press(*"Some text", "ctrl+p")
        await writer.sees("Search for commands")
        await writer.type("Copy all the")
        await writer.until(
            lambda: "Copy all the text" in writer.screen and "Save as" not in writer.screen
        )
        await writer.press("enter")
        await writer.until(lambda: writer.app.clipboard == "Some text")


async def test_screens_are_one_key_apart_and_a_sentence_comes_back():
    from predictor_app.tui.generate.view import GenerateView

    async with writing() as writer:
        await writer.type("Well.")
        for command in keys.SCREENS[::-1]:
            await writer.press(command.keys)
            assert f"▸{command.key_names} {command.title}" in writer.screen
        await writer.click_on("Generate")
        writer.app.query_one(GenerateView).post_message(GenerateView.SendToEditor("We must."))
        await writer.until(lambda: writer.text == "Well. We must.")
        await writer.type("!")
        assert writer.text == "Well. We must.!"


def test_the_docs_have_the_keys_of_the_panel_and_the_screens():
    page = (Path(__file__).parents[2] / "docs" / "editor.md").read_text(encoding="utf-8")
    for command in (*keys.OFFERS, *keys.INSPECTING, *keys.EVERYWHERE):
        assert command.key_names in page


def test_help_has_every_command_and_each_entry_is_one_line():
    meanings = {meaning for rows in SECTIONS.values() for _, meaning in rows}
    assert {c.title for c in (*keys.OFFERS, *keys.INSPECTING, *keys.EVERYWHERE)} <= meanings
    assert set(TERMS.values()) <= meanings
    assert max(map(len, meanings)) <= 66
