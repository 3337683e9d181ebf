"""Keys for everyday messages at `predictor line --to`, on a fresh install, and then again.

    python benchmarks/line_keys.py [FILE]

FILE has a message a line. The typist takes the longest offer or phrase that is right, and every
key counts, Enter too. The built-in messages are model-written, and are not among the samples.
"""

import asyncio
import os
import sys
import tempfile
from pathlib import Path

from lm.suggest.phrases import written
from predictor_app.editing.relay import Relay
from predictor_app.editing.session import Session
from predictor_app.options import ModelOptions
from predictor_app.tui.line.app import LineApp

MESSAGES = """Could you open the window a little?
I would like a cup of tea, please.
My back hurts more than yesterday.
What time is the doctor coming?
Thank you for coming to see me.
I am too tired to go outside today.
Can you call my sister this evening?
That was a really good movie.
Please put my phone on the charger.
Are we having soup for dinner again?"""


async def keys_for(pilot, message: str) -> int:
    app, keys = pilot.app, 0
    editor, menu = app.view.editor, app.view.menu
    while message not in (editor.text.rstrip(), editor.text.rstrip() + app.end_mark):
        choices = {f"f{n}": menu.completion.text_with(one) for n, one in enumerate(menu.offers, 1)}
        if menu.offers:
            choices["ctrl+space"] = written(choices["f1"], menu.completion.phrase(menu.offers[0]))
        right = {
            key: text
            for key, text in choices.items()
            if message.startswith(text) and not message[len(text) :][:1].isalnum()
        }
        typed = editor.text if message.startswith(editor.text) else editor.text.rstrip()
        key = max(right, key=lambda key: len(right[key]), default="")
        await pilot.press(key if len(right.get(key, "")) > len(typed) else message[len(typed)])
        keys += 1
    await pilot.press("enter" if editor.text.rstrip() == message else "f6")
    assert app.line == message
    return keys + 1


async def measure(messages: list[str]) -> None:
    session = Session.open(ModelOptions())
    app = LineApp(session, "", Relay("true"))
    async with app.run_test() as pilot:
        first = [await keys_for(pilot, message) for message in messages]
        again = [await keys_for(pilot, message) for message in messages]
    characters = sum(map(len, messages))
    print(f"{sum(first)} keys for {characters} characters: {sum(first) / characters:.1%}")
    print(f"again: {sum(again) / len(again):.1f} keys a message, at most {max(again)}")


if __name__ == "__main__":
    text = Path(sys.argv[1]).read_text("utf-8") if sys.argv[1:] else MESSAGES
    with tempfile.TemporaryDirectory() as os.environ["PREDICTOR_HOME"]:
        from predictor_app import Predictor

        Predictor.open().suggest("Ready ")  # as after the first start
        asyncio.run(measure(text.splitlines()))
