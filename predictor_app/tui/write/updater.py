"""Keeps the offers, the ghost text and the panel in step with the editor."""

from collections.abc import Callable
from concurrent.futures import Future
from typing import Any

from textual.timer import Timer
from textual.widget import Widget

from predictor_app.editing.offers.buffer import Buffer
from predictor_app.editing.typing.menu import OfferMenu
from predictor_app.tui.write.editor import Editor
from predictor_app.tui.write.offer_list import OfferList
from predictor_app.tui.write.panel import Panel

# Pauses in typing after which the slower parts are worked out.
PHRASE_SECONDS, QUOTE_SECONDS = 0.1, 0.35


class OfferUpdater:
    def __init__(
        self,
        view: Widget,
        editor: Editor,
        offer_list: OfferList,
        panel: Panel,
        menu: OfferMenu,
        buffer: Callable[[], Buffer],
        on_update: Callable[[], None],
    ) -> None:
        """`view` holds the widgets. `on_update` is called once after each burst of changes."""
        self._view, self._editor, self._offer_list, self._panel = view, editor, offer_list, panel
        self._menu, self._buffer, self._report = menu, buffer, on_update
        self._session = buffer().session
        self._is_started = self._is_due = False
        self._timer: Timer | None = None

    def start(self) -> None:
        """Make the first offers. They load the model, so they wait for the first paint."""
        self._is_started = True
        self._update()

    def reset(self) -> None:
        # The search bar has its own use for F3 and F4, so no offers are listed beside it.
        is_searching = bool(self._editor.searched_for)
        self._menu.reset(has_selection=is_searching or not self._editor.selection.is_empty)
        self.update_soon()

    def update_soon(self) -> None:
        # If more keys are queued, update once after them all; if not, before this key is painted.
        if not self._is_due and self._is_started:
            self._is_due = True
            app = self._view.app
            (app.call_later if app.message_queue_size else app.call_next)(self._update)

    def _update(self) -> None:
        self._is_due = False
        if not self._view.is_attached:
            return
        if not self._session.has_model:
            self._offer_list.show([], 0, True, "Offers follow when the model is built.")
            self._report()
            return
        menu, note = self._menu, "No word fits."
        if self._editor.searched_for:
            note = "Esc goes back to the text."
        elif not menu.is_open:
            note = "Offers come back as you type." if menu.is_dismissed else "Text is selected."
        elif self._session.predictor.stored.manifest.characters:
            note = "A model of characters offers no words. F9 chooses another."
        elif not menu.completion.is_prose:
            note = "No offers in code, addresses or comments."
        elif not menu.offers and (language := menu.completion.loading):
            note = f"Loading {language} words…"
        is_probability = self._session.predictor.model.method.is_probability
        self._offer_list.show(menu.offers, menu.index, is_probability, note)
        if menu.offers and self._view.display and self._view.screen.is_active:
            self._buffer().passed_over.show(menu.offers)
        self._report_problems()
        self._editor.ghost = menu.ghost
        self._explain()
        if menu.is_open:
            self._when_done(menu.completion.awaited, self._network_answered)
        if menu.is_open and not menu.offers and menu.completion.loading:
            self._after_pause(QUOTE_SECONDS, self.reset)
        else:
            self._after_pause(PHRASE_SECONDS, self._find_phrase)
        self._report()

    def _report_problems(self) -> None:
        for problem in self._session.predictor.new_problems():
            self._view.notify(problem, severity="warning", timeout=15)

    def _explain(self) -> None:
        if self._panel.display:
            completion, (word, is_written) = self._menu.completion, self._menu.subject
            self._panel.show(completion.explain_if_possible(word, not is_written), is_written)
            self._when_done(completion.pending if word and is_written else None, self._explain)

    def _when_done(self, job: Future[Any] | None, work: Callable[[], None]) -> None:
        """Does `work` once the network has done `job`, unless the text or cursor has changed."""
        completion = self._menu.completion

        def if_current() -> None:
            if not self._is_due and self._menu.completion is completion:
                work()

        if job is not None:
            job.add_done_callback(lambda _: self._view.call_later(if_current))

    def _network_answered(self) -> None:
        if self._menu.renew():
            self._buffer().passed_over.retract()
            self._update()

    def _after_pause(self, seconds: float, work: Callable[[], None]) -> None:
        if self._timer is not None:
            self._timer.stop()
        self._timer = self._view.set_timer(seconds, work)

    def _find_phrase(self) -> None:
        if self._is_due:
            return
        self._menu.find_phrase()
        if self._menu.offers:
            self._when_done(self._menu.completion.pending, self._find_phrase)
        self._editor.ghost = self._menu.ghost
        self._after_pause(QUOTE_SECONDS - PHRASE_SECONDS, self._find_quotes)

    def _find_quotes(self) -> None:
        panel = self._panel
        if not self._is_due and panel.display and panel.explanation and panel.quotes is None:
            panel.quote(self._session.predictor.quotes(panel.explanation))
