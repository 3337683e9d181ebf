"""A question with a button for each answer."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import Button, Static

from predictor_app.tui.dialogs.dialog import Dialog
from predictor_app.tui.internals.bindings import bind_with_priority
from predictor_app.views.text import safe


class Question(Dialog[str]):
    """Each answer's first letter chooses it."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "app.focus_previous"),
        Binding("right", "app.focus_next"),
    ]

    def __init__(self, title: str, message: str, *answers: str) -> None:
        super().__init__(title, "a first letter chooses · Esc cancels")
        self._message, self._answers = message, answers
        for index, answer in enumerate(answers):
            bind_with_priority(self, f"{answer[0].lower()},{answer[0]}", f"answer({index})")

    def contents(self) -> ComposeResult:
        yield Static(Content(safe(self._message)))
        with Horizontal(classes="answers"):
            for answer in self._answers:
                label = Content.assemble((answer[0], "underline"), answer[1:])
                yield Button(label, name=answer, compact=True)

    def on_button_pressed(self, event: Button.Pressed) -> None:
        self.finish(event.button.name)

    def action_answer(self, index: int) -> None:
        self.finish(self._answers[index])
