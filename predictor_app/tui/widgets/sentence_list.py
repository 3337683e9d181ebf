"""Sentences with a cursor that moves from word to word."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from rich.cells import cell_len
from rich.text import Text
from textual import events, on
from textual.binding import Binding, BindingType
from textual.message import Message

from lm.model.sentence import Sentence, TokenScore
from predictor_app.tui.widgets.scrolling import FramedLines
from predictor_app.views.sentences import AMBER, Marking, marked_rows

_GUTTER = 2


@dataclass(frozen=True)
class _Word:
    sentence: int
    token_score: TokenScore
    line: int
    start: int
    end: int  # in characters of its line
    columns: range


class SentenceList(FramedLines):
    DEFAULT_CSS = "SentenceList { padding: 0; }"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "step(-1)", "Previous word", show=False),
        Binding("right", "step(1)", "Next word", show=False),
        Binding("up", "climb(-1)", "Line above", show=False),
        Binding("down", "climb(1)", "Line below", show=False),
        Binding("home", "edge(0)", "First word of the sentence", show=False),
        Binding("end", "edge(-1)", "Last word of the sentence", show=False),
        Binding("enter", "open", "Explain", tooltip="Why the word has its probability"),
    ]

    class CursorMoved(Message):
        """The cursor is on another word."""

    @dataclass
    class Opened(Message):
        """The user asks about the word under the cursor."""

        by_click: bool = False

    class LeftByTop(Message):
        """Up was pressed on the first line."""

    def __init__(self, marking: Marking, gap: int) -> None:
        """`gap` is the number of blank lines between sentences."""
        super().__init__()
        self.sentences: Sequence[Sentence] = ()
        self.shows_cursor = False  # even without the focus
        self.marking, self._gap = marking, gap
        self._lines: list[Text] = []
        self._words: list[_Word] = []
        self._first_lines: list[int] = []  # by sentence
        self._cursor = 0

    @property
    def current(self) -> tuple[Sentence, TokenScore] | None:
        if not self._words:
            return None
        word = self._words[self._cursor]
        return self.sentences[word.sentence], word.token_score

    def show(self, sentences: Sequence[Sentence]) -> None:
        # If only the figures have changed, as with another method, the cursor stays on its word.
        if [s.tokens for s in sentences] != [s.tokens for s in self.sentences]:
            self._cursor = 0
        self.sentences = sentences
        self._lay_out()
        self.post_message(self.CursorMoved())

    @on(events.Resize)
    def _lay_out(self) -> None:
        self._lines, self._words, self._first_lines = [], [], []
        for number, sentence in enumerate(self.sentences):
            self._lines += [Text()] * (number and self._gap)
            self._first_lines.append(len(self._lines))
            for row in marked_rows(sentence, self.marking, max(self.line_width - _GUTTER, 10)):
                for index, (start, end) in row.spans.items():
                    left, right = (cell_len(row.words.plain[:at]) for at in (start, end))
                    columns = range(_GUTTER + left, _GUTTER + right)
                    token_score, line = sentence.scored[index], len(self._lines)
                    self._words.append(_Word(number, token_score, line, start, end, columns))
                self._lines += [row.words, row.figures] if row.figures else [row.words]
            if sentence.is_copy:
                self._lines.append(Text("⚑ copied from the training text", f"italic {AMBER}"))
        self._cursor = max(0, min(self._cursor, len(self._words) - 1))
        self.set_line_count(len(self._lines))
        self._reveal_cursor()

    def line(self, index: int) -> Text:
        text, mark = self._lines[index].copy(), ""
        if self._words and (self.has_focus or self.shows_cursor):
            word = self._words[self._cursor]
            mark = "▸" * (index == self._first_lines[word.sentence])
            if index == word.line:
                style = "bold reverse" if self.has_focus else "bold underline"
                text.stylize(style, word.start, word.end)
        return Text.assemble(mark.ljust(_GUTTER), text)

    def _reveal_cursor(self) -> None:
        line = self._words[self._cursor].line if self._words else 0
        if self._cursor == 0:
            self.reveal(0)  # a long prompt comes before the first word
        self.reveal(line, 3)  # with its figure, and the flag of a copy

    def _go(self, index: int) -> None:
        if 0 <= index < len(self._words):
            self._cursor = index
            self._reveal_cursor()
            self.post_message(self.CursorMoved())

    def _nearest(self, line: int, column: int) -> int:
        def distance(index: int) -> int:
            columns = self._words[index].columns
            return max(columns.start - column, column - columns.stop + 1, 0)

        return min((i for i, word in enumerate(self._words) if word.line == line), key=distance)

    def action_step(self, step: int) -> None:
        self._go(self._cursor + step)

    def action_climb(self, step: int) -> None:
        if self._words:
            here = self._words[self._cursor]
            beyond = [word.line for word in self._words if (word.line - here.line) * step > 0]
            if beyond:
                self._go(self._nearest(beyond[0 if step > 0 else -1], here.columns.start))
                return
        if step < 0:
            self.post_message(self.LeftByTop())

    def action_edge(self, which: int) -> None:
        if self._words:
            sentence = self._words[self._cursor].sentence
            self._go([i for i, word in enumerate(self._words) if word.sentence == sentence][which])

    def action_open(self) -> None:
        if self._words:
            self.post_message(self.Opened())

    def on_click(self, event: events.Click) -> None:
        if offset := event.get_content_offset(self):
            line = offset.y + self.scroll_offset.y
            for index, word in enumerate(self._words):
                height = 2 if self.marking(word.token_score)[1] else 1  # with its figure
                if 0 <= line - word.line < height and offset.x in word.columns:
                    self._go(index)
                    self.post_message(self.Opened(by_click=True))
