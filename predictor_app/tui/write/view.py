"""Keeps the offers, the ghost text and the panel in step with the editor."""

from collections.abc import Callable
from concurrent.futures import Future
from pathlib import Path
from typing import Any, ClassVar, cast

from textual import events
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.geometry import Size
from textual.timer import Timer
from textual.widget import Widget

from lm.suggest.suggester import Offer
from predictor_app.editing.accepting import ghost_text
from predictor_app.editing.buffer import Buffer
from predictor_app.editing.completion import Completion
from predictor_app.editing.margin import Margin
from predictor_app.editing.menu import OfferMenu
from predictor_app.editing.prose import comment_mark, is_commit_message
from predictor_app.editing.session import Session
from predictor_app.tui import keys
from predictor_app.tui.internals.notes import NotesApp
from predictor_app.tui.write.editor import Editor
from predictor_app.tui.write.forget_command import ForgetCommand
from predictor_app.tui.write.offer_list import OfferList
from predictor_app.tui.write.panel import Panel

# Pauses in typing after which the slower parts are worked out.
PHRASE_SECONDS, QUOTE_SECONDS = 0.1, 0.35
# The widths from which the panel is shown, moves beside the text, and is wide. The text keeps 50.
_PANEL_COLUMNS, _BESIDE_COLUMNS, _WIDE_COLUMNS = 64, 100, 120
# The heights from which there is room for the panel below the text, and for a column of offers.
_BELOW_ROWS, _TALL_ROWS = 15, 28


class WriteView(Widget):
    BINDINGS: ClassVar[list[BindingType]] = keys.bindings(keys.WRITING)

    def __init__(self, session: Session, on_update: Callable[[], None]) -> None:
        """`on_update` is called once after each burst of changes."""
        super().__init__()
        self.session = session
        self.editor, self.panel, self.offer_list = (
            Editor(lambda: self.buffer),
            Panel(),
            OfferList(self._pick),
        )
        self.offer_list.border_title = "Offers"
        self.set_class(not session.settings.panel, "-no-panel")
        self._report = on_update
        self.buffer = Buffer(session)
        self.menu = OfferMenu(self._complete, self.editor.typing)
        self._forgetting = ForgetCommand(cast(NotesApp, self.app), session)
        self._is_started = self._is_due = False
        self._timer: Timer | None = None

    def compose(self) -> ComposeResult:
        yield from (self.editor, self.panel, self.offer_list)

    def on_mount(self) -> None:
        self.editor.after_change = self._changed
        self.editor.take_ghost = self._take_ghost
        self.session.subscribe(self._reset_offers)

    def on_resize(self, event: events.Resize) -> None:
        self.fit(event.size)
        self._update_soon()

    def fit(self, size: Size) -> None:
        is_below = self.panel.is_below = size.width < _BESIDE_COLUMNS
        is_cramped = size.width < _PANEL_COLUMNS or (is_below and size.height < _BELOW_ROWS)
        self.set_class(is_below, "-below")
        self.set_class(size.height >= _TALL_ROWS, "-roomy")
        self.set_class(size.height >= _TALL_ROWS and not is_below, "-tall")
        self.set_class(is_cramped, "-narrow")
        self.set_class(size.width >= _WIDE_COLUMNS, "-wide")

    def focus_default(self) -> None:
        self.screen.set_focus(self.editor)  # at once: `focus` would let keys slip past

    def start(self) -> None:
        """Make the first offers. They load the model, so they wait for the first paint."""
        self._is_started = True
        self._update()

    def file_loaded(self, path: Path | None) -> None:
        is_commit = path and is_commit_message(path.name)
        mark = comment_mark(self.editor.document.lines) if is_commit else ""
        self.buffer = Buffer(self.session, mark, path)
        self.editor.margin = Margin.of(self.session.settings, mark)
        self._changed()

    def _complete(self) -> Completion:
        return self.buffer.completion(self.editor.document.lines, *self.editor.cursor_location)

    def _changed(self) -> None:
        self._forgetting.end_undo()
        self._reset_offers()

    def _reset_offers(self) -> None:
        # The search bar has its own use for F3 and F4, so no offers are listed beside it.
        is_searching = bool(self.editor.searched_for)
        self.menu.reset(has_selection=is_searching or not self.editor.selection.is_empty)
        self._update_soon()

    def _update_soon(self) -> None:
        # If more keys are queued, update once after them all; if not, before this key is painted.
        if not self._is_due and self._is_started:
            self._is_due = True
            app = self.app
            (app.call_later if app.message_queue_size else app.call_next)(self._update)

    def _update(self) -> None:
        self._is_due = False
        if not self.is_attached:
            return
        if not self.session.has_model:
            self.offer_list.show([], 0, True, "Offers follow when the model is built.")
            self._report()
            return
        menu, note = self.menu, "No word fits."
        if self.editor.searched_for:
            note = "Esc goes back to the text."
        elif not menu.is_open:
            note = "Offers come back as you type." if menu.is_dismissed else "Text is selected."
        elif not menu.completion.is_prose:
            note = "No offers in code, addresses or comments."
        elif not menu.offers and (language := menu.completion.loading):
            note = f"Loading {language} words…"
        is_probability = self.session.predictor.model.method.is_probability
        self.offer_list.show(menu.offers, menu.index, is_probability, note)
        if menu.offers and self.display and self.screen.is_active:
            self.buffer.passed_over.show(menu.offers)
        self._report_problems()
        self.editor.ghost = menu.ghost
        self._explain()
        if menu.is_open:
            self._when_done(menu.completion.awaited, self._network_answered)
        if menu.is_open and not menu.offers and menu.completion.loading:
            self._after_pause(QUOTE_SECONDS, self._reset_offers)
        else:
            self._after_pause(PHRASE_SECONDS, self._find_phrase)
        self._report()

    def _report_problems(self) -> None:
        for problem in self.session.predictor.new_problems():
            self.notify(problem, severity="warning", timeout=15)

    def _explain(self) -> None:
        if self.panel.display:
            completion, (word, is_written) = self.menu.completion, self.menu.subject
            self.panel.show(completion.explain_if_possible(word, not is_written), is_written)
            self._when_done(completion.pending if word and is_written else None, self._explain)

    def _when_done(self, job: Future[Any] | None, work: Callable[[], None]) -> None:
        """Does `work` once the network has done `job`, unless the text or cursor has changed."""
        completion = self.menu.completion

        def if_current() -> None:
            if not self._is_due and self.menu.completion is completion:
                work()

        if job is not None:
            job.add_done_callback(lambda _: self.call_later(if_current))

    def _network_answered(self) -> None:
        if self.menu.renew():
            self.buffer.passed_over.retract()
            self._update()

    def _after_pause(self, seconds: float, work: Callable[[], None]) -> None:
        if self._timer is not None:
            self._timer.stop()
        self._timer = self.set_timer(seconds, work)

    def _find_phrase(self) -> None:
        if self._is_due:
            return
        self.menu.find_phrase()
        if self.menu.offers:
            self._when_done(self.menu.completion.pending, self._find_phrase)
        self.editor.ghost = self.menu.ghost
        self._after_pause(QUOTE_SECONDS - PHRASE_SECONDS, self._find_quotes)

    def _find_quotes(self) -> None:
        panel = self.panel
        if not self._is_due and panel.display and panel.explanation and panel.quotes is None:
            panel.quote(self.session.predictor.quotes(panel.explanation))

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
        self.editor.join_suffix()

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
        self._update_soon()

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
        self._update_soon()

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
        self._reset_offers()
