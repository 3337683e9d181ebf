"""The status line, the margin and commit messages."""

import pytest

from predictor_app.library.models import Library
from tests.tui.driver import writing

pytestmark = pytest.mark.usefixtures("letters")
SCISSORS = "# ------------------------ >8 ------------------------"


async def test_the_status_line_follows_the_cursor_and_the_words():
    async with writing() as writer:
        await writer.press(*"Раз два", "enter", *"Thank you very m", "tab")
        assert "Ln 2, Col 21 · 6 words · 3 keys saved" in writer.screen
        await writer.press("ctrl+a", "backspace")
        assert "Ln 1, Col 1 · 0 words" in writer.screen
        await writer.press("ctrl+z")
        assert "6 words" in writer.screen


async def test_of_what_git_adds_only_the_diff_is_context_and_nothing_is_counted(tmp_path):
    path = tmp_path / "COMMIT_EDITMSG"
    path.write_text(f"\n# zygomorph zygomorph\n#\n{SCISSORS}\n+zygoplex zygoplex\n")
    async with writing(path, size=(160, 30)) as writer:
        await writer.type("Mend zyg")
        assert {"zygomorph", "zygoplex"} & set(writer.offers) == {"zygoplex"}
        assert "2 words" in writer.screen
        assert writer.editor.render_line(0).text.index("│") == 72


async def test_text_past_the_margin_is_marked_but_not_broken():
    Library().preferences.change_settings(column=10)
    async with writing() as writer:
        await writer.press(*"один два три.", "enter")
        assert writer.text == "один два три.\n"
        assert [part.text for part in writer.editor.render_line(0) if part.style.italic] == ["ри."]


async def test_a_wrapped_offer_keeps_its_soft_space_and_can_be_undone():
    Library().preferences.change_settings(column=17, wrap=True)
    async with writing() as writer:
        await writer.press(*"Thank you very m", "tab", "ctrl+z")
        assert writer.text == "Thank you very much "
        await writer.press("ctrl+z", "tab", *".")
        assert writer.text.rstrip() == "Thank you very\nmuch."
