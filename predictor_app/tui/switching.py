"""Changing settings: by a key for one run, or by a command in the palette for good."""

from collections.abc import Iterator
from functools import partial

from textual.app import SystemCommand

from lm.errors import PredictorError, error_message
from lm.languages.names import NAMES
from lm.smoothing import METHODS
from lm.smoothing.method import Parameters
from predictor_app.editing.session import PREDICTION_SETTINGS, Session
from predictor_app.tui import keys
from predictor_app.tui.internals.notes import NotesApp

_SWITCHES = {
    "smart_spaces": "moving the added space behind marks",
    "capital_i": "the capital for a lone i",
    "lists": "continuing and indenting lists",
    "phrase_marks": "marks in phrases",
}
GO_BACK = "Back to the usual predictions"
KEEP = "Keep these predictions for good"
_TOPIC = "predictions"


class SwitchingApp(NotesApp):
    session: Session

    def change(self, **settings: bool | int | str) -> bool:
        """Apply settings and store them. Returns whether they will outlast this run."""
        try:
            self.session.change(**settings)
        except (PredictorError, OSError) as error:
            self.answer("storing", f"Changed for this run only. {error_message(error)}", "warning")
            return False
        return not self.session.is_private

    def keep(self, **settings: bool | int | str) -> None:
        """Store a choice of method, order or sources; with none given, the present ones."""
        present = {name: getattr(self.session.settings, name) for name in PREDICTION_SETTINGS}
        is_stored = self.change(**(settings or present))
        kept = self._described(*(settings or present))
        self.answer(_TOPIC, f"{kept}: {'kept for good' if is_stored else 'for this run only'}.")

    def go_back(self) -> None:
        usual, self.session.parameters = self.session.usual, Parameters()
        self.session.try_out(**{name: getattr(usual, name) for name in PREDICTION_SETTINGS})
        self.answer(_TOPIC, f"{self._described(*PREDICTION_SETTINGS)}: as usual.")

    def action_next_method(self) -> None:
        model, names = self.session.predictor.model, list(METHODS)
        if not model.is_counted:
            self.answer(_TOPIC, "An imported model holds probabilities, so it has one method only.")
            return
        index = (names.index(model.method.name) + 1) % len(names)
        self.session.try_out(smoothing=names[index])
        presses = (names.index(self.session.usual.smoothing) - index) % len(names)
        self._tell_way_back("smoothing", "next_method", presses)

    def action_next_order(self) -> None:
        model = self.session.predictor.model
        highest = model.trie.order
        order = model.order - 1 or highest
        self.session.try_out(order=self.session.order_setting(order))
        presses = (order - min(self.session.usual.order, highest)) % highest
        self._tell_way_back("order", "next_order", presses)

    def action_toggle_alone(self) -> None:
        alone = not self.session.settings.alone
        self.session.try_out(alone=alone)
        self._tell_way_back("alone", "toggle_alone", int(alone != self.session.usual.alone))

    def action_toggle_learning(self) -> None:
        self.change(learn=not self.session.settings.learn)
        self.notify(f"Saved documents are {'' if self.session.settings.learn else 'not '}learned.")

    def action_toggle_fresh_offers(self) -> None:
        self.change(fresh_offers=not self.session.settings.fresh_offers)
        outcome = "give up" if self.session.settings.fresh_offers else "keep"
        self.notify(f"Offers that you pass over {outcome} their places.")

    def _tell_way_back(self, setting: str, action: str, presses: int) -> None:
        """`presses` more of the action's key bring the usual value back."""
        now = self._described(setting)
        if not presses:
            self.answer(_TOPIC, f"{now}: as usual.")
            return
        key = next(command.key_names for command in keys.EVERYWHERE if command.action == action)
        again = "again" if presses == 1 else f"{presses} more times"
        self.answer(
            _TOPIC,
            f"{now}: for this run only. To get back, press {key} {again}, "
            f"or Ctrl+P and “{GO_BACK}”.",
        )

    def _described(self, *settings: str) -> str:
        predictor = self.session.predictor
        parts = {
            "smoothing": predictor.model.method.title,
            "order": f"order {predictor.model.order}",
            "alone": "the n-gram model alone" if predictor.alone else "all sources",
        }
        text = ", ".join(parts[setting] for setting in settings)
        return text[0].upper() + text[1:]


def setting_commands(app: SwitchingApp) -> Iterator[SystemCommand]:
    """Unlike the keys, these store the choice."""
    for name, what in _SWITCHES.items():
        is_on = getattr(app.session.settings, name)
        switch = partial(app.change, **{name: not is_on})
        yield SystemCommand(f"Turn {'off' if is_on else 'on'} {what}", f"Setting: {name}", switch)
    for code, name in ({"auto": "told from the text"} | NAMES).items():
        switch = partial(app.change, language=code)
        yield SystemCommand(f"Language: {name}", "Setting: language", switch)
    if not app.session.has_model:
        return
    session, model = app.session, app.session.predictor.model
    yield SystemCommand(GO_BACK, "The method, order and sources before any key", app.go_back)
    yield SystemCommand(KEEP, "Start with this method, order and sources from now on", app.keep)
    for method in METHODS.values() if model.is_counted else ():
        choose = partial(app.keep, smoothing=method.name)
        yield SystemCommand(f"Method: {method.title}, for good", method.summary, choose)
    for order in range(model.trie.order, 0, -1):
        choose = partial(app.keep, order=session.order_setting(order))
        yield SystemCommand(f"Order: {order}-gram, for good", "", choose)
    for title, alone in (("all", False), ("the n-gram model alone", True)):
        yield SystemCommand(f"Sources: {title}, for good", "", partial(app.keep, alone=alone))
