"""Keeps the offers, the ghost text and the panel in step with the editor."""

from collections.abc import Callable
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.geometry import Size
from textual.timer import Timer
from textual.widget import Widget

from lm.errors import PredictorError
from lm.suggest.suggester import Offer
from predictor_app.tui import keys
from predictor_app.tui.session import Session
from predictor_app.tui.write.accepting import ghost_text, rest_of_word
from predictor_app.tui.write.advice import Advice
from predictor_app.tui.write.editor import Editor
from predictor_app.tui.write.offer_list import OfferList
from predictor_app.tui.write.panel import Panel
from predictor_app.views.text import safe

# Pauses in typing after which the slower parts are worked out.
PHRASE_SECONDS, QUOTE_SECONDS = 0.1, 0.35
# The least room for the panel, for it to stop growing, and for the offers to be a list.
_PANEL_COLUMNS, _WIDE_COLUMNS, _LIST_ROWS = 64, 114, 28


class WriteView(Widget):
    BINDINGS: ClassVar[list[BindingType]] = keys.bindings(keys.WRITING)

    def __init__(self, session: Session, on_update: Callable[[], None]) -> None:
        """`on_update` is called once after each burst of changes."""
        super().__init__()
        self.session = session
        self.editor, self.panel, self.offer_list = Editor(), Panel(), OfferList(self._pick)
        self.offer_list.border_title = "Offers"
        self.set_class(not session.settings.panel, "-no-panel")
        self._report = on_update
        self._advice: Advice | None = None
        self._chosen: int | None = None  # by a key, since the last change
        self._phrase: tuple[str, list[str]] = "", []  # the text it follows, and its words
        self._is_dismissed = False
        self._just_forgotten = ""
        self._is_started = self._is_due = False
        self._timer: Timer | None = None

    def compose(self) -> ComposeResult:
        yield from (self.editor, self.panel, self.offer_list)

    def on_mount(self) -> None:
        self.editor.after_change = self._changed
        self.session.subscribe(self._changed)

    def on_resize(self, event: events.Resize) -> None:
        self.fit(event.size)
        self._update_soon()

    def fit(self, size: Size) -> None:
        self.set_class(size.height >= _LIST_ROWS, "-tall")
        self.set_class(size.width < _PANEL_COLUMNS, "-narrow")
        self.set_class(size.width >= _WIDE_COLUMNS, "-wide")

    def focus_default(self) -> None:
        self.screen.set_focus(self.editor)  # at once: `focus` would let keys slip past

    def start(self) -> None:
        """Make the first offers. They load the model, so they wait for the first paint."""
        self._is_started = True
        self._update()

    @property
    def advice(self) -> Advice:
        if self._advice is None:
            editor = self.editor
            lines = editor.document.lines
            self._advice = Advice.at(self.session.predictor, lines, *editor.cursor_location)
        return self._advice

    @property
    def offers(self) -> list[Offer]:
        """For the text as it is now, whatever the screen still shows."""
        return self.advice.offers if self._wants_offers else []

    @property
    def highlighted(self) -> Offer | None:
        return self.offers[self._chosen or 0] if self.offers else None

    @property
    def subject(self) -> tuple[str, bool]:
        """The word that the panel is about, and whether it is a written one and not an offer."""
        offer, written = self.highlighted, self.advice.word_at_cursor
        is_reading = not self.editor.is_typing and self._chosen is None
        return (written, True) if offer is None or (is_reading and written) else (offer.word, False)

    @property
    def _wants_offers(self) -> bool:
        return self.editor.selection.is_empty and not self._is_dismissed

    def _changed(self) -> None:
        self._advice = self._chosen = None
        self._is_dismissed, self._just_forgotten = False, ""
        self._update_soon()

    def _update_soon(self) -> None:
        # With more keys waiting, go behind them; otherwise be in time for this key's paint.
        if not self._is_due and self._is_started:
            self._is_due = True
            app = self.app
            (app.call_later if app.message_queue_size else app.call_next)(self._update)

    def _update(self) -> None:
        self._is_due = False
        if not self.is_attached:
            return
        note = "No word fits."
        if not self._wants_offers:
            note = "Offers come back as you type." if self._is_dismissed else "Text is selected."
        is_probability = self.session.predictor.model.method.is_probability
        self.offer_list.show(self.offers, self._chosen or 0, is_probability, note)
        self._show_ghost()
        if self.panel.display:
            word, is_written = self.subject
            self.panel.show(self.advice.explain_if_possible(word), is_written)
        self._after_pause(PHRASE_SECONDS, self._find_phrase)
        self._report()

    def _after_pause(self, seconds: float, work: Callable[[], None]) -> None:
        if self._timer is not None:
            self._timer.stop()
        self._timer = self.set_timer(seconds, work)

    def _show_ghost(self) -> None:
        editor, offer = self.editor, self.highlighted
        # While the cursor only moves, ghost text in mid-line would shove the text about.
        is_wanted = editor.is_typing or self._chosen is not None or not self.advice.typed
        is_wanted &= editor.is_typing or editor.cursor_at_end_of_line
        if offer is None or not is_wanted or rest_of_word(self.advice.after, 0):
            editor.ghost = ""
            return
        leads_to, words = self._phrase
        phrase = words if leads_to == self._with(offer) else []
        editor.ghost = ghost_text(self.advice.before, offer, phrase)

    def _with(self, offer: Offer) -> str:
        return self.advice.predictor.suggester.accepted(self.advice.before, offer)

    def _find_phrase(self) -> None:
        if self._is_due:
            return
        if (offer := self.highlighted) is not None:
            self._phrase = self._with(offer), self.advice.phrase(offer)
            self._show_ghost()
        self._after_pause(QUOTE_SECONDS - PHRASE_SECONDS, self._find_quotes)

    def _find_quotes(self) -> None:
        panel = self.panel
        if not self._is_due and panel.display and panel.explanation and panel.quotes is None:
            panel.quote(self.session.predictor.quotes(panel.explanation))

    def _pick(self, offer: Offer) -> None:
        if offer in self.offers:
            self.editor.take(offer)

    def action_accept(self) -> None:
        if self.highlighted is not None:
            self.editor.take(self.highlighted)
        elif self._is_dismissed:
            self.editor.type_text("\t")

    def action_take(self, index: int) -> None:
        if index < len(self.offers):
            self.editor.take(self.offers[index])

    def action_take_phrase(self) -> None:
        if (offer := self.highlighted) is not None:
            self.editor.take(offer, self.advice.phrase(offer))

    def action_highlight(self, step: int) -> None:
        if self.offers:
            # From a written word, the first press turns the panel to the first offer.
            self._chosen = ((self._chosen or 0) + step * (not self.subject[1])) % len(self.offers)
            self.editor.savings.keys += 1
        self._is_dismissed = False
        self._update_soon()

    def action_dismiss(self) -> None:
        self.editor.move_cursor(self.editor.cursor_location)
        self._is_dismissed = True

    def action_source(self, step: int) -> None:
        self.panel.step_source(step)

    async def action_ask(self) -> None:
        from predictor_app.tui.write.why import WhyScreen

        await self.app.push_screen(WhyScreen(self.advice, self.subject[0]))

    def show_panel(self, is_shown: bool) -> None:
        self.set_class(not is_shown, "-no-panel")
        self._update_soon()

    def action_forget(self) -> None:
        word = self.subject[0]
        if word and self._set_forgotten(word, True):
            self._just_forgotten = word
            until = "until you quit" if self.session.private else "again"
            self.notify(f"“{safe(word)}” won't be offered {until}. Ctrl+Z brings it back.")

    def action_undo(self) -> None:
        if self._just_forgotten:
            self.restore(self._just_forgotten)
        else:
            self.editor.undo()

    def restore(self, word: str) -> None:
        if self._set_forgotten(word, False):
            self.app.clear_notifications()
            self.notify(f"“{safe(word)}” can be offered again.")

    def _set_forgotten(self, word: str, is_forgotten: bool) -> bool:
        predictor, preferences = self.session.predictor, self.session.library.preferences
        try:
            token = predictor.suggester.token("", word).lower()
            if not self.session.private:
                (preferences.forget if is_forgotten else preferences.restore)(word)
        except (PredictorError, OSError) as error:
            self.notify(str(error), severity="error")
            return False
        (predictor.forgotten.add if is_forgotten else predictor.forgotten.discard)(token)
        self._phrase = "", []
        self._changed()
        return True
