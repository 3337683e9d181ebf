"""Every method at every order, on a file or on text held out from training."""

from collections.abc import Hashable
from typing import ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Button, Input, Label, Static

from lm.errors import PredictorError
from lm.progress import Progress
from lm.study.compare import Comparison, every_method
from predictor_app.documents import UnreadableError, read_file
from predictor_app.editing.session import Session
from predictor_app.study import compare_on_text
from predictor_app.tui.dialogs.picker import FileDialog, existing_path
from predictor_app.tui.widgets.background import LatestRequest
from predictor_app.tui.widgets.focus import focus_now
from predictor_app.tui.widgets.forms import FormField, FormRow, Notice
from predictor_app.tui.widgets.observer import ModelObserver
from predictor_app.tui.widgets.scrolling import Frame
from predictor_app.views.comparison import comparison_view

_MOST_WORDS_UNASKED = 2_000_000  # a larger model takes long enough to wait for Enter


class PerplexityPane(ModelObserver):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "cancel", "Cancel"),
        Binding("down", "to_report", "Go to the tables", show=False),
    ]

    def __init__(self, session: Session, *, id: str | None = None) -> None:
        super().__init__(session, id=id)
        self.field = FormField(placeholder="a file, or nothing for an automatic split")
        self.notice = Notice()
        self._report = Static()
        self._frame = Frame(self._report)
        self._frame.border_title = "Methods and orders"
        self._comparing = LatestRequest(self, self._fail)

    def compose(self) -> ComposeResult:
        with FormRow():
            yield Label("Test on")
            yield self.field
            yield Button("Browse…", id="browse", compact=True)
            yield Button("Compare", "primary", id="run", compact=True)
        yield self.notice
        yield self._frame

    def focus_default(self) -> None:
        focus_now(self.field)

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
            self._report.update(comparison_view(comparison))
            self.refresh_bindings()

        self._report.update("")
        self.notice.progress("Starting", 0)
        self._comparing.run(work, done, self.notice.progress)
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
        self._comparing.cancel()
        self._report.update("")
        self.notice.say(message)
        self.refresh_bindings()

    def _fail(self, problem: str) -> None:
        self.notice.complain(problem)
        self.refresh_bindings()


def _read(typed: str) -> str:
    path = existing_path(typed)
    if path.is_dir():
        raise PredictorError("That is a folder. Choose a file in it.")
    try:
        return read_file(path).text
    except UnreadableError as error:
        raise PredictorError(f"Can't read {path.name}: {error}.") from error
