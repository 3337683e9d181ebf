"""Sentences, and the explanation of the word under the cursor."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from rich.text import Text
from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container
from textual.content import Content

from lm.explanation import Explanation
from lm.model.derivation import derived
from lm.model.sentence import Sentence, TokenScore, explain_token
from lm.progress import Progress
from predictor_app.library.quotes import Quote
from predictor_app.predictor import Predictor
from predictor_app.tui.widgets.background import LatestRequest
from predictor_app.tui.widgets.forms import focus_now
from predictor_app.tui.widgets.scrolling import FramedLines
from predictor_app.tui.widgets.sentence_list import SentenceList
from predictor_app.views.explanation import explanation_lines
from predictor_app.views.models import lines_of
from predictor_app.views.panel import panel_rows
from predictor_app.views.rows import wrapped
from predictor_app.views.sentences import Marking
from predictor_app.views.shares import amount
from predictor_app.views.text import safe

_SIDE_BY_SIDE = 120  # columns
Why = Callable[[Sentence, TokenScore], Explanation]


class ExplanationPane(FramedLines):
    """The same as the editor's panel, or the whole explanation."""

    def __init__(self) -> None:
        super().__init__()
        self.explanation: Explanation | None = None
        self._quotes: Sequence[Quote] = ()
        self._message = ""
        self._is_full = False
        self._lines: list[Text] = []

    def show(self, answer: tuple[Explanation, Sequence[Quote]]) -> None:
        self.explanation, self._quotes = answer
        self._lay_out()
        self.reveal(0)

    def say(self, message: str) -> None:
        self.explanation, self._message = None, message
        self._lay_out()

    def toggle_full(self) -> None:
        self._is_full = not self._is_full
        self._lay_out()

    @on(events.Resize)
    def _lay_out(self) -> None:
        why, width, height = self.explanation, self.line_width, self.size.height
        keys = []
        if why is None:
            self.border_title = "Why this word?"
            self._lines = [row.text for row in wrapped(lines_of(self._message), width)]
        else:
            figure = amount(why.probability, why.is_probability)
            self.border_title = Content(f"Why “{safe(why.word)}”?  {figure}")
            keys.append("Enter: in brief" if self._is_full else "Enter: in full")
            self._lines = (
                explanation_lines(why, width, self._quotes, heading=False)
                if self._is_full
                else [row.text for row in panel_rows(why, width, height, self._quotes)]
            )
        if len(self._lines) > height:
            keys.append("PgDn: more")
        self.border_subtitle = " · ".join(keys)
        self.set_line_count(len(self._lines))

    def line(self, index: int) -> Text:
        return self._lines[index]


class Inspector(Container):
    """A wide one always explains, at the side. A narrow one explains below, when asked."""

    DEFAULT_CSS = """
    Inspector {
        height: 1fr;
        & > ExplanationPane { display: none; height: 5fr; }
        & > SentenceList { height: 2fr; min-height: 6; }
        &.-open > ExplanationPane { display: block; }
        &.-wide {
            layout: horizontal;
            & > SentenceList { width: 1fr; height: 100%; }
            & > ExplanationPane { display: block; width: 45%; max-width: 90; height: 100%; }
        }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "close", "Close", tooltip="Close the explanation"),
        Binding("pagedown", "page(1)", "Scroll the explanation down", show=False, priority=True),
        Binding("pageup", "page(-1)", "Scroll the explanation up", show=False, priority=True),
    ]

    def __init__(self, title: str, marking: Marking, gap: int = 1) -> None:
        super().__init__()
        self.list = SentenceList(marking, gap)
        self.list.border_title = title
        self.pane = ExplanationPane()
        self._predictor: Predictor | None = None
        self._why: Why | None = None
        self._explaining = LatestRequest(self, self.pane.say)

    def compose(self) -> ComposeResult:
        yield from (self.list, self.pane)

    def show(
        self,
        predictor: Predictor,
        sentences: Sequence[Sentence],
        legend: Text,
        why: Why | None = None,
    ) -> None:
        """`predictor` is the one that made the sentences, which may no longer be the open one."""
        self._predictor, self._why = predictor, why
        self.list.border_subtitle = legend
        self.list.show(sentences)

    def release_old_model(self, in_use: Predictor) -> bool:
        """Returns whether the sentences came from another model, and so have gone with it."""
        if self._predictor is None or self._predictor.stored is in_use.stored:
            return False
        self.show(in_use, [], Text())
        self._predictor = None
        return True

    @property
    def is_explaining(self) -> bool:
        return self.has_class("-open") or self.has_class("-wide")

    def on_resize(self, event: events.Resize) -> None:
        is_wide = event.size.width >= _SIDE_BY_SIDE
        if is_wide != self.has_class("-wide"):
            self.set_class(is_wide, "-wide").remove_class("-open")
            self._explain()

    def on_sentence_list_opened(self, event: SentenceList.Opened) -> None:
        if not self.is_explaining:
            self.add_class("-open")
            self._explain()
        elif not event.by_click:
            self.pane.toggle_full()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.has_class("-open") if action == "close" else self.is_explaining

    def action_close(self) -> None:
        focus_now(self.list)
        self.remove_class("-open")
        self._explain()

    def action_page(self, step: int) -> None:
        self.pane.scroll_relative(y=step * max(1, self.pane.size.height - 1), animate=False)

    @on(SentenceList.CursorMoved)
    def _explain(self) -> None:
        self.list.shows_cursor = self.is_explaining
        self.list.refresh()
        self.refresh_bindings()
        current = self.list.current
        if not (current and self._predictor and self.is_explaining):
            self._explaining.cancel()
            self.pane.say("")
            return
        shared, why = self._predictor, self._why

        def work(progress: Progress) -> tuple[Explanation, list[Quote]]:
            predictor = shared.using()
            ngrams, model = predictor.stored.ngrams, predictor.model
            explanation = why(*current) if why else explain_token(ngrams, model, *current)
            if not why:
                explanation = derived(explanation, model, ngrams.vocabulary)
            return explanation, predictor.quotes(explanation)

        self._explaining.run(work, self.pane.show)
