"""One screen at a time, in a frame that leaves it the room that the app does."""

import asyncio
import os
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import pytest
from textual._context import visible_screen_stack
from textual.events import Key
from textual.widgets import Footer, Static

from predictor_app.library.import_export import import_model
from predictor_app.tui.internals.keyboard import KeyboardApp
from tests.sessions import open_session

SNAPSHOTS = Path(__file__).parent / "snapshots"
both_sizes = pytest.mark.parametrize("size", [(80, 24), (140, 40)], ids=["80x24", "140x40"])

STORY = """The cat sat on the mat. The cat sat on the step. The dog sat on the mat.
The dog ran to the river. A bird sang in San Francisco. We flew to San Francisco.
They live in San Francisco. The cat ran to the house. The old cat slept in the sun.
We sat by the river. A dog barked at the cat. The bird flew to the house.
"""
ARPA = """\\data\\
ngram 1=5
ngram 2=3

\\1-grams:
-1.0 <unk> 0
-99 <s> -0.3
-0.5 </s> 0
-0.5 red -0.3
-0.6 fox -0.3

\\2-grams:
-0.2 <s> red
-0.2 red fox
-0.2 fox </s>

\\end\\
"""


def import_tiny(home, folder, name="foreign"):
    (folder / "tiny.arpa").write_text(ARPA)
    import_model(home, name, folder / "tiny.arpa")
    return name


class Host(KeyboardApp):
    CSS = "#header { height: 2; }"

    def __init__(self, view):
        super().__init__()
        self.view = view
        self.sent = []
        self.animation_level = "none"

    def compose(self):
        yield Static(id="header")
        yield self.view
        yield Footer(show_command_palette=False)

    def on_mount(self):
        self.view.focus_default()

    def on_generate_view_send_to_editor(self, message):
        self.sent.append(message.text)


class User:
    """Waits, after each thing done, for the work that it started."""

    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app
        self.session = pilot.app.session

    @property
    def view(self):
        return self.app.view

    async def settle(self):
        """Until nothing is at work and the picture stands still."""
        pictures = []
        async with asyncio.timeout(120):
            while len(pictures) < 2 or pictures[-1] != pictures[-2]:
                await self.pilot.pause(0)
                painted = asyncio.Event()
                self.app.call_after_refresh(painted.set)
                with suppress(TimeoutError):  # a dialog that is closing drops the callback
                    await asyncio.wait_for(painted.wait(), 1)
                if any(not worker.is_finished for worker in self.app.workers):
                    pictures.clear()
                    await asyncio.sleep(0.005)
                else:
                    pictures.append(self.screen)

    def send(self, key):
        character = " " if key == "space" else key if len(key) == 1 else None
        self.app.post_message(Key(key, character))

    async def press(self, *keys):
        for key in keys:
            self.send(key)
            await self.settle()

    async def fill(self, selector, value):
        field = self.app.screen.query_one(selector)
        field.focus()
        field.value = value
        field.cursor_position = len(value)
        await self.settle()

    async def click_on(self, text):
        lines = self.screen.splitlines()
        y = max(y for y, line in enumerate(lines) if text in line)
        await self.pilot.click(offset=(lines[y].index(text), y))
        await self.settle()

    async def wait_for(self, text):
        async with asyncio.timeout(60):
            while text not in self.screen:
                await self.pilot.pause(0.02)

    @property
    def screen(self):
        visible_screen_stack.set(self.app._background_screens)  # what shows behind a dialog
        strips = self.app.screen._compositor.render_strips()
        return "".join(strip.text.rstrip() + "\n" for strip in strips)

    @property
    def dialog_text(self):
        return " ".join(str(label.content) for label in self.app.screen.query(Static))

    def matches_snapshot(self, name):
        """UPDATE_SNAPSHOTS=1 stores what is on the screen."""
        path = SNAPSHOTS / f"{name}-{self.app.size.width}x{self.app.size.height}.txt"
        if os.environ.get("UPDATE_SNAPSHOTS"):
            path.write_text(self.screen, encoding="utf-8")
        assert self.screen == path.read_text(encoding="utf-8")


@asynccontextmanager
async def showing(view_class, size=(80, 24), **options):
    session = open_session(**options)
    app = Host(view_class(session))
    app.session = session
    async with app.run_test(size=size, notifications=True) as pilot:
        user = User(pilot)
        await user.settle()
        yield user
