"""The bigram tables of some typed words, under the method in use."""

from collections.abc import Hashable
from typing import ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Input, Label, Static

from lm.study.bigram_table import BigramTable
from predictor_app.editing.session import Session
from predictor_app.study import table_of
from predictor_app.tui.widgets.background import LatestRequest
from predictor_app.tui.widgets.focus import focus_now
from predictor_app.tui.widgets.forms import FormField, FormRow, Notice
from predictor_app.tui.widgets.observer import ModelObserver
from predictor_app.tui.widgets.scrolling import Frame
from predictor_app.views.bigram_table import table_heading, table_view

_MOST_WORDS = 20  # the tables are drawn again on every key


class TablePane(ModelObserver):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down", "to_tables", "Go to the tables", show=False)
    ]

    def __init__(self, session: Session, *, id: str | None = None) -> None:
        super().__init__(session, id=id)
        self.field = FormField(placeholder="a few words, <s> or </s>; these are the commonest")
        self.notice = Notice()
        self._report = Static()
        self._frame = Frame(self._report)
        self._frame.border_title = "What follows each word"
        self._asking = LatestRequest(self, self._fail)

    def compose(self) -> ComposeResult:
        yield FormRow(Label("Words"), self.field)
        yield self.notice
        yield self._frame

    def focus_default(self) -> None:
        focus_now(self.field)

    @on(Input.Submitted)
    def action_to_tables(self) -> None:
        focus_now(self._frame)

    def depends_on(self) -> Hashable:
        return super().depends_on(), frozenset(self.session.predictor.forgotten)

    @on(Input.Changed)
    def follow(self) -> None:
        predictor, text = self.session.predictor.using(), self.field.value

        def done(table: BigramTable) -> None:
            self.notice.say(table_heading(table, predictor.model.method))
            self._report.update(table_view(table, counts_last=True))
            self._frame.border_subtitle = "Ctrl+T: next method" * predictor.model.is_counted

        self._asking.run(lambda progress: table_of(predictor, text, _MOST_WORDS), done)

    def _fail(self, problem: str) -> None:
        self._report.update("")
        self.notice.complain(problem)
