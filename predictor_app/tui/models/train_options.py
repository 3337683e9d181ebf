"""The options of `predictor train`, as fields of a dialog."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.containers import VerticalGroup
from textual.widget import Widget
from textual.widgets import Label

from lm.counts.orders import DEFAULT_ORDER, MAX_WORD_ORDER, check_order
from lm.errors import PredictorError
from predictor_app.library.manifest import Manifest, Root
from predictor_app.library.selection.read_options import ANYONE, AUTO
from predictor_app.library.training.run import Training
from predictor_app.tui.widgets.focus import focus_now
from predictor_app.tui.widgets.forms import FormField, FormRow, TextCheckbox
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


class TrainOptions(VerticalGroup):
    """A field left empty is an option not given, and shows in grey what then holds."""

    DEFAULT_CSS = """
    TrainOptions {
        & > FormRow > Label { width: 11; }
        & > FormRow > .second { width: 13; padding-left: 2; }
        TextCheckbox { width: 35; }
    }
    """

    def __init__(self, earlier: Manifest | None, is_new: bool) -> None:
        super().__init__()
        self._earlier = earlier = earlier or Manifest("", DEFAULT_ORDER, tokenized=False)
        self._conventions = conventions = earlier.conventions
        language = ",".join(earlier.languages) if earlier.languages_given else AUTO
        placeholders = {
            "order": str(earlier.order),
            "language": language,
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
        self._tokenized.disabled = self._characters.disabled = not is_new
        self._closed_vocabulary = TextCheckbox(
            "Closed vocabulary", id="closed", value=conventions.closed_vocabulary
        )
        self._sentence_marks = TextCheckbox(
            "Sentence marks", id="marks", value=conventions.sentence_marks
        )

    def compose(self) -> ComposeResult:
        yield self._row("Mail from", "from", "Encoding", "encoding")
        yield self._row("Include", "include", "Exclude", "exclude")
        yield self._row("Order", "order", "Language", "language")
        yield self._row("Min count", "min-count", "Vocabulary", "vocabulary")
        yield FormRow(self._tokenized, self._characters)
        yield FormRow(self._closed_vocabulary, self._sentence_marks)

    def _row(self, label: str, id: str, second_label: str, second_id: str) -> Widget:
        second = Label(second_label, classes="second")
        return FormRow(Label(label), self._fields[id], second, self._fields[second_id])

    def show_kept(self, paths: Sequence[str]) -> None:
        """Show what the model has for these paths, of the options that are kept path by path."""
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

    def training(self, paths: Sequence[str]) -> Training:
        """Raises PredictorError for whatever the command would refuse."""
        training = Training(
            paths,
            include=self._list("include"),
            exclude=self._list("exclude"),
            order=self._number("order"),
            tokenized=self._tokenized.value or None,
            characters=self._characters.value or None,
            language=self._text("language"),
            closed_vocabulary=_if_changed(
                self._closed_vocabulary, self._conventions.closed_vocabulary
            ),
            sentence_marks=_if_changed(self._sentence_marks, self._conventions.sentence_marks),
            min_count=self._number("min-count"),
            max_vocabulary=0 if self._text("vocabulary") == "all" else self._number("vocabulary"),
            encoding=self._text("encoding"),
            senders=[senders] if (senders := self._text("from")) else (),
        )
        check_order(1 if training.order is None else training.order, self._characters.value)
        training.check(self._conventions)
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
