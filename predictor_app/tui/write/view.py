"""The Write screen: its layout, and what its keys do."""

from collections.abc import Callable
from pathlib import Path
from typing import ClassVar, cast

from textual import events
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.geometry import Size
from textual.widget import Widget

from lm.suggest.suggester import Offer
from predictor_app.editing.offers.buffer import Buffer
from predictor_app.editing.offers.completion import Completion
from predictor_app.editing.offers.prose import comment_mark, is_commit_message
from predictor_app.editing.session import Session
from predictor_app.editing.typing.accepting import ghost_text
from predictor_app.editing.typing.margin import Margin
from predictor_app.editing.typing.menu import OfferMenu
from predictor_app.tui import keys
from predictor_app.tui.internals.notes import NotesApp
from predictor_app.tui.write.editor import Editor
from predictor_app.tui.write.forget_command import ForgetCommand
from predictor_app.tui.write.offer_list import OfferList
from predictor_app.tui.write.panel import Panel
from predictor_app.tui.write.updater import OfferUpdater

# The widths from which the panel is shown, moves beside the text, and is wide. The text keeps 50.
_PANEL_COLUMNS, _BESIDE_COLUMNS, _WIDE_COLUMNS = 64, 100, 120
# The heights from which there is room for the panel below the text, and for a column of offers.
_BELOW_ROWS, _TALL_ROWS = 17, 28


class WriteView(Widget):
    BINDINGS: ClassVar[list[BindingType]] = keys.bindings(keys.WRITING)
    EDITOR: ClassVar[type[Editor]] = Editor

    def __init__(self, session: Session, on_update: Callable[[], None]) -> None:
        """`on_update` is called once after each burst of changes."""
        super().__init__()
        self.session = session
        self.editor, self.panel, self.offer_list = (
            self.EDITOR(lambda: self.buffer),
            Panel(),
            OfferList(self._pick),
        )
        self.offer_list.border_title = "Offers"
        self.set_class(not session.settings.panel, "-no-panel")
        self.buffer = Buffer(session)
        self.menu = OfferMenu(self.complete, self.editor.typing)
        self._forgetting = ForgetCommand(cast(NotesApp, self.app), session)
        self.updater = OfferUpdater(
            self,
            self.editor,
            self.offer_list,
            self.panel,
            self.menu,
            lambda: self.buffer,
            on_update,
        )

    def compose(self) -> ComposeResult:
        yield from (self.editor, self.panel, self.offer_list)

    def on_mount(self) -> None:
        self.editor.after_change = self._changed
        self.editor.take_ghost = self._take_ghost
        self.session.subscribe(self.updater.reset)

    def on_resize(self, event: events.Resize) -> None:
        self.fit(event.size)
        self.updater.update_soon()

    def fit(self, size: Size) -> None:
        is_below = size.width < _BESIDE_COLUMNS
        is_cramped = size.width < _PANEL_COLUMNS or (is_below and size.height < _BELOW_ROWS)
        self.set_class(is_below, "-below")
        self.set_class(size.height >= _TALL_ROWS, "-roomy")
        self.set_class(size.height >= _TALL_ROWS and not is_below, "-tall")
        self.set_class(is_cramped, "-narrow")
        self.set_class(size.width >= _WIDE_COLUMNS, "-wide")

    def focus_default(self) -> None:
        self.screen.set_focus(self.editor)  # at once: `focus` would let keys slip past

    def file_loaded(self, path: Path | None) -> None:
        is_commit = path and is_commit_message(path.name)
        mark = comment_mark(self.editor.document.lines) if is_commit else ""
        self.buffer = Buffer(self.session, mark, path)
        self.editor.margin = Margin.of(self.session.settings, mark)
        self._changed()

    def complete(self) -> Completion:
        return self.buffer.completion(self.editor.document.lines, *self.editor.cursor_location)

    def _changed(self) -> None:
        self._forgetting.end_undo()
        self.updater.reset()

    def _pick(self, offer: Offer) -> None:
        if offer in self.menu.offers:
            self.editor.take(offer)

    def _take_ghost(self) -> bool:
        """Takes what is shown: the phrase only if it has appeared."""
        if not self.session.has_model:
            return False
        if not (ghost := self.menu.ghost) or (offer := self.menu.highlighted) is None:
            return False
        if ghost == ghost_text(self.menu.completion.before, offer):
            self.editor.take(offer)
        else:
            self.action_take_phrase()
        return True

    async def action_search(self, mode: str) -> None:
        from predictor_app.tui.write.search_bar import SearchBar

        await SearchBar.open(self.screen, self.editor, mode)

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
        around = self.buffer.scanner.at(self.editor.document.lines, *self.editor.cursor_location)
        if self.menu.is_dismissed or not around.is_prose:
            self.editor.type_text("\t")
        elif self.menu.highlighted is not None:
            self.editor.take(self.menu.highlighted)

    def action_take(self, index: int) -> None:
        if index < len(self.menu.offers):
            self.editor.take(self.menu.offers[index])

    def action_take_phrase(self) -> None:
        if (offer := self.menu.highlighted) is not None:
            self.editor.take(offer, self.menu.phrase_to_take(offer))

    def action_highlight(self, step: int) -> None:
        self.menu.move_highlight(step)
        self.updater.update_soon()

    def action_dismiss(self) -> None:
        self.editor.move_cursor(self.editor.cursor_location)
        self.menu.is_dismissed = True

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
        self.updater.update_soon()

    def action_forget(self) -> None:
        if not self.panel.display:
            self._forgetting.refuse_unseen()
            return
        if not (word := self.menu.subject[0]):
            return
        if (snippet := self.menu.completion.snippet) and word == snippet.word:
            self.notify("That is a snippet. To delete it: predictor snippets remove SHORT")
            return
        if word == "</s>" or not any(map(str.isalnum, word)):
            self.notify("Only words can be forgotten. Commands can turn off marks in phrases.")
            return
        self._forgetting.forget(self.buffer, word)
        self._forgotten_changed()

    def action_undo(self) -> None:
        if self._forgetting.undo():
            self._forgotten_changed()
        else:
            self.editor.undo()

    def restore(self, word: str, token: str) -> None:
        self._forgetting.restore((word, token))
        self._forgotten_changed()

    def _forgotten_changed(self) -> None:
        self.menu.drop_phrase()
        self.updater.reset()
