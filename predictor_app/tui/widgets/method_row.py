"""The smoothing method, the order, and the parameters that the method takes."""

from textual import events, on
from textual.app import ComposeResult
from textual.message import Message
from textual.widgets import Input, Label, Select

from lm.model.ngram_model import Model
from lm.smoothing import METHODS
from lm.smoothing.method import Parameters
from predictor_app.editing.session import Session
from predictor_app.options import numbers
from predictor_app.tui.widgets.forms import FormRow, NumberField, focus_now
from predictor_app.views.rows import Palette

_FIELDS = {"vocabulary_size": "V", "add_k": "k", "discount": "D", "weights": "λ"}


class _Order(Select[int]):
    """A digit chooses that order at once. Select's own search would join it to the one before."""

    highest = 1

    def on_key(self, event: events.Key) -> None:
        if not (event.character and event.character.isdecimal()):
            return
        event.stop()
        if 1 <= int(event.character) <= self.highest:
            self.value = int(event.character)
            if self.expanded:
                focus_now(self)
        else:
            self.notify(f"This model's order can be from 1 to {self.highest}.")


class MethodRow(FormRow):
    DEFAULT_CSS = """
    MethodRow {
        Select, NumberField { margin-right: 1; }
        Select > SelectCurrent { background: $foreground 10%; }
        Select:focus > SelectCurrent { background: $primary 30%; text-style: bold; }
        #method { width: 26; }
        #order { width: 5; }
        & > NumberField.-textual-compact { width: 7; }
        & > #weights.-textual-compact { width: 1fr; max-width: 30; }
    }
    """

    class Changed(Message):
        """By the user."""

    def __init__(self) -> None:
        super().__init__()
        self.method = Select([("", "")], allow_blank=False, id="method", compact=True)
        self.order = _Order(
            [("", 1)], allow_blank=False, type_to_search=False, id="order", compact=True
        )
        self._fields = {name: NumberField(id=name) for name in _FIELDS}
        titles = {"method": "Method", "order": "Order", **_FIELDS}
        self._labels = {name: Label(title) for name, title in titles.items()}
        self._shown: object = None

    def compose(self) -> ComposeResult:
        yield from (self._labels["method"], self.method, self._labels["order"], self.order)
        for name, field in self._fields.items():
            yield from (self._labels[name], field)

    def show(self, model: Model, palette: Palette, fills: bool = False) -> None:
        """With `fills`, the model's parameters replace those that were typed."""
        methods = METHODS.values() if model.is_counted else [type(model.method)]
        with self.prevent(Select.Changed, Input.Changed):
            if self._shown != (listed := (model.is_counted, model.trie.order, palette)):
                self._shown, self.order.highest = listed, model.trie.order
                self.method.set_options((palette.say(one.title), one.name) for one in methods)
                self.order.set_options((str(n), n) for n in range(1, model.trie.order + 1))
                for name in ("method", "order"):
                    self._labels[name].update(palette.say(name.capitalize()))
            self.method.value, self.order.value = model.method.name, model.order
            taken = "vocabulary_size", *model.method.parameters
            for name, field in self._fields.items():
                field.display = self._labels[name].display = model.is_counted and name in taken
                field.placeholder = {"add_k": "1"}.get(name, palette.say("auto"))
                if fills:
                    given = getattr(model.method.given, name)
                    field.value = "" if given is None else str(given).strip("()")
                    field.select_all()
        self._fields["vocabulary_size"].placeholder = str(model.method.vocabulary_size)
        self.method.disabled = not model.is_counted

    @on(Select.Changed)
    @on(Input.Changed)
    def _changed(self, event: Message) -> None:
        event.stop()
        if self.method.value:  # a Select also reports the blank that it starts with
            self.post_message(self.Changed())

    def choice(self) -> tuple[str, int, Parameters]:
        """The method, the order and the parameters. Raises PredictorError for a bad value."""
        method, order = str(self.method.value), self.order.selection or 1
        taken = METHODS[method].parameters if method in METHODS else ()

        def typed(name: str) -> tuple[float, ...] | None:
            text = self._fields[name].value.strip() * (name in (*taken, "vocabulary_size"))
            # A lone number may have a decimal comma.
            text = text if name == "weights" else text.replace(",", ".")
            return numbers(text or None, _FIELDS[name])

        size, k, discount = ((typed(name) or (None,))[0] for name in [*_FIELDS][:3])
        size = None if size is None else int(max(0, min(size, 1e13)))
        given = Parameters(k, discount, typed("weights"), size)
        return method, order, given.at_order(order)

    def apply(self, session: Session) -> None:
        """To the open model, for this run. Raises PredictorError as `choice` does."""
        (method, order, given), model = self.choice(), session.predictor.model
        present = model.method.name, model.order, model.method.given
        if model.is_counted and (method, order, given) != present:
            _ = Model(model.table, method, order, given).unigram_level  # raises if unusable
            session.parameters = given
            session.try_out(smoothing=method, order=session.order_setting(order))
        elif order != model.order:
            session.try_out(order=session.order_setting(order))
