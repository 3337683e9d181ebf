import pytest

from tests.tui.driver import writing


@pytest.mark.parametrize(
    ("keys", "result"),
    [
        (["tab"], "much "),
        (["tab", ","], "much, "),
        (["tab", " ", "x"], "much x"),
        (["tab", " ", " "], "much  "),
        (["tab", "("], "much ("),
        (["tab", "enter"], "much\n"),
        (["tab", "left", "right", "."], "much ."),
        (["tab", "tab"], "much for "),
        (["tab", "ctrl+z"], "m"),
        (["u", "c", "tab", "ctrl+z"], "muc"),
        (["enter"], "m\n"),
        (["right"], "much "),
        (["escape", "tab"], "m\t"),
        (["escape", "f1"], "m"),
        (["escape", "u", "c", "tab"], "much "),
        (["shift+left", "tab"], "m"),
        (["ctrl+@"], "much for the letter. "),
        (["ctrl+@", "ctrl+z"], "m"),
        ([*"a", "backspace", *"ib", "backspace", "tab", *"ab", "left", "c"], "mild acb"),
    ],
)
async def test_keys_in_one_chunk(letters, keys, result):
    async with writing(alone=True) as writer:
        await writer.press(*"Thank you very m", *keys)
        assert writer.text == "Thank you very " + result


async def test_each_offer_has_a_key_and_takes_a_click(letters):
    async with writing(alone=True) as writer:
        await writer.type("We ")
        offers = writer.offers
        assert len(offers) == 5
        for size in ((80, 24), (140, 40)):
            await writer.resize(*size)
            for index, word in enumerate(offers):
                await writer.press(f"f{index + 1}")
                assert writer.text == f"We {word} "
                await writer.press("ctrl+z")
                await writer.click_on(f"F{index + 1} {word}")
                assert writer.text == f"We {word} "
                await writer.press("ctrl+z")


async def test_a_click_on_an_offer_that_has_gone_does_nothing(letters):
    async with writing() as writer:
        await writer.type("Thank you very m")
        stale = writer.view.menu.offers[0]
        await writer.type("i")
        writer.view._pick(stale)
        assert writer.text == "Thank you very mi"


async def test_punctuation_in_mid_line_keeps_the_words_apart(letters):
    async with writing(alone=True) as writer:
        await writer.press(*"Thank you very m again", *["left"] * 6, "tab", ",", *"so ")
        assert writer.text == "Thank you very much, so again"


async def test_a_word_typed_before_another_does_not_replace_it(letters):
    async with writing(alone=True) as writer:
        await writer.press(*"Thank you kindly", "ctrl+left", *"ve", "tab")
        assert writer.text == "Thank you very kindly"


async def test_ghost_text_follows_every_change(letters):
    async with writing(alone=True) as writer:
        await writer.type("Thank you very m")
        await writer.sees("Thank you very much for the")
        for key in ("escape", "left", "shift+home"):
            await writer.press(key)
            assert "very mu" not in writer.screen
        await writer.press("end", "backspace", "g")
        assert writer.editor.ghost.startswith("ood")


async def test_ghost_text_runs_on_to_a_free_row_and_hides_nothing(letters):
    async with writing(alone=True) as writer:
        await writer.type("Oh, and so. " * 4 + "Oh so. Thank you very m")
        await writer.sees("│ for the letter")
        await writer.press("enter", *"next", "up", "end", "u")
        await writer.sees("…")
        assert "│ next" in writer.screen


async def test_a_correction_is_marked_and_is_no_ghost(letters):
    async with writing() as writer:
        await writer.type("The goverm")
        assert "✎ government" in writer.screen
        assert writer.editor.ghost == ""
        await writer.press("tab")
        assert writer.text == "The government "


async def test_keys_saved_are_counted_and_given_back(letters):
    async with writing(alone=True) as writer:
        await writer.press(*"Thank you very m", "tab")
        assert "3 keys saved (15%)" in writer.screen
        await writer.press("ctrl+z")
        assert "0 keys saved" in writer.screen


@pytest.mark.parametrize(
    ("name", "start"),
    [
        ("notes.md", "```\nvery m"),
        ("notes.md", "Run `very m"),
        ("notes.md", "See https://very.m"),
        ("notes.md", "---\ntitle: very m"),
        ("COMMIT_EDITMSG", "Fix\n# very m"),
    ],
)
async def test_outside_prose_there_are_no_offers_and_tab_is_a_tab(letters, tmp_path, name, start):
    async with writing(tmp_path / name, alone=True) as writer:
        await writer.type("very m")
        assert "much" in writer.offers
        await writer.press("ctrl+u")
        await writer.paste(start)
        await writer.sees("No offers in code")
        assert writer.offers == []
        await writer.press("tab")
        assert writer.text == start + "\t"


async def test_narrow_offers_keep_the_endings_that_tell_them_apart(train):
    endings = "ание", "анием", "анию", "анный", "анного"
    train(" ".join(f"Это пересогласов{ending}." for ending in endings), name="long")
    async with writing(alone=True) as writer:
        await writer.type("Это пересогласов")
        assert all(f"{ending} " in writer.screen.replace("\n", " ") for ending in endings)
