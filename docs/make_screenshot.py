"""Regenerates docs/screenshot.svg from the real app and the sample model.

python docs/make_screenshot.py
"""

import asyncio
import os
import re
import tempfile
from pathlib import Path

from predictor_app import Predictor
from predictor_app.editing.files.text_file import TextFile
from predictor_app.editing.session import Session
from predictor_app.options import ModelOptions
from predictor_app.tui.app import PredictorApp

SIZE = (116, 27)
OPENING = "Hi Sam,\n\n"
TYPED = (
    "Thanks for sending the notes from the meeting. I will go through them this afternoon, and "
    "we can talk about the budget at the end of the week. If anything changes, please let m"
)


async def write_letter(app: PredictorApp) -> str:
    async with app.run_test(size=SIZE) as pilot:
        await pilot.pause()
        view = app.write
        view.editor.paste_text(OPENING)
        *words, unfinished = TYPED.split(" ")
        for word in words:  # as a typist would: take a word as soon as it is on offer
            letters = word.rstrip(".,")
            for letter in letters:
                if offer := next((o for o in view.menu.offers if o.word == letters), None):
                    view.editor.take(offer)
                    break
                view.editor.type_text(letter)
            for character in f"{word[len(letters) :]} ":
                view.editor.type_text(character)
        await pilot.press(*unfinished)
        await pilot.pause(1)  # for the phrase and the quotations
        return app.export_screenshot()


def main() -> None:
    os.environ.pop("NO_COLOR", None)
    with tempfile.TemporaryDirectory() as folder:
        os.environ["PREDICTOR_HOME"] = folder
        Predictor.open().suggest(OPENING)  # so that every source is ready
        app = PredictorApp(Session.open(ModelOptions()), TextFile(Path(folder, "letter.md")))
        picture = asyncio.run(write_letter(app))
        app.files.close()
    # A picture in a README can't load a web font, so it names fonts that systems have.
    picture = re.sub(r"@font-face \{.*?\}\s*", "", picture, flags=re.DOTALL)
    picture = picture.replace("Fira Code, monospace", "Menlo, DejaVu Sans Mono, monospace")
    picture = picture.replace("<text ", '<text xml:space="preserve" ')
    Path(__file__).with_name("screenshot.svg").write_text(picture, encoding="utf-8")


if __name__ == "__main__":
    main()
