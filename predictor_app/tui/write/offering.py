"""An editor whose offers, ghost text and panel keep in step with it, and the taking of offers."""

from collections.abc import Callable
from concurrent.futures import Future
from typing import Any

from textual import events, on
from textual.timer import Timer
from textual.widget import Widget

from lm.suggest.suggester import Offer
from predictor_app.editing.offers.completion import Completion
from predictor_app.editing.typing.accepting import ghost_text
from predictor_app.editing.typing.menu import OfferMenu
from predictor_app.tui.widgets.forms import focus_now
from predictor_app.tui.write.editor import Editor
from predictor_app.tui.write.offer_list import OfferList
from predictor_app.tui.write.panel import Panel

# Pauses in typing after which the slower parts are worked out.
_PHRASE_SECONDS, _QUOTE_SECONDS = 0.1, 0.35


class OfferingView(Widget):
    """What the Write screen and `predictor line` share. Each lays the widgets out itself."""

    def __init__(self, editor: Editor, on_update: Callable[[], None]) -> None:
        """`on_update` is called once after each burst of changes."""
        super().__init__()
        self.session, self.editor, self._report = editor.buffer.session, editor, on_update
        self.panel, self.offer_list = Panel(), OfferList(self._pick)
        self.menu = OfferMenu(self.complete, editor.typing)
        self._is_started = self._is_due = False
        self._timer: Timer | None = None

    def on_mount(self) -> None:
        self.editor.after_change, self.editor.take_ghost = self.changed, self._take_ghost
        self.session.subscribe(self.reset)

    def focus_default(self) -> None:
        focus_now(self.editor)

    def complete(self) -> Completion:
        editor = self.editor
        return editor.buffer.completion(editor.document.lines, *editor.cursor_location)

    def start(self) -> None:
        """Make the first offers. They load the model, so they wait for the first paint."""
        self._is_started = True
        self._update()

    def changed(self) -> None:
        """Called after each edit and each move of the cursor."""
        self.reset()

    def reset(self) -> None:
        # The search bar has its own use for F3 and F4, so no offers are listed beside it.
        is_searching = bool(self.editor.searched_for)
        self.menu.reset(has_selection=is_searching or not self.editor.selection.is_empty)
        self.update_soon()

    @on(events.Resize)
    def update_soon(self) -> None:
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
        elif self.session.predictor.stored.manifest.characters:
            note = "A model of characters offers no words. F9 chooses another."
        elif not menu.completion.is_prose:
            note = "No offers in code, addresses or comments."
        elif not menu.offers and (language := menu.completion.loading):
            note = f"Loading {language} words…"
        is_probability = self.session.predictor.model.method.is_probability
        self.offer_list.show(menu.offers, menu.index, is_probability, note)
        if menu.offers and self.display and self.screen.is_active:
            self.editor.buffer.passed_over.show(menu.offers)
        for problem in self.session.predictor.new_problems():
            self.notify(problem, severity="warning", timeout=15)
        self.editor.ghost = menu.ghost
        self._explain()
        if menu.is_open:
            self._when_done(menu.completion.awaited, self._network_answered)
        if menu.is_open and not menu.offers and menu.completion.loading:
            self._after_pause(_QUOTE_SECONDS, self.reset)
        else:
            self._after_pause(_PHRASE_SECONDS, self._find_phrase)
        self._report()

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
            self.editor.buffer.passed_over.retract()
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
        self._after_pause(_QUOTE_SECONDS - _PHRASE_SECONDS, self._find_quotes)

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

    def action_take(self, index: int) -> None:
        if index < len(self.menu.offers):
            self.editor.take(self.menu.offers[index])

    def action_take_phrase(self) -> None:
        if (offer := self.menu.highlighted) is not None:
            self.editor.take(offer, self.menu.phrase_to_take(offer))

    def action_highlight(self, step: int) -> None:
        self.menu.move_highlight(step)
        self.update_soon()

    def action_dismiss(self) -> None:
        self.editor.move_cursor(self.editor.cursor_location)
        self.menu.is_dismissed = True
