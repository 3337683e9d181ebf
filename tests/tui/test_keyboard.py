"""The kitty keyboard protocol's own bytes, through the parser and through a pseudo-terminal."""

import pytest
from textual._xterm_parser import XTermParser

from tests.tui.driver import writing
from tests.tui.test_terminal import start  # noqa: F401

pytestmark = pytest.mark.usefixtures("letters")
SHIFT, ALT, CTRL, CAPS_LOCK, NUM_LOCK = 1, 2, 4, 64, 128
ENTER, BACKSPACE, ESCAPE = "\r", "\x7f", "\x1b"


def key(character, held=0, alternates="", text=""):
    return f"\x1b[{ord(character)}{alternates};{held + 1}{text and f';{ord(text)}'}u"


async def send(writer, *sequences):
    for event in XTermParser().feed("".join(sequences)):
        writer.app.post_message(event)
    await writer.settle()


@pytest.mark.parametrize(
    ("save", "leave"),
    [
        ("\x1b[1099;5u", "\x1b[1081;5u"),
        ("\x1b[1099::115;197:1u\x1b[1099::115;197:3u", "\x1b[1081:1049:113;6u"),
    ],
    ids=["plain", "alternate keys, locks and Shift"],
)
def test_writing_saving_and_quitting_in_a_russian_layout(start, tmp_path, save, leave):  # noqa: F811
    terminal = start("edit", tmp_path / "note.txt", "--alone")
    terminal.type(
        "\x1b[57441;2u\x1b[1076:1044:108;2;1044u\x1b[1072;;1072u\x1b[1072;129;1072u"  # Даа
        "\x1b[127;2u\x1b[32;2;32u\x1b[1103;65;1071u\x1b[13;2u"  # Shift with ⌫, Space and Enter
        + save
        + leave
    )
    assert terminal.exit_code() == 0
    assert (tmp_path / "note.txt").read_text("utf-8") == "Да Я\n"
    assert b"\x1b[=4;2u" in terminal.output


def test_a_dialog_is_answered_in_a_russian_layout(start, tmp_path):  # noqa: F811
    terminal = start("edit", tmp_path / "note.txt", "--alone")
    terminal.type("Да\x1b[1081;5u")
    terminal.sees("first letter")
    terminal.type("\x1b[1099;;1099u")  # ы is on the key of S, for Save
    assert terminal.exit_code() == 0
    assert (tmp_path / "note.txt").read_text("utf-8") == "Да"


async def test_the_editing_keys_in_other_layouts():
    async with writing(alone=True) as writer:
        for sequences, text in [
            (["one two three", key("ц", CTRL)], "one two "),
            ([key("я", CTRL | CAPS_LOCK)], "one two three"),
            ([key("я", CTRL | SHIFT)], "one two "),  # redo
            ([key("ф", CTRL | NUM_LOCK), key("ч", CTRL)], ""),
            ([key("м", CTRL), key("ω", CTRL)], "one two one two "),  # Russian, Greek
            ([key("'", CTRL, "::119"), key("ו", CTRL, "::117")], ""),  # Hebrew, by its place
            (["a b", key("w", CTRL | SHIFT, ":87:122")], "a "),  # AZERTY, by its letter
            (["b", key("Ц", CTRL | CAPS_LOCK)], "a "),
            (["b", key("л", CTRL | SHIFT)], ""),  # Ctrl+Shift+K keeps its own meaning
        ]:
            await send(writer, *sequences)
            assert writer.text == text, sequences


@pytest.mark.parametrize(
    ("sequence", "text"),
    [
        (key(" ", SHIFT) + key(" ", NUM_LOCK), "  "),
        (key("ы", SHIFT) + key("ы", CAPS_LOCK) + key("ы", SHIFT | CAPS_LOCK), "ЫЫы"),
        (key("1", SHIFT, ":33") + key("1", CAPS_LOCK), "!1"),
        (key("a", CTRL | ALT, text="ą") + key("s", ALT, text="ß"), "ąß"),
        ("\x1b[97;1:1;97u\x1b[97;1:2;97u\x1b[97;1:3u", "aa"),  # press, repeat, release
        ("\x1b[99999999;5u\x1b[57442;5u\x1b[57400;129;49u", "1"),  # nonsense, Ctrl, the keypad
        ("ab\x1b[1;129:1D\x1b[3;2~", "a"),  # Left with Num Lock, Shift+Delete
    ],
)
async def test_what_is_typed(sequence, text):
    async with writing(alone=True) as writer:
        await send(writer, sequence)
        assert writer.text == text


async def test_dialogs_and_their_fields():
    async with writing(alone=True) as writer:
        await send(writer, "Thank you very m", key("у", CTRL))
        await writer.sees("“much” after")
        await send(writer, "x", key("г", CTRL), "пы", key(BACKSPACE, SHIFT))
        assert writer.app.focused.value == "п"
        await send(writer, key(ENTER, SHIFT), key("п", CTRL))
        await writer.sees("─ Help")
        await send(writer, key("й", text="й"))
        await writer.until(lambda: len(writer.app.screen_stack) == 1)
        await send(writer, key("з", CTRL))
        await writer.sees("Search for commands")
        await send(writer, key(ESCAPE, SHIFT))
        await writer.until(lambda: len(writer.app.screen_stack) == 1)
        assert writer.text == "Thank you very m"


@pytest.mark.parametrize("pressed", [0, 13, 32])
async def test_an_input_method_sends_a_phrase_in_one_report(pressed):
    phrase = "有很大差别" * 20
    async with writing() as writer:
        await send(writer, f"\x1b[{pressed};;{':'.join(str(ord(c)) for c in phrase)}u", "!")
        assert writer.text == phrase + "!"


def test_editing_in_a_given_encoding(start, tmp_path):  # noqa: F811
    (path := tmp_path / "note.txt").write_bytes("да".encode("cp866"))
    terminal = start("edit", path, "--alone", "--encoding", "cp866")
    terminal.type(key("я") + key("s", CTRL) + key("q", CTRL))
    assert terminal.exit_code() == 0
    assert path.read_bytes() == "яда".encode("cp866")
