"""Shortcuts that work in any layout and with Shift held.

A terminal that speaks the kitty keyboard protocol reports a key as the layout names it, with
every modifier: https://sw.kovidgoyal.net/kitty/keyboard-protocol/
"""

import re
import sys

from textual import _xterm_parser, constants, events, on
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.keys import Keys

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


class AnyLayoutApp(App[None]):
    @on(events.Mount)
    def _ask_for_alternate_keys(self) -> None:
        # The terminal then names each key's place, also in layouts that we have no table of.
        if self._driver is not None and not constants.DISABLE_KITTY_KEY:
            self._driver.write(_ADD_ALTERNATE_KEYS)

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key) and not event.is_forwarded:
            self.app_focus = True  # the bindings depend on the focus, which this gives back
            focused = self.focused
            if not (focused and focused.check_consume_key(event.key, event.character)):
                event.key = next(filter(self._is_bound, readings(event.key)), event.key)
        await super().on_event(event)

    def _is_bound(self, key: str) -> bool:
        return any(key in bindings.key_to_bindings for _, bindings in self.screen._binding_chain)
