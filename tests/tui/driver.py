"""Someone at the keyboard of the whole app."""

import asyncio
import os
import time
from contextlib import asynccontextmanager
from pathlib import Path

from textual import events
from textual._context import visible_screen_stack
from textual.keys import _character_to_key

from predictor_app.editing.files.text_file import TextFile
from predictor_app.tui.app import PredictorApp
from tests.sessions import open_session

SNAPSHOTS = Path(__file__).parent / "snapshots"
LETTERS = """Thank you very much for the letter. Thank you very much for the book.
Thank you very much for the letter. We thank you for coming. It was very good of you.
The government has a budget. I don't know many people. We must meet on Monday.
You must come to the café. The morning was very mild. Thank you very much for the letter.
"""


class Writer:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app
        self.view, self.editor = pilot.app.write, pilot.app.write.editor

    def send(self, *keys):
        """Queue keys as one chunk, as a slow link delivers them."""
        for key in keys:
            name, character = (_character_to_key(key), key) if len(key) == 1 else (key, None)
            self.app.post_message(events.Key(name, character))

    async def press(self, *keys):
        self.send(*keys)
        await self.settle()

    async def type(self, text):
        await self.press(*text)

    async def paste(self, text):
        self.app.post_message(events.Paste(text))
        await self.settle()

    async def settle(self):
        for _ in range(3):  # a key makes offers, which make a layout, which makes a paint
            if self.app.return_code is None:
                await self.pilot.pause(0)

    async def until(self, condition):
        deadline = time.monotonic() + 30
        while not condition():
            assert time.monotonic() < deadline, self.screen
            await asyncio.sleep(0.01)

    async def sees(self, text):
        await self.until(lambda: text in self.screen)

    async def click_on(self, text):
        await self.sees(text)
        lines = self.screen.splitlines()
        y = max(y for y, line in enumerate(lines) if text in line)
        await self.pilot.click(offset=(lines[y].index(text), y))
        await self.settle()

    async def resize(self, width, height):
        await self.pilot.resize_terminal(width, height)
        await self.settle()

    @property
    def text(self):
        return self.editor.text

    @property
    def offers(self):
        return [offer.word for offer in self.view.offer_list.offers]

    @property
    def notices(self):
        return " ".join(notice.message for notice in self.app._notifications)

    @property
    def screen(self):
        visible_screen_stack.set(self.app._background_screens)  # what shows behind a dialog
        strips = self.app.screen._compositor.render_strips()
        return "".join(strip.text.rstrip() + "\n" for strip in strips)

    async def matches_snapshot(self, name, rows=None):
        """UPDATE_SNAPSHOTS=1 stores what is on the screen."""

        def seen():
            return "".join(self.screen.splitlines(keepends=True)[:rows])

        path = SNAPSHOTS / f"{name}-{self.app.size.width}x{self.app.size.height}.txt"
        await self.until(lambda: self.view.panel.quotes is not None)  # the last part to come
        if os.environ.get("UPDATE_SNAPSHOTS"):
            await self.pilot.pause(0.5)
            path.write_text(seen(), encoding="utf-8")
        await self.until(lambda: seen() == path.read_text(encoding="utf-8"))


@asynccontextmanager
async def writing(path=None, size=(80, 24), **options):
    app = PredictorApp(open_session(**options), path and TextFile.open(path))
    painted = asyncio.Event()
    app.after_first_paint = painted.set
    app.animation_level = "none"
    try:
        async with app.run_test(size=size, notifications=True) as pilot:
            await asyncio.wait_for(painted.wait(), 60)
            writer = Writer(pilot)
            await writer.settle()
            yield writer
    finally:
        app.files.close()
