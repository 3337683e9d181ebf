"""A prompt, the line, and its offers. With a relay, also what became of the last lines."""

import re
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import Label

from lm.errors import PredictorError, error_message
from lm.redaction import PLACEHOLDERS
from predictor_app.editing.offers.line import LineCompletion, spoken_text
from predictor_app.editing.relay import Relay
from predictor_app.editing.session import Session
from predictor_app.library.sent_lines import SentLines
from predictor_app.tui import keys
from predictor_app.tui.internals.keyboard import KeyboardApp
from predictor_app.tui.widgets.lines import Lines
from predictor_app.tui.write.editor import Editor
from predictor_app.tui.write.offering import OfferingView
from predictor_app.views.text import one_line, safe

_SHOWN_LINES = 2
_SENTENCE_START = re.compile(r"(?:\A|(?:[^\W\d]{3}\.|[!?]) +)[¿¡«“\"]?\Z")


class _LineEditor(Editor):
    has_capitals = False

    def type_text(self, text: str) -> None:
        row, column = self.cursor_location
        is_first = self.has_capitals and _SENTENCE_START.search(self.document[row][:column])
        super().type_text(text.upper() if is_first and len(text.upper()) == 1 else text)

    def paste_text(self, text: str) -> None:
        super().paste_text(re.sub(r"[\x00-\x1f\x7f-\x9f]+", " ", text))


class LineView(OfferingView):
    BINDINGS: ClassVar[list[BindingType]] = keys.bindings(keys.IN_A_LINE)

    def __init__(self, app: "LineApp") -> None:
        editor = _LineEditor(app.session)
        editor.has_capitals = bool(app.relay)
        super().__init__(editor, app.status.redraw)
        self._owner, self.panel.display = app, False

    def compose(self) -> ComposeResult:
        yield Horizontal(Label(Content(safe(self._owner.prompt))), self.editor)
        yield self.offer_list

    def complete(self) -> LineCompletion:
        usual = super().complete()
        if self._owner.relay:
            language = usual.predictor.suggester.language(usual.before).language
            usual = replace(usual, after=usual.after + spoken_text(language))
        return LineCompletion(**vars(usual), earlier=self._owner.earlier)

    def action_accept(self) -> None:
        self.menu.is_dismissed = False
        self.action_take(self.menu.index)

    def action_outdent_or_next(self) -> None:
        self.action_highlight(1)

    def action_join(self) -> None:
        """Ctrl+J is also the Enter of a line that was typed before the app had started."""
        if not self.editor.join_suffix():
            self._owner.action_send()

    def action_dismiss(self) -> None:
        super().action_dismiss() if self.editor.text else self.app.exit(return_code=1)


class _Status(Lines):
    def __init__(self, app: "LineApp") -> None:
        super().__init__()
        self._owner = app

    def draw(self) -> Sequence[Text]:
        app, mark = self._owner, self._owner.end_mark.strip()
        hints = ["Tab takes", "^space phrase", "↑ earlier", "^r again" * bool(app.relay)]
        hints += [f"F6 adds “{mark}” and sends" * bool(mark)]
        rows = [Text(f" {app.problem or ' · '.join(filter(None, hints))}", self.part("faint"))]
        for sent in reversed(app.relay.deliveries[-_SHOWN_LINES:] if app.relay else []):
            sign = "✗" if sent.problem else "✓" if sent.is_done else "…"
            note = ": ".join(filter(None, (sent.problem, sent.output)))
            rows.append(Text(f" {sign} {one_line(sent.line, 200 - 160 * bool(note))}  "))
            rows[-1].append(safe(note), self.part("faint"))
        return rows


class LineApp(KeyboardApp):
    CSS = """
    Screen:inline { height: auto; border: none; }
    LineView, Horizontal { height: auto; }
    _LineEditor, _LineEditor:focus {
        width: 1fr; height: auto; max-height: 4; padding: 0; border: none;
        scrollbar-size-vertical: 1;
    }
    _LineEditor > .text-area--suggestion { text-style: dim italic; }
    OfferList, _Status { height: 1; }
    """
    BINDINGS: ClassVar[list[BindingType]] = keys.bindings(keys.SENDING)
    ENABLE_COMMAND_PALETTE, INLINE_PADDING = False, 0

    def __init__(self, session: Session, prompt: str, relay: Relay | None) -> None:
        super().__init__()
        self.session, self.prompt, self.relay, self.theme = session, prompt, relay, "ansi-dark"
        self.line = self.problem = ""  # the last that was sent; what went wrong with storing it
        self._stored, self.earlier = SentLines(session.library.home), list[str]()
        try:
            lines = self._stored.read()
            self.earlier = [x for x in lines if not any(hidden in x for hidden in PLACEHOLDERS)]
        except (PredictorError, OSError) as error:
            self.problem = safe(error_message(error))
        self._walked, self._unsent = 0, ""  # how far Up has gone, and what it replaced
        self.writer = ThreadPoolExecutor(1)
        session.try_out(lists=False)

    def compose(self) -> ComposeResult:
        self.status = _Status(self)
        self.view = LineView(self)
        yield from (self.view, self.status)

    def on_mount(self) -> None:
        if self.relay:
            self.status.styles.height = 1 + _SHOWN_LINES
            self.relay.on_change = self._redraw_soon
        self.view.focus_default()
        self.call_after_refresh(self.view.start)

    def _redraw_soon(self) -> None:
        with suppress(RuntimeError):  # the app has just closed
            self.call_later(self.status.redraw)

    @property
    def end_mark(self) -> str:
        completion = self.view.menu.completion if self.view.editor.text else None
        return completion.end_mark if isinstance(completion, LineCompletion) else ""

    def action_send(self, with_mark: bool = False) -> None:
        line = self.view.editor.text.rstrip() + self.end_mark * with_mark
        if line or not self.relay:
            self._send(line)
            self._show("")

    def action_repeat(self) -> None:
        if self.relay and (line := self.line or "".join(self.earlier[-1:])):
            self._send(line)

    def _send(self, line: str) -> None:
        if self.session.settings.learn and not self.session.is_private:
            self.writer.submit(self._learn, line, self.line)
        self.line, self._walked = line, 0
        self.earlier = [*(one for one in self.earlier if one != line), line]
        if self.relay:
            self.relay.send(line)
            self.status.redraw()
        else:
            self.exit()

    def _learn(self, line: str, previous: str) -> None:
        try:
            self._stored.add(line, previous)
        except (PredictorError, OSError) as error:
            self.problem = safe(f"The line was not learned. {error_message(error)}")

    def action_walk(self, step: int) -> None:
        if not self._walked:
            self._unsent = self.view.editor.text
        self._walked = max(0, min(self._walked + step, len(self.earlier)))
        self._show(self.earlier[-self._walked] if self._walked else self._unsent)

    def _show(self, text: str) -> None:
        self.view.editor.put(text, (0, 0), self.view.editor.document.end)

    def action_end(self) -> None:
        if not self.view.editor.text:
            self.exit(return_code=int(not self.relay))

    def action_cancel(self) -> None:
        self.exit(return_code=1)
