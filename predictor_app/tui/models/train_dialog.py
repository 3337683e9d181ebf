"""Asks what to train on, with which options and, for a new model, what to call it."""

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from textual import on
from textual.app import ComposeResult
from textual.events import DescendantFocus
from textual.widgets import Input, Label

from lm.errors import PredictorError
from predictor_app.library.manifest import DEFAULT_MODEL, SAMPLES, Manifest
from predictor_app.library.training.run import Training
from predictor_app.tui.dialogs.form import FormDialog
from predictor_app.tui.dialogs.picker import PICKER_HINT, PathPicker, existing_paths
from predictor_app.tui.models.train_options import HINTS, TrainOptions
from predictor_app.tui.widgets.focus import focus_now
from predictor_app.tui.widgets.forms import FormField, FormRow


class TrainDialog(FormDialog[tuple[str, Training]]):
    AUTO_FOCUS = "#path"
    DEFAULT_CSS = """
    TrainDialog {
        & > .dialog { height: 32; }
        .dialog > PathPicker { height: 1fr; min-height: 1; }
        .dialog > PathPicker > FormRow > Label, #name-label { width: 11; }
    }
    """

    def __init__(self, title: str, options: TrainOptions) -> None:
        super().__init__(title, "Train", PICKER_HINT)
        self._picker = PathPicker(takes_folders=True)
        self._options = options

    def paths(self) -> list[str]:
        return list(map(os.path.abspath, existing_paths(self._picker.field.value)))

    def on_mount(self) -> None:
        self._show_kept()

    @on(Input.Changed, "#path, #include, #exclude")
    def _show_kept(self) -> None:
        try:
            self._options.show_kept(self.paths())
        except PredictorError:
            self._options.show_kept([])

    def on_descendant_focus(self, event: DescendantFocus) -> None:
        if self.notice.is_hint:
            self.notice.say(HINTS.get(event.widget.id or "", PICKER_HINT))

    @on(Input.Changed)
    def _withdraw_complaint(self, event: Input.Changed) -> None:
        self.notice.say(HINTS.get(event.input.id or "", PICKER_HINT))


class AddDialog(TrainDialog):
    """With no path, the options are for the paths that the model has."""

    def __init__(self, name: str, earlier: Manifest | None) -> None:
        super().__init__(f"Add text to {name}", TrainOptions(earlier, is_new=False))
        self._model = name
        self._known = (
            [root.path for root in earlier.roots if root.path != SAMPLES] if earlier else []
        )
        self._picker.field.placeholder = "a file or folder; none, to change only the options"

    def body(self) -> ComposeResult:
        yield self._picker
        yield self._options

    def paths(self) -> list[str]:
        return super().paths() if self._picker.field.value.strip() else self._known

    def on_path_picker_picked(self) -> None:
        focus_now(self.query_one("#from"))

    def answer(self) -> tuple[str, Training]:
        return self._model, self._options.training(self.paths())


class NewModelDialog(TrainDialog):
    def __init__(self, free_name: Callable[[str], str]) -> None:
        super().__init__("New model", TrainOptions(None, is_new=True))
        self._free_name = free_name
        self._called = FormField(id="name")

    def body(self) -> ComposeResult:
        yield self._picker
        yield FormRow(Label("Name", id="name-label"), self._called)
        yield self._options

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
        paths = self.paths()
        name = self._called.value.strip() or self._suggested_name()
        if not name:
            focus_now(self._called)
            raise PredictorError("Give the model a name.")
        return self._free_name(name), self._options.training(paths)
