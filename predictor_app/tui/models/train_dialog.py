"""Asks what to train on, with the options of `predictor train`, and what to call a new model."""

import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from textual import on
from textual.app import ComposeResult
from textual.events import DescendantFocus
from textual.widget import Widget
from textual.widgets import Input, Label

from lm.counts.conventions import DEFAULT_ORDER, MAX_WORD_ORDER, check_order
from lm.errors import PredictorError
from predictor_app.editing.session import Session
from predictor_app.library.manifest import DEFAULT_MODEL, SAMPLES, Manifest, Root
from predictor_app.library.models import Entry
from predictor_app.library.selection.read_options import ANYONE, AUTO
from predictor_app.library.training.run import Training
from predictor_app.tui.dialogs.form import FormDialog
from predictor_app.tui.dialogs.picker import PICKER_HINT, PathPicker, existing_paths
from predictor_app.tui.models.operations import free_name
from predictor_app.tui.widgets.forms import FormField, FormRow, TextCheckbox, focus_now
from predictor_app.views.text import safe

# By the id of the field.
HINTS = {
    "order": f"--order: the longest n-gram, from 1 to {MAX_WORD_ORDER}.",
    "language": "--language: such as en, or en,ru. With auto it is found from the text.",
    "from": "--from: whose mail to learn, or anyone. By default, the sender of the Sent mail.",
    "encoding": "--encoding: of text files, such as cp1251. With auto it is guessed.",
    "include": "--include: in folders, read only such files. For example: *.md, *.txt",
    "exclude": "--exclude: in folders, pass over these. For example: drafts, *.pdf",
    "min-count": "--min-count: words seen fewer times become <unk>.",
    "vocabulary": "--vocabulary: all but this many commonest words become <unk>; 0 keeps all.",
    "tokenized": "--tokenized: one sentence a line, split at spaces, left untouched.",
    "characters": "--characters: one sentence a line, and each character a token.",
    "closed": "--closed-vocabulary: no <unk>, so an unknown word is an error.",
    "marks": "--sentence-marks: without them, <s> and </s> are neither counted nor scored.",
}


class TrainDialog(FormDialog[tuple[str, Training]]):
    """A field left empty is an option not given, and shows in grey what then holds."""

    AUTO_FOCUS = "#path"
    DEFAULT_CSS = """
    TrainDialog {
        & > .dialog { height: 32; }
        .dialog > PathPicker { height: 1fr; min-height: 1; }
        .dialog FormRow > Label { width: 11; }
        .dialog FormRow > .second { width: 13; padding-left: 2; }
        TextCheckbox { width: 35; }
    }
    """

    def __init__(self, session: Session, entry: Entry | None = None) -> None:
        """It adds to the model of `entry`, or else makes a new one."""
        title = f"Add text to {entry.name}" if entry else "New model"
        super().__init__(title, "Train", PICKER_HINT)
        self._session, self._entry = session, entry
        self._picker, self._called = PathPicker(takes_folders=True), FormField(id="name")
        if entry:
            self._picker.field.placeholder = "a file or folder; none, to change only the options"
        earlier = entry.manifest if entry else None
        earlier = earlier or Manifest("", DEFAULT_ORDER, tokenized=False)
        self._earlier, conventions = earlier, earlier.conventions
        placeholders = {
            "order": str(earlier.order),
            "language": ",".join(earlier.languages) if earlier.languages_given else AUTO,
            "min-count": str(conventions.min_count),
            "vocabulary": str(conventions.max_vocabulary or "all"),
        }
        self._fields = {
            id: FormField("", placeholders.get(id, ""), id=id)
            for id in (*placeholders, "from", "encoding", "include", "exclude")
        }
        is_words = earlier.tokenized and not earlier.characters
        self._tokenized = TextCheckbox("Tokenized", id="tokenized", value=is_words)
        self._characters = TextCheckbox("Characters", id="characters", value=earlier.characters)
        # A model stays of the kind it began as.
        self._tokenized.disabled = self._characters.disabled = entry is not None
        is_closed, has_marks = conventions.closed_vocabulary, conventions.sentence_marks
        self._closed_vocabulary = TextCheckbox("Closed vocabulary", id="closed", value=is_closed)
        self._sentence_marks = TextCheckbox("Sentence marks", id="marks", value=has_marks)

    def body(self) -> ComposeResult:
        yield self._picker
        if not self._entry:
            yield FormRow(Label("Name"), self._called)
        yield self._row("Mail from", "from", "Encoding", "encoding")
        yield self._row("Include", "include", "Exclude", "exclude")
        yield self._row("Order", "order", "Language", "language")
        yield self._row("Min count", "min-count", "Vocabulary", "vocabulary")
        yield FormRow(self._tokenized, self._characters)
        yield FormRow(self._closed_vocabulary, self._sentence_marks)

    def _row(self, label: str, id: str, second_label: str, second_id: str) -> Widget:
        second = Label(second_label, classes="second")
        return FormRow(Label(label), self._fields[id], second, self._fields[second_id])

    def on_mount(self) -> None:
        self._show_kept()
        self._suggest_name()

    def on_descendant_focus(self, event: DescendantFocus) -> None:
        if self.notice.is_hint:
            self.notice.say(HINTS.get(event.widget.id or "", PICKER_HINT))

    @on(Input.Changed)
    def _withdraw_complaint(self, event: Input.Changed) -> None:
        self.notice.say(HINTS.get(event.input.id or "", PICKER_HINT))

    def on_path_picker_picked(self) -> None:
        focus_now(self._fields["from"] if self._entry else self._called)

    @on(Input.Changed, "#path")
    def _suggest_name(self) -> None:
        """As the placeholder, which is the name unless another is typed."""
        self._called.placeholder = ""
        for name in (Path(self._picker.field.value).stem, DEFAULT_MODEL):
            with suppress(PredictorError):
                self._called.placeholder = free_name(self._session, name)
                return

    def _paths(self) -> list[str]:
        """With none typed, the options are for the paths that the model has."""
        if self._entry and not self._picker.field.value.strip():
            return [root.path for root in self._earlier.roots if root.path != SAMPLES]
        return list(map(os.path.abspath, existing_paths(self._picker.field.value)))

    @on(Input.Changed, "#path, #include, #exclude")
    def _show_kept(self) -> None:
        """Show what the model has for these paths, of the options that are kept path by path."""
        paths = []
        with suppress(PredictorError):
            paths = self._paths()
        known = {root.path: root for root in self._earlier.roots}
        roots = [known.get(path, Root(path)) for path in paths] or [Root("")]
        inherited = sorted({each for root in known.values() for each in root.senders} - {ANYONE})
        kept = {
            "from": {", ".join(root.senders or inherited) or "you" for root in roots},
            "encoding": {root.encoding or AUTO for root in roots},
            "include": {", ".join(root.include) or "all files" for root in roots},
            "exclude": {", ".join(dict.fromkeys(map(str, self._earlier.excluded))) or "none"},
        }
        for id, values in kept.items():
            self._fields[id].placeholder = safe(*values) if len(values) == 1 else "as before"

    def answer(self) -> tuple[str, Training]:
        paths = self._paths()
        if self._entry:
            return self._entry.name, self._training(paths)
        self._suggest_name()  # the message about the last key may still be on its way
        if not (name := self._called.value.strip() or self._called.placeholder):
            focus_now(self._called)
            raise PredictorError("Give the model a name.")
        return free_name(self._session, name), self._training(paths)

    def _training(self, paths: Sequence[str]) -> Training:
        """Raises PredictorError for whatever the command would refuse."""
        conventions = self._earlier.conventions
        training = Training(
            paths,
            include=self._list("include"),
            exclude=self._list("exclude"),
            order=self._number("order"),
            tokenized=self._tokenized.value or None,
            characters=self._characters.value or None,
            language=self._text("language"),
            closed_vocabulary=_if_changed(self._closed_vocabulary, conventions.closed_vocabulary),
            sentence_marks=_if_changed(self._sentence_marks, conventions.sentence_marks),
            min_count=self._number("min-count"),
            max_vocabulary=0 if self._text("vocabulary") == "all" else self._number("vocabulary"),
            encoding=self._text("encoding"),
            senders=[senders] if (senders := self._text("from")) else (),
        )
        check_order(1 if training.order is None else training.order, self._characters.value)
        training.check(conventions)
        return training

    def _text(self, id: str) -> str | None:
        return self._fields[id].value.strip() or None

    def _list(self, id: str) -> list[str]:
        return [item for each in self._fields[id].value.split(",") if (item := each.strip())]

    def _number(self, id: str) -> int | None:
        text = self._text(id)
        try:
            return None if text is None else int(text)
        except ValueError:
            focus_now(self._fields[id])
            raise PredictorError(f"--{id} takes a whole number.") from None


def _if_changed(box: TextCheckbox, earlier: bool) -> bool | None:
    return None if box.value == earlier else box.value
