"""Keys: shortcuts work in any layout and with Shift held, and all take effect in order.

A terminal that speaks the kitty keyboard protocol reports a key as the layout names it, with
every modifier: https://sw.kovidgoyal.net/kitty/keyboard-protocol/
"""

import re
import sys
from collections.abc import Callable
from dataclasses import replace

from textual import _xterm_parser, constants, events, on
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.binding import Binding, BindingsMap
from textual.keys import Keys
from textual.widget import Widget
from textual.widgets import Input

from predictor_app.editing.typing.shortcuts import readings

# CSI key:shifted key:key in the US layout ; modifiers:event ; text, and a final character.
_REPORT = re.compile(
    r"\x1b\[(?P<key>\d*)(?::(?P<shifted>\d*)(?::(?P<base>\d*))?)?"
    r"(?:;(?P<modifiers>\d*)(?::(?P<event>\d*))?(?:;(?P<text>[\d:]*))?)?(?P<final>[u~A-FHP-S])"
)
# An input method sends a whole phrase as the text of one report.
_UNFINISHED_TEXT = re.compile(r"\x1b\[[\d:]{0,24};[\d:]{0,8};(?:\d{1,7}:)*+\d{0,7}")
_LONGEST_REPORT = 12_000  # about 2,000 Chinese characters
_LONGEST_SEQUENCE = _xterm_parser._MAX_SEQUENCE_SEARCH_THRESHOLD
_SHIFT, _ALT, _CTRL, _CAPS_LOCK, _NUM_LOCK = 1, 2, 4, 64, 128
_RELEASE = "3"
_ADD_ALTERNATE_KEYS = "\x1b[=4;2u"
_parse_as_textual_does = XTermParser._parse_extended_key


def _parse_report(parser: XTermParser, sequence: str) -> list[events.Key] | None:
    """Textual's parser raises on the fields after a colon, so it is given the report without."""
    # Textual calls this as a sequence grows, and types it out as text once it passes the limit.
    limit = _LONGEST_REPORT if _UNFINISHED_TEXT.fullmatch(sequence) else _LONGEST_SEQUENCE
    _xterm_parser._MAX_SEQUENCE_SEARCH_THRESHOLD = limit
    report = _REPORT.fullmatch(sequence) if sequence[-1:] not in "0123456789:" else None
    if report is None:
        return None
    numbers = map(int, re.findall(r"\d+", sequence))
    if report["event"] == _RELEASE or max(numbers, default=0) > sys.maxunicode:
        return [events.Key(Keys.Ignore, sequence)]
    key, text = int(report["key"] or 1), report["text"] or ""
    bits = max(int(report["modifiers"] or 1) - 1, 0)
    held = bits & ~(_CAPS_LOCK | _NUM_LOCK)
    if held & _CTRL and not held & _ALT:  # both together are AltGr, which types
        text = ""
    if not text and report["final"] == "u" and chr(key).isprintable():
        if not held & ~_SHIFT:
            text = _typed(chr(key), report["shifted"], bits)
        elif report["base"] and not chr(key).isascii():  # Dvorak and AZERTY keep their letters
            key = int(report["base"])
    modifiers = held + 1 if held else ""
    return _parse_as_textual_does(parser, f"\x1b[{key};{modifiers};{text}{report['final']}")


def _typed(character: str, shifted: str | None, bits: int) -> str:
    """The text field, for a terminal that leaves it out."""
    if character.isalpha():
        is_capital = bool(bits & _SHIFT) != bool(bits & _CAPS_LOCK)
        return ":".join(str(ord(c)) for c in (character.upper() if is_capital else character))
    return shifted if shifted and bits & _SHIFT else str(ord(character))


# The drivers make their own parsers, so a subclass would not be used.
XTermParser._parse_extended_key = _parse_report  # type: ignore[assignment]


class TextTarget:
    """A widget whose keys are all handled in the app's queue."""

    def type_text(self, text: str) -> None:
        raise NotImplementedError

    def paste_text(self, text: str) -> None:
        self.type_text(text)


class Field(Input, TextTarget):
    def type_text(self, text: str) -> None:
        self.replace(text, *self.selection)

    def paste_text(self, text: str) -> None:
        self.type_text("".join(filter(str.isprintable, text)))


class KeyboardApp(App[None]):
    """Runs bindings and types letters in one queue.

    Textual runs a binding in the app's queue and types a letter in the widget's, so when several
    keys come in one chunk, as they do over SSH, Backspace or Tab overtakes the letters before it.
    """

    @on(events.Mount)
    def _ask_for_alternate_keys(self) -> None:
        # The terminal then names each key's place, also in layouts that we have no table of.
        if self._driver is not None and not constants.DISABLE_KITTY_KEY:
            self._driver.write(_ADD_ALTERNATE_KEYS)

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key | events.Paste) and not event.is_forwarded:
            self.app_focus = True  # gives the focus back, if the terminal said that it had left
            if isinstance(event, events.Key) and await self._deliver(event):
                return
            if isinstance(event, events.Paste) and isinstance(self.focused, TextTarget):
                # Terminals send the line ends of pasted text as CR.
                self.focused.paste_text(event.text.replace("\r\n", "\n").replace("\r", "\n"))
                return
        await super().on_event(event)

    async def _deliver(self, event: events.Key) -> bool:
        """Returns False if the key is left to Textual. Tab never is, as it moves the focus."""
        focused, character = self.focused, event.character
        if not (focused and focused.check_consume_key(event.key, character)):
            event.key = next(filter(self._is_bound, readings(event.key)), event.key)
        if not (isinstance(focused, TextTarget) or event.key in ("tab", "shift+tab")):
            return False
        if isinstance(focused, TextTarget) and character and _is_text(character):
            focused.type_text(character)
        elif not await self._check_bindings(event.key, priority=True):
            await self._check_bindings(event.key)
        return True

    def _is_bound(self, key: str) -> bool:
        return any(key in bindings.key_to_bindings for _, bindings in self.screen._binding_chain)

    def copy_to_clipboard(self, text: str) -> None:
        """The terminal gets "?" for a file's undecodable bytes; a paste here gives them back."""
        super().copy_to_clipboard(text.encode(errors="replace").decode())
        self._clipboard = text


def _is_text(character: str) -> bool:
    # `isprintable` would drop no-break spaces and the joiners of emoji and of Persian.
    return character >= " " and not "\x7f" <= character <= "\x9f"


def bind_with_priority(widget: Widget, keys: str, action: str) -> None:
    """For one widget. Textual's public way declares keys for a whole class."""
    widget._bindings.bind(keys, action, priority=True)


def relabel(widget: Widget, say: Callable[[str], str]) -> None:
    """Gives the widget's own keys other words in the footer."""
    own = Binding.make_bindings(widget.BINDINGS)
    widget._bindings = BindingsMap(replace(one, description=say(one.description)) for one in own)
    widget.refresh_bindings()
