"""The lists of models and of forgotten words, and one model's facts and sources."""

import os
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Static

from predictor_app.editing.session import Session
from predictor_app.library.models import Entry, Library
from predictor_app.library.sources import Changes, TrainingSource
from predictor_app.tui.models.operations import in_use
from predictor_app.tui.widgets.background import LatestRequest
from predictor_app.tui.widgets.forms import Notice
from predictor_app.tui.widgets.scrolling import LineList
from predictor_app.views.models import model_facts
from predictor_app.views.rows import fit, keep_end
from predictor_app.views.text import plural, safe

_LISTED_ROOTS = 2
_WIDEST = 90  # wider rows are hard to follow from name to figure


class ModelList(LineList[Entry]):
    BORDER_TITLE = "Models"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "choose", "Use", tooltip="Write with this model")
    ]

    def __init__(self, session: Session) -> None:
        super().__init__(self._describe_entry, "None yet.")
        self._session = session

    def _describe_entry(self, entry: Entry, width: int) -> Text:
        if entry.manifest is None:
            extent = "unusable"
        elif entry.manifest.imported_from:
            extent = "imported"
        else:
            extent = f"{_rounded(entry.manifest.words)} words"
        is_used = entry.name == in_use(self._session)
        name = fit(f"{'●' if is_used else ' '} {safe(entry.name)}", width - len(extent) - 1)
        return Text.assemble((name, "bold" if is_used else ""), " ", (extent, "dim"))


def _rounded(count: int) -> str:
    if count < 1000:
        return str(count)
    return f"{count / 1e3:.0f}k" if count < 999_500 else f"{count / 1e6:.1f}M"


class ForgottenList(LineList[str]):
    BORDER_TITLE = "Forgotten words"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "choose", "Restore", tooltip="Let this word be offered again")
    ]

    def __init__(self) -> None:
        super().__init__(lambda word, width: Text(fit(f" {safe(word)}", width)), "None.")


class SourceListView(LineList[TrainingSource]):
    BORDER_TITLE = "Sources and their words"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("d,delete", "drop", "Drop source", tooltip="Take its text out of the model")
    ]

    class DropAsked(LineList.Event):
        """For the source under the cursor."""

    def __init__(self) -> None:
        super().__init__(self._describe_source, "None.")
        self.marks: dict[str, str] = {}  # by path
        self._shared = ""  # the folder that they are all in

    def show_sources(self, sources: list[TrainingSource], index: int) -> None:
        folders = {source.path.rpartition(os.sep)[0] + os.sep for source in sources if source.root}
        self._shared = os.path.commonpath(folders) + os.sep if folders else ""
        self.show(sources, index)

    def _describe_source(self, source: TrainingSource, width: int) -> Text:
        mark, words = self.marks.get(source.path, ""), f" {source.words:>9,}"
        room = min(width, _WIDEST) - len(mark) - len(words) - 1
        name = fit(keep_end(safe(source.path.removeprefix(self._shared)), room), room)
        return Text.assemble(name, " ", (mark, "italic"), (words, "dim"))

    def action_drop(self) -> None:
        self.post_message(self.DropAsked(self))


class ModelDetails(Vertical):
    DEFAULT_CSS = """
    ModelDetails {
        #about {
            height: auto;
            max-height: 60%;
            border: round $foreground 30%;
            border-title-color: $foreground;
            border-title-style: bold;
        }
        #facts { padding: 0 1; }
    }
    """

    def __init__(self, library: Library) -> None:
        super().__init__()
        self.entry: Entry | None = None
        self.sources = SourceListView()
        self._library = library
        self._facts = Static(id="facts")
        self._state = Notice()
        self._about = Vertical(self._facts, self._state, id="about")
        self._loading_sources = LatestRequest(self, self._state.complain)

    def compose(self) -> ComposeResult:
        yield from (self._about, self.sources)

    def show(self, entry: Entry | None) -> None:
        is_same = entry and self.entry and entry.name == self.entry.name
        index = self.sources.index if is_same else 0
        self.entry = entry
        self._loading_sources.cancel()
        self._about.border_title = Content(safe(entry.name)) if entry else None
        self._facts.update(model_facts(entry, _LISTED_ROOTS) if entry else "No model is stored.")
        self.sources.marks = {}
        self.sources.show_sources([], 0)
        if entry is None:
            self._state.say("Press n to train one.")
        elif entry.manifest is None:
            self._state.complain("Press u to try rebuilding it, or d to remove it.")
        elif entry.manifest.imported_from:
            self._state.say("It has no counts or sources, and can't learn.")
        else:
            self._state.say("Looking at its files…")
            self._load(entry.name, index)

    def _load(self, name: str, index: int) -> None:
        library, loading = self._library, self._loading_sources

        def listed(sources: list[TrainingSource]) -> None:
            self.sources.show_sources(sources, index)
            loading.run(lambda progress: library.changes(name, progress), self._show_changes)

        loading.run(lambda progress: sorted(library.sources(name), key=lambda s: s.path), listed)

    def _show_changes(self, changes: Changes) -> None:
        self.sources.marks = (
            {source.path: "changed" for _, source in changes.to_read}
            | {source.path: "deleted" for source in changes.deleted}
            | {source.path: "unreachable" for source in changes.unreachable}
        )
        self.sources.refresh()
        notes = []
        if changes:
            notes.append(f"{plural(len(changes), 'file')} new, changed or gone: u refreshes.")
        if changes.unreachable:
            notes.append(f"{plural(len(changes.unreachable), 'source')} unreachable, and kept.")
        self._state.say(" ".join(notes) or "Up to date with its files.")
