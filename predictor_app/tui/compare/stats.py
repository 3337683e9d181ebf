"""Charts of what the training text looks like."""

from collections.abc import Hashable
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Static

from lm.study.statistics import Statistics, statistics
from predictor_app.editing.session import Session
from predictor_app.tui.widgets.background import LatestRequest
from predictor_app.tui.widgets.focus import focus_now
from predictor_app.tui.widgets.observer import ModelObserver
from predictor_app.tui.widgets.scrolling import Frame
from predictor_app.views.charts import statistics_view
from predictor_app.views.models import lines_of


class StatsPane(ModelObserver):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("o", "next_order", "Good-Turing order", tooltip="The table for the next order")
    ]

    def __init__(self, session: Session, *, id: str | None = None) -> None:
        super().__init__(session, id=id)
        self._report = Static()
        self._frame = Frame(self._report)
        self._frame.border_title = "The training text"
        self._order = 2
        self._counting = LatestRequest(self, self._say)

    def compose(self) -> ComposeResult:
        yield self._frame

    def focus_default(self) -> None:
        focus_now(self._frame)

    def depends_on(self) -> Hashable:
        return self.counts_key()

    def follow(self) -> None:
        self._say("Counting…")
        self._count()

    def action_next_order(self) -> None:
        self._order = self._order % self.session.predictor.model.trie.order + 1
        self._count()

    def _count(self) -> None:
        model, ngrams = self.session.predictor.model, self.session.predictor.stored.ngrams
        order = self._order = min(self._order, model.trie.order)
        if model.is_counted:
            self._counting.run(lambda progress: statistics(ngrams, order), self._show)
        else:
            self._counting.cancel()
            self._say("An imported model holds probabilities, not counts, so it has no statistics.")

    def _show(self, figures: Statistics) -> None:
        self._report.update(statistics_view(figures))
        self._frame.border_subtitle = f"Good-Turing for {figures.good_turing_order}-grams"

    def _say(self, message: str) -> None:
        self._report.update(lines_of(message))
        self._frame.border_subtitle = None
