"""Keys take effect in the order they arrive.

Textual runs a binding in the app's queue and types a letter in the widget's, so when several
keys come in one chunk, as they do over SSH, Backspace or Tab overtakes the letters before it.
Here one queue does both.
"""

from textual import events
from textual.app import App
from textual.widgets import Input


class TextTarget:
    """A widget whose keys are all handled in the app's queue."""

    def type_text(self, text: str) -> None:
        raise NotImplementedError

    def paste_text(self, text: str) -> None:
        raise NotImplementedError


class Field(Input, TextTarget):
    def type_text(self, text: str) -> None:
        self.replace(text, *self.selection)

    def paste_text(self, text: str) -> None:
        self.type_text("".join(filter(str.isprintable, text)))


class InOrderApp(App[None]):
    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key | events.Paste) and not event.is_forwarded:
            self.app_focus = True  # gives the focus back, if the terminal said that it had left
            if isinstance(target := self.focused, TextTarget):
                await self._deliver(event, target)
                return
            if isinstance(event, events.Key) and event.key in ("tab", "shift+tab"):
                await self._run_binding(event.key)  # the focus moves before the next key is sent
                return
        await super().on_event(event)

    async def _deliver(self, event: events.Key | events.Paste, target: TextTarget) -> None:
        if isinstance(event, events.Paste):
            target.paste_text(event.text)
        elif event.character and _is_text(event.character):
            target.type_text(event.character)
        else:
            await self._run_binding(event.key)

    async def _run_binding(self, key: str) -> None:
        if not await self._check_bindings(key, priority=True):
            await self._check_bindings(key)


def _is_text(character: str) -> bool:
    # `isprintable` would drop no-break spaces and the joiners of emoji and of Persian.
    return character >= " " and not "\x7f" <= character <= "\x9f"
