"""Changing the method, the order and the sources: by a key for one run, by a command for good."""

from lm.errors import PredictorError, error_message
from lm.smoothing import METHODS
from lm.smoothing.method import Parameters
from predictor_app.editing.session import PREDICTION_SETTINGS, Session
from predictor_app.tui import keys
from predictor_app.tui.internals.notes import NotesApp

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
