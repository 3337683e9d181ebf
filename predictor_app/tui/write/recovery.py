"""Brings back the drafts that earlier runs left for the open file."""

from functools import partial

from textual.app import App

from predictor_app.editing.files.drafts import Draft
from predictor_app.editing.files.open_file import OpenFile
from predictor_app.tui.dialogs.question import Question
from predictor_app.tui.write.editor import Editor
from predictor_app.views.text import one_line

_NAMED_FILES, _QUOTED_CHARACTERS = 3, 60


class Recovery:
    """A lone draft of an unchanged file comes back at once. Others are offered, newest first."""

    def __init__(self, app: App[None], editor: Editor, open_file: OpenFile, name: str) -> None:
        self._app, self._editor, self._open_file, self._name = app, editor, open_file, name
        self._offered: list[Draft] = []

    async def start(self) -> None:
        if self._open_file.file is None:
            for path in self._open_file.paths_with_drafts()[:_NAMED_FILES]:
                self._app.notify(f"Open {path} to get it back.", title="An unsaved draft was kept")
        await self._offer_next()

    async def _offer_next(self) -> None:
        file = self._open_file
        while (draft := file.adopt_draft(self._offered)) and draft.text == self._editor.text:
            file.discard_draft()
        if draft is None:
            return
        older = [other for other in file.other_drafts() if other not in self._offered]
        is_lone = not (older or self._offered)
        if is_lone and not file.has_changed_since(draft):
            self._restore(draft)
            return
        self._offered.append(draft)
        sentences = []
        if not is_lone:
            number = len(self._offered)
            sentences.append(f"This is draft {number} of {number + len(older)}, newest first.")
            sentences.append(f"You had reached “{_before_cursor(draft)}”.")
        if file.has_changed_since(draft):
            sentences.append(f"{self._name} has changed since its unsaved draft was written.")
        answers = "Next" if older else "Later", "Restore", "Discard"
        question = Question("Bring back the draft?", " ".join(sentences), *answers)
        await self._app.push_screen(question, partial(self._settle, draft))

    async def _settle(self, draft: Draft, answer: str | None) -> None:
        if answer == "Restore":
            self._restore(draft)
            return
        if answer == "Discard":
            self._open_file.discard_draft()
        else:
            self._open_file.leave_draft()
        if answer is not None:  # Esc leaves them all for later
            await self._offer_next()

    def _restore(self, draft: Draft) -> None:
        self._editor.replace(draft.text, (0, 0), self._editor.document.end)
        self._editor.move_cursor((max(draft.row, 0), draft.column))
        self._app.notify("Your unsaved text is back. Ctrl+Z undoes this.")
        if self._open_file.other_drafts():
            opened = "this file" if self._open_file.file else "an empty editor"
            self._app.notify(f"Any other draft is offered again when you next open {opened}.")


def _before_cursor(draft: Draft) -> str:
    *above, line = draft.text.split("\n")[: max(draft.row, 0) + 1]
    before = " ".join([*above, line[: draft.column]]).strip() or draft.text[:_QUOTED_CHARACTERS]
    return one_line(before[-_QUOTED_CHARACTERS:], _QUOTED_CHARACTERS)
