"""Faults of Textual's widgets that the editor has to be free of."""

import gc
import os
import random
import weakref

import pytest
from textual.geometry import Offset

from predictor_app.tui.internals.wrapping import ExactDocument, Rows, cells
from tests.tui.driver import writing

FAMILY = "👩\u200d👩\u200d👧"
AWKWARD = [
    "[/]",
    "[b]x",
    "\x1b[31m",
    "\x1b]0;t\x07",
    FAMILY,
    "e\u0301",
    "日本語",
    "\t",
    "\f",
    "\u2028",
]
AWKWARD += ["\x85", "\u202e", "\0", "молоко ", "thank you ", "\n", "\n\n", "x" * 70, "don't", "\\"]
MOVES = "left up down home end pageup pagedown ctrl+left ctrl+right ctrl+home ctrl+end"
MOVES += " shift+left shift+up shift+down shift+end ctrl+a escape shift+tab ctrl+up alt+down"
MOVES += " ctrl+t f10 f11 ctrl+b ctrl+c"
EDITS = (
    "right backspace delete enter tab f2 f5 ctrl+@ ctrl+w ctrl+u ctrl+k ctrl+x ctrl+v ctrl+z ctrl+y"
)


async def test_the_footers_old_keys_are_freed(letters, whole_screen):
    async with writing() as writer:
        await writer.sees("Quit")
        old = [weakref.ref(key) for key in writer.app.query("FooterKey")]
        for _ in range(2):
            await writer.press("ctrl+o")
            await writer.press("escape")
        assert old

        def are_freed():
            gc.collect()
            return not any(key() for key in old)

        await writer.until(are_freed)


async def test_undo_that_removes_the_scrollbar(letters):
    async with writing() as writer:
        await writer.paste("line\r" * 40)
        assert writer.text == "line\n" * 40
        await writer.press("ctrl+z")
        assert writer.text == ""


async def test_a_word_that_wraps_on_the_bottom_row_stays_in_view(letters):
    async with writing() as writer:
        await writer.paste("\n" * 30 + "x" * 24 + " zygo")
        for letter in "morphous":
            await writer.type(letter)
            assert any(writer.text.split()[-1] in row[:36] for row in writer.screen.split("\n")[2:])


async def test_control_characters_are_shown_and_not_sent(letters):
    async with writing() as writer:
        await writer.paste("a\x1b[2Jb\f[/] \u2028c")
        assert "a␛[2Jb␌[/] \ufffdc" in writer.screen
        assert writer.editor.document.line_count == 1


@pytest.mark.parametrize("grapheme", ["e\u0301", FAMILY, "🇫🇮"])
async def test_a_grapheme_is_stepped_over_and_deleted_whole(letters, grapheme):
    async with writing() as writer:
        await writer.press(*grapheme * 3, "backspace", "left", "x", "home", "delete")
        assert writer.text == "x" + grapheme


async def test_the_mouse_places_the_cursor_and_selects(letters):
    async with writing() as writer:
        await writer.paste("one\n\t日本 two three")
        await writer.pilot.mouse_down(offset=(2 + 9, 3))
        await writer.pilot.hover(offset=(2 + 12, 3))
        await writer.pilot.mouse_up(offset=(2 + 12, 3))
        await writer.type("2")
        assert writer.text == "one\n\t日本 2 three"


async def test_a_key_draws_only_rows_in_view(letters, tmp_path, monkeypatch):
    path = tmp_path / "long.txt"
    path.write_text("thank you " * 20_000 + "\nvery much" * 20_000)
    async with writing(path) as writer:
        wrapped = []
        monkeypatch.setattr(ExactDocument, "text", property(lambda _: pytest.fail("joined")))
        monkeypatch.setattr(Rows, "wrap", lambda self, *given, **named: wrapped.append(given))
        monkeypatch.setattr(writer.app.files, "update", lambda: None)
        await writer.press("enter", "x", "ctrl+end", "y")
        assert "very muchy" in writer.screen
        assert not wrapped
        monkeypatch.undo()


@pytest.mark.parametrize("seed", range(5))
def test_rows_follow_edits_and_fit(seed):
    chance, text = random.Random(seed), ""
    document = ExactDocument(text)
    rows = Rows(document, width := chance.randint(5, 30))
    for _ in range(150):
        start = chance.randint(0, len(text))
        end, piece = min(len(text), start + chance.randint(0, 12)), chance.choice(AWKWARD)
        document.replace_range(*map(document.get_location_from_index, (start, end)), piece)
        text = text[:start] + piece + text[end:]
    assert document.text == text
    fresh = Rows(ExactDocument(text), width)
    assert [rows.span(y) for y in range(rows.height)] == [
        fresh.span(y) for y in range(fresh.height)
    ]
    for y in range(rows.height):
        line, start, end = rows.span(y)
        assert cells(document[line][start:end]) <= width + 1
        assert rows.location_to_offset(rows.offset_to_location(Offset(3, y))).y == y


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(int(os.environ.get("RANDOM_KEY_SEEDS", "3"))))
@pytest.mark.usefixtures("whole_screen")
async def test_random_keys_crash_nothing_and_lose_nothing(letters, tmp_path, seed):
    chance, path = random.Random(seed), tmp_path / "[b]ook.txt"
    original = "Thank you.\n" + "".join(AWKWARD)
    path.write_bytes(original.encode())
    async with writing(path) as writer:
        for step in range(80):
            before, kind = writer.text, chance.random()
            if kind < 0.07:
                await writer.resize(chance.randint(3, 150), chance.randint(2, 45))
                assert writer.text == before
            elif kind < 0.35:
                await writer.press(*chance.choices(MOVES.split(), k=3))
                assert writer.text == before
            elif kind < 0.6:
                top, bottom = map(
                    writer.editor.document.get_index_from_location, sorted(writer.editor.selection)
                )
                await writer.paste(piece := chance.choice(AWKWARD))
                assert writer.text == before[:top] + piece + before[bottom:]
            else:
                await writer.press(*chance.choices([*EDITS.split(), *"thank yo.,'ё"], k=6))
            if step % 5 == 0:
                assert not set(writer.screen) & set("\x1b\x07\0\f\x85\u202e\u2028")
                await writer.until(lambda: not writer.editor._is_repaint_due)
                area = writer.editor.region.reset_offset
                painted = writer.editor.render_lines(area)
                fresh = writer.editor.refresh().render_lines(area)
                assert [row.text for row in painted] == [row.text for row in fresh]
                assert painted == fresh
        await writer.press("!", "ctrl+s")
        written = writer.text
        assert path.read_bytes() == written.encode()
        steps = len(writer.editor.history.undo_stack)
        await writer.press(*["ctrl+z"] * steps)
        assert writer.text == original
        await writer.press(*["ctrl+y"] * steps)
        assert writer.text == written
