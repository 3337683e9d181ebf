"""Dialogs with fields, a line for messages, and two buttons."""

from collections.abc import Callable
from typing import ClassVar, TypeVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup
from textual.content import Content
from textual.widgets import Button, Input, Label, Static

from lm.errors import PredictorError
from predictor_app.tui.dialogs.dialog import Dialog
from predictor_app.tui.widgets.forms import FormField, FormRow, Notice
from predictor_app.views.text import safe

T = TypeVar("T")


class FormDialog(Dialog[T]):
    """It stays open, and says why, if what was entered is refused."""

    DEFAULT_CSS = """
    FormDialog {
        & > .dialog {
            width: 72;
            max-height: 100%;
            padding: 1 1 0 1;
            background: $background;
        }
        #question { padding: 0 1; }
        Notice { min-height: 2; }
        #buttons { align-horizontal: right; padding-right: 1; }
        #buttons > Button { margin-left: 2; min-width: 10; }
    }
    """

    def __init__(self, title: str, verb: str, hint: str = "") -> None:
        super().__init__(title)
        self.styles.background = "black 45%"  # in DEFAULT_CSS, app.tcss's Screen rule would win
        self.notice = Notice(hint)
        self._verb = verb

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def answer(self) -> T:
        """Raises PredictorError to refuse what was entered."""
        raise NotImplementedError

    def contents(self) -> ComposeResult:
        yield from self.body()
        yield self.notice
        with HorizontalGroup(id="buttons"):
            yield Button(self._verb, "primary", id="accept", compact=True)
            yield Button("Cancel", id="cancel", compact=True)

    @on(Input.Submitted)
    @on(Button.Pressed, "#accept")
    def action_accept(self) -> None:
        try:
            answer = self.answer()
        except PredictorError as error:
            self.notice.complain(error.for_users)
        else:
            self.finish(answer)

    @on(Button.Pressed, "#cancel")
    def _cancel_pressed(self) -> None:
        self.action_cancel()


class ConfirmDialog(FormDialog[bool]):
    AUTO_FOCUS = "#cancel"  # a stray Enter destroys nothing
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("y", "accept", "Yes"),
        Binding("n", "cancel", "No"),
        Binding("left,right", "app.focus_next", "Other button", show=False),
    ]

    def __init__(self, title: str, question: str, verb: str) -> None:
        super().__init__(title, f"{verb} (y)")
        self._question = question

    def body(self) -> ComposeResult:
        yield Static(Content(safe(self._question)), id="question")

    def on_mount(self) -> None:
        self.query_one("#accept", Button).variant = "error"

    def answer(self) -> bool:
        return True


class NameDialog(FormDialog[str]):
    AUTO_FOCUS = "FormField"

    def __init__(self, title: str, verb: str, name: str, check: Callable[[str], str]) -> None:
        super().__init__(title, verb)
        self._field, self._check = FormField(name, select=True), check

    def body(self) -> ComposeResult:
        yield FormRow(Label("Name"), self._field)

    def answer(self) -> str:
        return self._check(self._field.value.strip())
