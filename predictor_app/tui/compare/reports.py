"""The Perplexity and Stats tabs, which report on a whole text."""

from collections.abc import Hashable
from typing import ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Button, Input, Label

from lm.errors import PredictorError
from lm.progress import Progress
from lm.study.compare import Comparison, every_method
from lm.study.statistics import Statistics, statistics
from predictor_app.documents import UnreadableError, read_file
from predictor_app.editing.session import Session
from predictor_app.study import compare_on_text
from predictor_app.tui.dialogs.picker import FileDialog, existing_file
from predictor_app.tui.widgets.forms import FormField, FormRow, focus_now
from predictor_app.tui.widgets.observer import ModelObserver
from predictor_app.tui.widgets.scrolling import Frame
from predictor_app.views.charts import statistics_view
from predictor_app.views.comparison import comparison_view
from predictor_app.views.models import lines_of

_MOST_WORDS_UNASKED = 2_000_000  # a larger model takes long enough to wait for Enter


class PerplexityPane(ModelObserver):
    """Every method at every order, on a file or on text held out from training."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "cancel", "Cancel"),
        Binding("down", "to_report", "Go to the tables", show=False),
    ]

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.field = FormField(placeholder="a file, or nothing for an automatic split")
        self.main_widget, self._frame = self.field, Frame("Methods and orders")

    def compose(self) -> ComposeResult:
        with FormRow():
            yield Label("Test on")
            yield self.field
            yield Button("Browse…", id="browse", compact=True)
            yield Button("Compare", "primary", id="run", compact=True)
        yield from (self.notice, self._frame)

    def depends_on(self) -> Hashable:
        return self.counts_key(), self.session.predictor.model.order, self.session.parameters

    def follow(self) -> None:
        stored = self.session.predictor.stored
        if stored.text is None and not self.field.value:
            self._rest("An imported model has no text to hold out. Choose a file to test on.")
        elif stored.manifest.words > _MOST_WORDS_UNASKED:
            self._rest("Press Enter to compare. On a model this large it takes a while.")
        else:
            self._compare()

    @on(Input.Submitted)
    @on(Button.Pressed, "#run")
    def _compare(self) -> None:
        predictor, typed = self.session.predictor.using(), self.field.value
        given = self.session.parameters.at_order(predictor.model.order)
        methods = every_method(predictor.model.table, given)

        def work(progress: Progress) -> Comparison:
            text = _read(typed) if typed.strip() else None
            return compare_on_text(predictor, text, progress, methods)

        def done(comparison: Comparison) -> None:
            held_out = "a tenth of the training text, after counting only the rest"
            self.notice.say(f"Tested on {typed.strip() or held_out}.")
            self._frame.body.update(comparison_view(comparison))
            self.refresh_bindings()

        self._frame.body.update("")
        self.notice.progress("Starting", 0)
        self.request.run(work, done, self.notice.progress)
        self.refresh_bindings()

    @on(Button.Pressed, "#browse")
    def _browse(self) -> None:
        def chosen(typed: str | None) -> None:
            if typed is not None:
                self.field.value = typed
                focus_now(self.field)
                self._compare()

        self.app.push_screen(FileDialog("Test on a file", self.field.value), chosen)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "cancel" or self.notice.is_working

    def action_cancel(self) -> None:
        self._rest("Cancelled. Enter starts again.")

    def action_to_report(self) -> None:
        focus_now(self._frame)

    def _rest(self, message: str) -> None:
        self.request.cancel()
        self._frame.body.update("")
        self.notice.say(message)
        self.refresh_bindings()

    def fail(self, problem: str) -> None:
        self.notice.complain(problem)
        self.refresh_bindings()


def _read(typed: str) -> str:
    path = existing_file(typed)
    try:
        return read_file(path).text
    except UnreadableError as error:
        raise PredictorError(f"Can't read {path.name}: {error}.") from error


class StatsPane(ModelObserver):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("o", "next_order", "Good-Turing order", tooltip="The table for the next order")
    ]

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.main_widget = self._frame = Frame("The training text")
        self._order = 2

    def compose(self) -> ComposeResult:
        yield self._frame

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
            self.request.run(lambda progress: statistics(ngrams, order), self._show)
        else:
            self.request.cancel()
            self._say("An imported model holds probabilities, not counts, so it has no statistics.")

    def _show(self, figures: Statistics) -> None:
        self._frame.body.update(statistics_view(figures))
        self._frame.border_subtitle = f"Good-Turing for {figures.good_turing_order}-grams"

    def fail(self, problem: str) -> None:
        self._say(problem)

    def _say(self, message: str) -> None:
        self._frame.body.update(lines_of(message))
        self._frame.border_subtitle = None
