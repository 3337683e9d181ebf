"""The library: its models, their sources, and the forgotten words."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable
from contextlib import suppress
from functools import partial
from typing import ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.reactive import var
from textual.worker import Worker

from lm.errors import PredictorError
from predictor_app.editing.offers.forgetting import forgotten_words
from predictor_app.editing.session import Session
from predictor_app.library.models import Entry
from predictor_app.library.training.run import Training
from predictor_app.tui.dialogs.form import ConfirmDialog, NameDialog
from predictor_app.tui.models import operations
from predictor_app.tui.models.lists import ForgottenList, ModelDetails, ModelList, SourceListView
from predictor_app.tui.models.train_dialog import TrainDialog
from predictor_app.tui.models.words_dialog import WordsDialog
from predictor_app.tui.widgets.background import LatestRequest
from predictor_app.tui.widgets.observer import ModelObserver
from predictor_app.tui.widgets.scrolling import Frame, LineList
from predictor_app.views.models import lines_of, summary_view
from predictor_app.views.text import short_path

_HINT = "● marks the model in use. w lists its unusual words. Tab moves between lists."
_PRIVATE = "Private mode: nothing on disk is changed."


class ModelsView(ModelObserver):
    DEFAULT_CSS = """
    ModelsView {
        & > Horizontal { height: 1fr; }
        #left { width: 35%; max-width: 48; }
        ModelList { height: 2fr; }
        Frame { display: none; height: auto; max-height: 40%; scrollbar-gutter: auto; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "cancel", "Cancel", tooltip="Stop the training"),
        Binding("escape", "close_outcome", "Close the report", show=False),
        Binding("n", "new", "New", tooltip="Train a new model on a file or folder"),
        Binding("a", "add", "Add", tooltip="Train this model on another file or folder"),
        Binding("u", "update", "Refresh", tooltip="Read the files that have changed"),
        Binding("w", "words", "Unusual words", show=False),  # the footer is full at 80 columns
        Binding("r", "rename", "Rename"),
        Binding("d,delete", "remove", "Remove", tooltip="Delete this model"),
    ]
    _can_cancel = var(False, bindings=True)

    def __init__(self, session: Session) -> None:
        super().__init__(session, _PRIVATE if session.is_private else _HINT)
        self.main_widget = self.models = ModelList(session)
        self.forgotten = ForgottenList()
        self.details = ModelDetails(session.library)
        self._outcome = Frame("Last training")
        self._outcome.border_subtitle = "Escape closes"
        self._listing_words = LatestRequest(self, self.fail)
        self._change: Worker[None] | None = None

    def compose(self) -> ComposeResult:
        yield Horizontal(Vertical(self.models, self.forgotten, id="left"), self.details)
        yield from (self._outcome, self.notice)

    def depends_on(self) -> Hashable:
        return object()  # other processes change the library too, so it is read on every visit

    def follow(self, go_to: str | None = None) -> None:
        def listed(entries: list[Entry]) -> None:
            names, current = [entry.name for entry in entries], self.models.current
            wanted = (go_to, current and current.name, operations.in_use(self.session))
            self.models.show(entries, next((names.index(n) for n in wanted if n in names), 0))
            self._show_details()

        self.request.run(lambda progress: self.session.library.entries(), listed)
        self._listing_words.run(
            lambda progress: forgotten_words(self.session),
            lambda words: self.forgotten.show(words, self.forgotten.index),
        )

    @on(LineList.Highlighted, "ModelList")
    def _show_details(self) -> None:
        self.details.show(self.models.current)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("rename", "remove"):
            return self.models.has_focus
        available = {"cancel": self._can_cancel, "close_outcome": self._outcome.display}
        return available.get(action, True)

    @on(LineList.Chosen, "ModelList")
    def _use(self) -> None:
        if (entry := self.models.current) and self._is_free():
            self._start(partial(operations.use, self.session, entry.name), entry.name)

    @on(LineList.Chosen, "ForgottenList")
    def _restore(self) -> None:
        if (word := self.forgotten.current) and self._is_free():
            self._start(partial(operations.restore, self.session, word))

    def action_new(self) -> None:
        if self._may_change():
            self.app.push_screen(TrainDialog(self.session), self._train)

    def action_add(self) -> None:
        if entry := self._trainable():
            self.app.push_screen(TrainDialog(self.session, entry), self._train)

    def action_update(self) -> None:
        if entry := self._trainable():
            self._train((entry.name, Training()))

    def action_words(self) -> None:
        if entry := self.models.current:
            self.app.push_screen(WordsDialog(self.session, entry.name))

    @on(SourceListView.DropAsked)
    def _drop(self) -> None:
        if not ((source := self.details.sources.current) and (entry := self._trainable())):
            return
        question = f"Take {short_path(source.path)} out of {entry.name}? The file itself stays."
        order = entry.name, Training(drop=source.path)
        self.app.push_screen(
            ConfirmDialog("Drop a source", question, "Drop"),
            lambda agreed: self._train(order if agreed else None),
        )

    def action_rename(self) -> None:
        if not ((entry := self.models.current) and self._may_change()):
            return

        def named(new_name: str | None) -> None:
            if new_name:
                self._start(
                    partial(operations.rename, self.session, entry.name, new_name), new_name
                )

        check = partial(operations.free_name, self.session)
        self.app.push_screen(NameDialog(f"Rename {entry.name}", "Rename", entry.name, check), named)

    def action_remove(self) -> None:
        if not ((entry := self.models.current) and self._may_change()):
            return
        remove = partial(operations.remove, self.session, entry.name)
        question = f"Delete {entry.name} and the text it holds? Your own files stay."
        self.app.push_screen(
            ConfirmDialog("Remove a model", question, "Remove"),
            lambda agreed: self._start(remove) if agreed else None,
        )

    def action_cancel(self) -> None:
        if self._change:
            self._can_cancel = False
            self.notice.say("Stopping…")
            self._change.cancel()

    def action_close_outcome(self) -> None:
        if self._outcome.has_focus:
            self.focus_default()
        self._outcome.display = False

    def _train(self, order: tuple[str, Training] | None) -> None:
        async def train(name: str, training: Training) -> str:
            self._report("Starting", 0)
            summary = await operations.train(self.session, name, training, self._report)
            report = summary_view(summary)
            self._outcome.body.update(report)
            self._outcome.display = True
            if not self.is_visible:
                self.notify(report.plain.partition("\n")[0], markup=False)
            return f"Using {operations.in_use(self.session)}."

        if order:
            self._start(partial(train, *order), order[0])

    def _report(self, stage: str, done: float) -> None:
        self._can_cancel = True
        self.notice.progress(stage, done)

    def _start(self, change: Callable[[], Awaitable[str]], go_to: str | None = None) -> None:
        """Make one change, which returns what to say about it."""

        async def run() -> None:
            try:
                self.notice.say(await change())
            except PredictorError as error:
                self.notice.complain(error.for_users)
                if not self.is_visible:
                    self.notify(lines_of(error.for_users).plain, severity="error", markup=False)
            except asyncio.CancelledError:
                if not self.app.is_running or not self.is_running:
                    raise
                with suppress(PredictorError):  # it may have been saved just before it stopped
                    await operations.reopen_if_stale(self.session)
                self.notice.say("Cancelled.")
            self._can_cancel = False
            self.follow(go_to)

        self.action_close_outcome()
        self.notice.say("Working…")
        self._change = self.run_worker(run, name="change", group="library")

    def _is_free(self) -> bool:
        if self._change and not self._change.is_finished:
            self.notify("Another change is still under way.", severity="warning")
            return False
        return True

    def _may_change(self) -> bool:
        if self.session.is_private:
            self.notice.complain(f"{_PRIVATE} Start without --private to do that.")
        return not self.session.is_private and self._is_free()

    def _trainable(self) -> Entry | None:
        entry = self.models.current
        if not self._may_change():
            return None
        if entry and entry.manifest and entry.manifest.imported_from:
            self.notice.complain("An imported model can't learn. Press n to train a new one.")
            return None
        return entry
