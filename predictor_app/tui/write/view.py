"""The Write screen: its layout, and what its keys do."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import ClassVar, cast

from textual import events
from textual.app import ComposeResult, SystemCommand
from textual.binding import BindingType
from textual.geometry import Size

from lm.errors import PredictorError, error_message
from predictor_app.editing.offers import forgetting
from predictor_app.editing.session import Session
from predictor_app.tui import keys
from predictor_app.tui.internals.notes import NotesApp
from predictor_app.tui.write.editor import Editor
from predictor_app.tui.write.offering import OfferingView
from predictor_app.views.text import safe

# The widths from which the panel is shown, moves beside the text, and is wide. The text keeps 50.
_PANEL_COLUMNS, _BESIDE_COLUMNS, _WIDE_COLUMNS = 64, 100, 120
# The heights from which there is room for the panel below the text, and for a column of offers.
_BELOW_ROWS, _TALL_ROWS = 17, 28


class WriteView(OfferingView):
    BINDINGS: ClassVar[list[BindingType]] = keys.bindings(keys.WRITING)

    def __init__(self, session: Session, on_update: Callable[[], None]) -> None:
        super().__init__(Editor(session), on_update)
        self.offer_list.border_title = "Offers"
        self.set_class(not session.settings.panel, "-no-panel")
        self._answer = partial(cast(NotesApp, self.app).answer, "forgetting")
        self._just_forgotten: list[tuple[str, str]] = []  # words and their tokens, for undo

    def compose(self) -> ComposeResult:
        yield from (self.editor, self.panel, self.offer_list)

    def on_resize(self, event: events.Resize) -> None:
        self.fit(event.size)

    def fit(self, size: Size) -> None:
        is_below = size.width < _BESIDE_COLUMNS
        is_cramped = size.width < _PANEL_COLUMNS or (is_below and size.height < _BELOW_ROWS)
        self.set_class(is_below, "-below")
        self.set_class(size.height >= _TALL_ROWS, "-roomy")
        self.set_class(size.height >= _TALL_ROWS and not is_below, "-tall")
        self.set_class(is_cramped, "-narrow")
        self.set_class(size.width >= _WIDE_COLUMNS, "-wide")

    def changed(self) -> None:
        self._just_forgotten = []
        super().changed()

    async def action_search(self, mode: str) -> None:
        from predictor_app.tui.write.search_bar import SearchBar

        if not self.screen.query(SearchBar):
            await self.screen.mount(SearchBar(self.editor), before="StatusLine")
        self.screen.query_one(SearchBar).action_search(mode)

    def action_join(self) -> None:
        """The key is a line feed, as is an Enter typed before the app was ready to read it."""
        if not self.editor.join_suffix():
            self.editor.action_newline()

    def action_outdent_or_next(self) -> None:
        if self.menu.is_chosen or not self.editor.indent(-1):
            self.action_highlight(1)

    def action_accept(self) -> None:
        if not (self.menu.is_chosen or self.menu.is_dismissed) and self.editor.indent(1):
            return
        editor = self.editor
        around = editor.buffer.scanner.at(editor.document.lines, *editor.cursor_location)
        if self.menu.is_dismissed or not around.is_prose:
            editor.type_text("\t")
        else:
            self.action_take(self.menu.index)

    def action_source(self, step: int) -> None:
        self.panel.step_source(step)

    async def action_ask(self) -> None:
        from predictor_app.tui.write.why import WhyDialog

        await self.app.push_screen(WhyDialog(self.menu.completion, self.menu.subject[0]))

    async def action_add_snippet(self) -> None:
        from predictor_app.tui.write.snippet_dialog import ask_for_snippet

        await ask_for_snippet(self, self.session, self.editor.selected_text)

    def show_panel(self, is_shown: bool) -> None:
        self.set_class(not is_shown, "-no-panel")
        self.update_soon()

    def action_forget(self) -> None:
        if not self.panel.display:
            self._answer(
                "Nothing was forgotten: Ctrl+D forgets the word in the panel, which is hidden."
            )
        elif word := self.menu.subject[0]:
            self._forget(word)

    def _forget(self, word: str) -> None:
        if (snippet := self.menu.completion.snippet) and word == snippet.word:
            self.notify("That is a snippet. To delete it: predictor snippets remove SHORT")
            return
        if word == "</s>" or not any(map(str.isalnum, word)):
            self.notify("Only words can be forgotten. Commands can turn off marks in phrases.")
            return
        with self._changing_forgotten():
            self._just_forgotten.append((word, forgetting.forget(self.editor.buffer, word)))
            until = "until you quit" if self.session.is_private else "again"
            them = "it" if len(self._just_forgotten) == 1 else "them"
            self._answer(
                f"{_listed(self._just_forgotten)} won't be offered {until}. "
                f"Ctrl+Z brings {them} back now; later, press Ctrl+P and type “restore”."
            )

    def action_undo(self) -> None:
        """First restores all that was forgotten since the last edit or move."""
        forgotten, self._just_forgotten = self._just_forgotten, []
        if forgotten:
            self._restore(forgotten)
        else:
            self.editor.undo()

    def restoring_commands(self) -> Iterator[SystemCommand]:
        for word in sorted(self.session.predictor.forgotten):
            # The palette reads titles as markup, so a word that could be taken for it is left out.
            if word == safe(word) and not set(word) & set("[]\\"):
                restore = partial(self._restore, [(word, word)])
                yield SystemCommand(f"Restore the forgotten word “{word}”", "", restore)

    def _restore(self, forgotten: list[tuple[str, str]]) -> None:
        """Each is a word and its token."""
        with self._changing_forgotten():
            for _, token in forgotten:
                forgetting.restore(self.session, token)
            self._answer(f"{_listed(forgotten)} can be offered again.")

    @contextmanager
    def _changing_forgotten(self) -> Iterator[None]:
        try:
            yield
        except (PredictorError, OSError) as error:
            self._answer(error_message(error), "error")
        self.menu.drop_phrase()
        self.reset()


def _listed(forgotten: list[tuple[str, str]]) -> str:
    return ", ".join(f"“{word}”" for word, _ in forgotten)
