"""New, Open and Save, with the questions that they ask, and the keeping of the draft."""

from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path
from typing import TypeAlias

from textual.app import App
from textual.content import Content

from lm.errors import PredictorError
from predictor_app.editing.files.open_file import OpenFile
from predictor_app.editing.files.text_file import EncodingError, TextFile, TooLargeError
from predictor_app.editing.session import Session
from predictor_app.tui.dialogs.path_prompt import PathPrompt
from predictor_app.tui.dialogs.question import Question
from predictor_app.tui.write.editor import Editor
from predictor_app.tui.write.recovery import Recovery
from predictor_app.views.text import safe

DRAFT_SECONDS = 0.5
# The step after a dialog. A callback runs before the keys typed next; a worker might not.
Next: TypeAlias = Callable[[], Awaitable[None]]


async def _nothing() -> None:
    pass


class FileCommands:
    def __init__(
        self, app: App[None], session: Session, editor: Editor, on_save: Callable[[Path], None]
    ) -> None:
        self._app, self._editor, self._on_save = app, editor, on_save
        self._open_file = OpenFile(session, self._complain)
        editor.can_hold = self._open_file.can_hold
        self._is_draft_due = False
        self._title = ""
        self.after_load: Callable[[Path | None], None] = lambda path: None

    @property
    def file(self) -> TextFile | None:
        return self._open_file.file

    @property
    def _lines(self) -> list[str]:
        return self._editor.document.lines

    @property
    def name(self) -> str:
        return safe(self.file.path.name) if self.file else "untitled"

    @property
    def is_modified(self) -> bool:
        return self._open_file.is_modified(self._lines)

    def load(self, file: TextFile | None) -> None:
        self._editor.load_text(file.text if file else "")
        self._open_file.mark_saved(file, self._lines)
        self.update()
        self.after_load(file.path if file else None)

    def update(self) -> None:
        """Call after any change of the text."""
        title = self.name + " ● unsaved" * self.is_modified
        if title != self._title:
            self._title, self._editor.border_title = title, Content(title)
        if not self._is_draft_due and self._open_file.is_draft_stale(self._lines):
            self._is_draft_due = True
            self._app.set_timer(DRAFT_SECONDS, self._keep_draft)

    def close(self) -> None:
        """Leave a draft of whatever has been neither saved nor given up."""
        self._keep_draft()
        self._open_file.leave_draft()

    def give_up_changes(self) -> None:
        self._open_file.give_up(self._lines)
        self.update()

    async def recover(self) -> None:
        await Recovery(self._app, self._editor, self._open_file, self.name).start()

    async def confirm_unsaved(self, then: Next) -> None:
        async def answered(answer: str | None) -> None:
            if answer == "Save":
                await self.save(then)
            elif answer == "Discard":
                await then()

        if self._open_file.is_last_copy():
            message = f"{self.name} has been deleted or moved. This may be its last copy."
        elif self.is_modified:
            message = f"{self.name} has changes that are not saved."
        else:
            await then()
            return
        question = Question("Save first?", message, "Save", "Discard", "Cancel")
        await self._app.push_screen(question, answered)

    async def new(self) -> None:
        await self.confirm_unsaved(partial(self._switch_to, None))

    async def open(self) -> None:
        async def chosen(path: Path | None) -> None:
            if path is None:
                return
            try:
                TextFile.open(path)  # if it can't be opened, say so before asking to save
            except PredictorError as error:
                self._complain(str(error))
                return
            await self.confirm_unsaved(partial(self._switch_to, path))

        await self._app.push_screen(PathPrompt("Open"), chosen)

    async def _switch_to(self, path: Path | None) -> None:
        try:
            self.load(TextFile.open(path) if path else None)
        except PredictorError as error:
            self._complain(str(error))
            return
        if path:
            await self.recover()

    async def save(self, then: Next = _nothing) -> None:
        if self.file is None:
            await self.save_as(then)
        else:
            await self._save(self.file, then)

    async def save_as(self, then: Next = _nothing) -> None:
        async def chosen(path: Path | None) -> None:
            if path is not None:
                await self._save(self._open_file.target(path), then)

        await self._app.push_screen(PathPrompt("Save as"), chosen)

    async def _save(self, file: TextFile, then: Next, overwrite: bool = False) -> None:
        async def ask(title: str, message: str, answer: str, file: TextFile) -> None:
            async def answered(given: str | None) -> None:
                if given == answer:
                    await self._save(file, then, overwrite=True)

            await self._app.push_screen(Question(title, message, "Cancel", answer), answered)

        try:
            if not overwrite and file.changed_on_disk():
                state = "already exists" if file.data is None else "has changed on disk"
                await ask("Overwrite?", f"{file.path.name} {state}.", "Overwrite", file)
                return
            saved = self._open_file.save(file, self._lines)
        except EncodingError as error:
            await ask("Change the encoding?", str(error), "Save as UTF-8", file.as_utf8())
        except TooLargeError as error:
            self._complain(str(error))
        except PredictorError as error:
            self._complain(f"{error} “Save as” is in Commands (Ctrl+P).")
        else:
            self.update()
            self._on_save(saved.path)
            await then()

    def _keep_draft(self) -> None:
        self._is_draft_due = False
        self._open_file.keep_draft(self._lines, *self._editor.cursor_location)

    def _complain(self, message: str) -> None:
        self._app.notify(message, severity="error", timeout=10)
