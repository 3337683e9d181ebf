"""New, Open and Save, with the questions that they ask, and the keeping and recovery of drafts."""

from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path
from typing import TypeAlias

from textual.app import App
from textual.content import Content

from lm.errors import PredictorError
from predictor_app.editing.files.drafts import Draft
from predictor_app.editing.files.open_file import OpenFile
from predictor_app.editing.files.text_file import EncodingError, TextFile, TooLargeError
from predictor_app.tui.dialogs.dialog import Question
from predictor_app.tui.dialogs.paths import PathPrompt
from predictor_app.tui.write.editor import Editor
from predictor_app.views.text import one_line, safe

_DRAFT_SECONDS = 0.5
_NAMED_FILES, _QUOTED_CHARACTERS = 3, 60
# The step after a dialog. A callback runs before the keys typed next; a worker might not.
Next: TypeAlias = Callable[[], Awaitable[None]]


async def _nothing() -> None:
    pass


class FileCommands:
    def __init__(self, app: App[None], editor: Editor, on_save: Callable[[TextFile], None]) -> None:
        self._app, self._editor, self._on_save = app, editor, on_save
        self._open_file = OpenFile(editor.buffer.session, self._complain)
        editor.can_hold = self._open_file.can_hold
        self._is_draft_due = False
        self._title = ""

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
        self._editor.use_format_of(file.path if file else None)

    def update(self) -> None:
        """Call after any change of the text."""
        title = self.name + " ● unsaved" * self.is_modified
        if title != self._title:
            self._title, self._editor.border_title = title, Content(title)
        if not self._is_draft_due and self._open_file.is_draft_stale(self._lines):
            self._is_draft_due = True
            self._app.set_timer(_DRAFT_SECONDS, self._keep_draft)

    def close(self) -> None:
        """Leave a draft of whatever has been neither saved nor given up."""
        self._keep_draft()
        self._open_file.leave_draft()

    def give_up_changes(self) -> None:
        self._open_file.give_up(self._lines)
        self.update()

    async def recover(self) -> None:
        """Bring back the drafts that earlier runs left for the open file."""
        if self.file is None:
            for path in self._open_file.paths_with_drafts()[:_NAMED_FILES]:
                self._app.notify(f"Open {path} to get it back.", title="An unsaved draft was kept")
        await self._offer_draft([])

    async def _offer_draft(self, offered: list[Draft]) -> None:
        """A lone draft of an unchanged file comes back at once. Others are offered in turn."""
        file = self._open_file
        while (draft := file.adopt_draft(offered)) and draft.text == self._editor.text:
            file.discard_draft()
        if draft is None:
            return
        older = [other for other in file.other_drafts() if other not in offered]
        number, doubts = len(offered) + 1, []
        if older or offered:
            doubts.append(f"This is draft {number} of {number + len(older)}, newest first.")
            doubts.append(f"You had reached “{_before_cursor(draft)}”.")
        if file.has_changed_since(draft):
            doubts.append(f"{self.name} has changed since its unsaved draft was written.")
        if not doubts:
            self._restore(draft)
            return

        async def answered(answer: str | None) -> None:
            if answer == "Restore":
                self._restore(draft)
                return
            if answer == "Discard":
                file.discard_draft()
            else:
                file.leave_draft()
            if answer is not None:  # Esc leaves them all for later
                await self._offer_draft([*offered, draft])

        answers = "Next" if older else "Later", "Restore", "Discard"
        question = Question("Bring back the draft?", " ".join(doubts), *answers)
        await self._app.push_screen(question, answered)

    def _restore(self, draft: Draft) -> None:
        self._editor.replace(draft.text, (0, 0), self._editor.document.end)
        self._editor.move_cursor((max(draft.row, 0), draft.column))
        self._app.notify("Your unsaved text is back. Ctrl+Z undoes this.")
        if self._open_file.other_drafts():
            opened = "this file" if self.file else "an empty editor"
            self._app.notify(f"Any other draft is offered again when you next open {opened}.")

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
            if saved.path != self._editor.buffer.path:
                self._editor.use_format_of(saved.path)
            self._on_save(saved)
            await then()

    def _keep_draft(self) -> None:
        self._is_draft_due = False
        self._open_file.keep_draft(self._lines, *self._editor.cursor_location)

    def _complain(self, message: str) -> None:
        self._app.notify(message, severity="error", timeout=10)


def _before_cursor(draft: Draft) -> str:
    *above, line = draft.text.split("\n")[: max(draft.row, 0) + 1]
    before = " ".join([*above, line[: draft.column]]).strip() or draft.text[:_QUOTED_CHARACTERS]
    return one_line(before[-_QUOTED_CHARACTERS:], _QUOTED_CHARACTERS)
