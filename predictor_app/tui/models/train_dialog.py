"""Asks what to train on and, for a new model, what to call it."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from textual import on
from textual.app import ComposeResult
from textual.widgets import Input, Label

from lm.counts.orders import DEFAULT_ORDER, MAX_ORDER
from lm.errors import PredictorError
from predictor_app.library.manifest import DEFAULT_MODEL
from predictor_app.library.training import Training
from predictor_app.tui.dialogs.form import FormDialog
from predictor_app.tui.dialogs.picker import PICKER_HINT, PathPicker, existing_path
from predictor_app.tui.widgets.focus import focus_now
from predictor_app.tui.widgets.forms import FormField, FormRow, NumberField


class AddDialog(FormDialog[tuple[str, Training]]):
    AUTO_FOCUS = "#path"

    def __init__(self, name: str) -> None:
        super().__init__(f"Add text to {name}", "Train", PICKER_HINT)
        self._model = name
        self._picker = PathPicker(takes_folders=True)

    def body(self) -> ComposeResult:
        yield self._picker

    def on_path_picker_picked(self) -> None:
        focus_now(self.query_one("#accept"))

    def answer(self) -> tuple[str, Training]:
        return self._model, Training(paths=[str(existing_path(self._picker.field.value))])


class NewModelDialog(FormDialog[tuple[str, Training]]):
    AUTO_FOCUS = "#path"
    DEFAULT_CSS = """
    NewModelDialog {
        #name-label { width: 6; }
        #name { margin-right: 2; }
        #order { width: 4; }
    }
    """

    def __init__(self, free_name: Callable[[str], str]) -> None:
        super().__init__("New model", "Train", PICKER_HINT)
        self._free_name = free_name
        self._picker = PathPicker(takes_folders=True)
        self._called = FormField(id="name")
        self._order = NumberField(str(DEFAULT_ORDER), str(DEFAULT_ORDER), id="order")

    def body(self) -> ComposeResult:
        yield self._picker
        yield FormRow(Label("Name", id="name-label"), self._called, Label("Order"), self._order)

    def on_mount(self) -> None:
        self._suggest_name()

    @on(Input.Changed, "#path")
    def _suggest_name(self) -> None:
        self._called.placeholder = self._suggested_name()

    def _suggested_name(self) -> str:
        for name in (Path(self._picker.field.value).stem, DEFAULT_MODEL):
            with suppress(PredictorError):
                return self._free_name(name)
        return ""

    def on_path_picker_picked(self) -> None:
        focus_now(self._called)

    def answer(self) -> tuple[str, Training]:
        path = existing_path(self._picker.field.value)
        name = self._called.value.strip() or self._suggested_name()
        if not name:
            focus_now(self._called)
            raise PredictorError("Give the model a name.")
        order = self._order.value.strip() or str(DEFAULT_ORDER)
        if order not in map(str, range(1, MAX_ORDER + 1)):
            raise PredictorError(f"The order must be a whole number from 1 to {MAX_ORDER}.")
        return self._free_name(name), Training(paths=[str(path)], order=int(order))
