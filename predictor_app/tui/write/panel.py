"""The panel: why one word has its probability."""

from collections.abc import Sequence

from rich.text import Text
from textual import events
from textual.content import Content

from lm.explanation import Explanation
from predictor_app.library.quotes import Quote
from predictor_app.tui.widgets.lines import Lines
from predictor_app.views.explanation import leading_source, ranked_sources
from predictor_app.views.panel import panel_rows
from predictor_app.views.rows import Row, wrapped
from predictor_app.views.shares import amount
from predictor_app.views.terms import help_for
from predictor_app.views.text import safe

_NOTHING_TO_EXPLAIN = "Type, or move the cursor onto a word, to see how likely it is and why."


class Panel(Lines):
    def __init__(self) -> None:
        super().__init__()
        self.explanation: Explanation | None = None
        self.quotes: Sequence[Quote] | None = None  # None until they have been looked for
        self._source = ""  # the name of a source that the user chose to see the path of
        self._rows: list[Row] = []
        self._first = 0  # the index of the first row in view

    def show(self, explanation: Explanation | None, is_written: bool = False) -> None:
        if not (explanation and self.explanation and _same_ngram(explanation, self.explanation)):
            self.quotes = None
        if not (explanation and self.explanation and explanation.token == self.explanation.token):
            self._source = ""
        title = "Why?"
        if explanation is not None and explanation.is_snippet:
            title = "Snippet"
        elif explanation is not None:
            figure = amount(explanation.probability, explanation.is_probability)
            subject = "a sentence end" if explanation.word == "</s>" else f"“{explanation.word}”"
            title = f"Why {safe(subject)}{', as written' * is_written}? {figure}"
        if (explanation, title) != (self.explanation, self.border_title):
            self.explanation, self._first = explanation, 0
            self.border_title = Content(title)
            self.redraw()

    def quote(self, quotes: Sequence[Quote]) -> None:
        self.quotes = quotes
        if quotes:
            self.redraw()

    def step_source(self, step: int) -> None:
        if self.explanation is not None:
            ranked = ranked_sources(self.explanation)
            self._choose(ranked[(ranked.index(self._shown) + step) % len(ranked)])

    @property
    def _shown(self) -> int:
        if self.explanation is None:
            return 0
        names = [source.name for source in self.explanation.sources]
        is_chosen = self._source in names
        return names.index(self._source) if is_chosen else leading_source(self.explanation)

    def _choose(self, source: int) -> None:
        if self.explanation is not None and source < len(self.explanation.sources):
            self._source = self.explanation.sources[source].name
            self.redraw()

    def draw(self) -> Sequence[Text]:
        width, height = self.size
        if self.explanation is None:
            self._rows = wrapped(Text(_NOTHING_TO_EXPLAIN, self.part("faint")), width)
        else:
            quotes, shown = self.quotes or (), self._shown
            self._rows = panel_rows(
                self.explanation, width, height, quotes, shown=shown, palette=self.palette
            )
        self._first = max(0, min(self._first, len(self._rows) - height))
        return [row.text for row in self._rows[self._first :]]

    def _row_at(self, event: events.MouseEvent) -> Row | None:
        at = event.get_content_offset(self)
        if at is None or self._first + at.y >= len(self._rows):
            return None
        return self._rows[self._first + at.y].at(at.x)

    def on_click(self, event: events.Click) -> None:
        if (row := self._row_at(event)) and row.source is not None:
            self._choose(row.source)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        row = self._row_at(event)
        self.tooltip = Content(help_for(row.term)) if row and row.term else None

    def on_mouse_scroll_down(self) -> None:
        self._first += 2
        self.redraw()

    def on_mouse_scroll_up(self) -> None:
        self._first -= 2
        self.redraw()


def _same_ngram(one: Explanation, other: Explanation) -> bool:
    return one.token == other.token and one.sources[0].levels == other.sources[0].levels
