import shlex
import sys
from contextlib import asynccontextmanager

import pytest

from predictor_app import Predictor
from predictor_app.editing.relay import Relay
from predictor_app.tui.line.app import LineApp
from tests.sessions import open_session
from tests.tui.driver import Writer

PILLOW = "Can you move my zorbish pillow please?"


def python(code):
    return Relay(shlex.join([sys.executable, "-S", "-c", code]))


@asynccontextmanager
async def at_prompt(relay=None, **options):
    app = LineApp(open_session(**options), "[/]> ", relay)
    async with app.run_test(size=(80, 8)) as pilot:
        app.write = app.view
        typist = Writer(pilot)
        await typist.sees("F1")
        yield typist
    app.writer.shutdown()


async def test_tab_takes_the_offer_and_enter_gives_the_line_without_its_space():
    async with at_prompt() as typist:
        await typist.press("tab")
        assert typist.text.strip() and "[/]>" in typist.screen
        await typist.press("ctrl+u", *"thank you very m", "escape", "tab", "enter")
    assert (typist.app.line, typist.app.return_code) == ("thank you very much", 0)


@pytest.mark.parametrize("keys", [["escape"], ["a", "ctrl+c"], ["ctrl+d"]])
async def test_leaving_is_a_failure_and_teaches_nothing(keys, run):
    async with at_prompt() as typist:
        await typist.press(*keys)
    assert (typist.app.return_code, run("line", "--list").out) == (1, "")


async def test_a_line_comes_back_until_it_is_erased_or_its_word_forgotten(run):
    for line in PILLOW, "My password: plumtastic":
        async with at_prompt() as typist:
            await typist.paste(line)
            await typist.press("enter")
    assert run("line", "--list").out == f"{PILLOW}\nMy password: <secret>\n"
    assert Predictor.open().suggest("It is zorb")[0].word == "zorbish"
    async with at_prompt() as typist:
        await typist.press(*"ca")
        assert typist.offers[0] == PILLOW
        await typist.press("up")
        assert typist.text == PILLOW
        await typist.press("down")
        assert typist.text == "ca"
    run("forget", "pillow")
    async with at_prompt() as typist:
        await typist.press(*"ca")
        assert PILLOW not in typist.offers
    assert run("line", "--erase", "ZORBISH").out == "Erased 1 line.\n"
    assert Predictor.open().suggest("It is zorb") == []


async def test_lines_outlast_a_training_and_a_private_one_is_not_stored(run, train):
    for line, private in (PILLOW, False), ("A hidden thought.", True):
        async with at_prompt(private=private) as typist:
            await typist.paste(line)
            await typist.press("enter")
    train("Something else.", name="personal")
    assert run("line", "--list").out == f"{PILLOW}\n"


async def test_a_command_gets_each_line_as_text_with_its_capital_and_mark(tmp_path):
    heard = tmp_path / "heard"
    relay = python(f"import sys; open({str(heard)!r}, 'ab').write(sys.stdin.buffer.read())")
    async with at_prompt(relay) as typist:
        await typist.press(*"where is $(it)", "enter", *"ты придёшь. где кот", "f6", "ctrl+r")
        await typist.press(*"so", "f6")
    relay.finish()
    said = ["Where is $(it)", *["Ты придёшь. Где кот?"] * 2, "So."]
    assert heard.read_text("utf-8").splitlines() == said


async def test_a_command_that_hangs_or_fails_loses_no_line(monkeypatch):
    monkeypatch.setattr("predictor_app.editing.relay.PATIENCE_SECONDS", 0)
    relay = python("import sys, time; time.sleep(3 * ('A' in input())); sys.exit('no\\x1b[2J')")
    async with at_prompt(relay) as typist:
        await typist.press("a", "enter", *"b, b, b, b, b, b", "enter")
        await typist.sees("failed with 1: no␛[2J")
        await typist.sees("✗ A")
        await typist.press("up", "up")
        assert typist.text == "A"


def test_a_missing_command_is_named_at_once(run):
    assert "no command 'no-such-voice'" in run("line", "--to", "no-such-voice -v en").err
