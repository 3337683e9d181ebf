"""The controls of generation, and the reading of what was typed into them."""

from collections.abc import Callable
from typing import ClassVar, TypeVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalGroup
from textual.widgets import Button, Label, Select

from lm.errors import PredictorError
from lm.generate.generator import DEFAULT_LENGTH, Request
from lm.model.ngram_model import Model
from lm.model.sampling import Decoding
from lm.smoothing import METHODS
from predictor_app.tui.widgets.forms import FormField, FormRow, TextCheckbox

N = TypeVar("N", int, float)

DEFAULT_COUNT, MOST_SENTENCES = 5, 100
HELP = {
    "prompt": "Enter draws sentences that go on from the prompt. ↓ goes to their words.",
    "draw": "Draw new sentences.",
    "count": f"How many sentences to draw, up to {MOST_SENTENCES}.",
    "length": "The most words to add to the prompt.",
    "temperature": "Below 1 favours likely words, above 1 rare ones. 0 always takes the likeliest.",
    "top-k": "Draw only from this many of the likeliest words.",
    "top-p": "Draw only from the likeliest words that together hold this share, from 0 to 1.",
    "seed": "The same whole number gives the same sentences again.",
    "method": "The smoothing method, here and on every other screen.",
    "order": "The longest n-gram to use, here and on every other screen.",
    "copies": "Keep a sentence that only repeats the training text, and don't draw it again.",
    "sources": "Mix in the general language and the other sources, as suggestions do.",
}


class _Prompt(FormField):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "submit", "Generate")]


class GenerateForm(VerticalGroup):
    DEFAULT_CSS = """
    GenerateForm {
        #numbers > FormField { width: 4; margin-right: 1; }
        #numbers > #temperature, #numbers > #top-p { width: 5; }
        #numbers > #seed { width: 1fr; max-width: 12; margin-right: 0; }
        .first { width: 7; }
        Select { margin-right: 1; }
        Select > SelectCurrent { background: $foreground 10%; }
        Select:focus > SelectCurrent { background: $primary 30%; text-style: bold; }
        #method { width: 24; }
        #order { width: 5; }
        TextCheckbox { margin-left: 1; }
    }
    """

    def __init__(self, model: Model) -> None:
        super().__init__()
        self.prompt = _Prompt(placeholder="the first words, or nothing", id="prompt")
        self.method = Select(
            _methods(model), allow_blank=False, value=model.method.name, id="method", compact=True
        )
        self.order = Select(
            _orders(model), allow_blank=False, value=model.order, id="order", compact=True
        )
        self.copies = TextCheckbox("Allow copies", id="copies")
        self.sources = TextCheckbox("All sources", id="sources")

    def compose(self) -> ComposeResult:
        with FormRow():
            yield Label("Prompt", classes="first")
            yield self.prompt
            yield Button("Generate", "primary", id="draw", compact=True)
        with FormRow(id="numbers"):
            for name, value, when_empty in (
                ("count", DEFAULT_COUNT, DEFAULT_COUNT),
                ("length", DEFAULT_LENGTH, DEFAULT_LENGTH),
                ("temperature", 1.0, 1.0),
                ("top-k", "", "all"),
                ("top-p", 1.0, 1.0),
                ("seed", "", "random"),
            ):
                yield Label(name.capitalize(), classes="first" if name == "count" else "")
                yield FormField(str(value), str(when_empty), id=name, select=True)
        with FormRow():
            yield Label("Method", classes="first")
            yield self.method
            yield Label("Order")
            yield self.order
            yield self.copies
            yield self.sources

    def show_model(self, model: Model) -> None:
        with self.prevent(Select.Changed):
            self.method.set_options(_methods(model))
            self.method.value = model.method.name
            self.order.set_options(_orders(model))
            self.order.value = model.order
        self.method.disabled = not model.is_counted

    def request(self) -> Request:
        count = self._number("count", int, DEFAULT_COUNT)
        if not 1 <= count <= MOST_SENTENCES:
            raise PredictorError(
                f"Count must be from 1 to {MOST_SENTENCES}. For more, use: predictor generate"
            )
        length = self._number("length", int, DEFAULT_LENGTH)
        temperature, top_p = (self._number(name, float, 1.0) for name in ("temperature", "top-p"))
        top_k, seed = (
            self._number(name, int, 0) if self._typed(name) else None for name in ("top-k", "seed")
        )
        decoding = Decoding(temperature, top_k, top_p)
        return Request(self.prompt.value, count, length, decoding, seed, self.copies.value)

    def _typed(self, name: str) -> str:
        return self.query_one(f"#{name}", FormField).value.strip()

    def _number(self, name: str, kind: Callable[[str], N], when_empty: N) -> N:
        typed = self._typed(name)
        try:
            return kind(typed.replace(",", ".")) if typed else when_empty
        except ValueError:
            wanted = "a whole number" if isinstance(when_empty, int) else "a number"
            raise PredictorError(f"{name.capitalize()} must be {wanted}, not {typed!r}.") from None


def _methods(model: Model) -> list[tuple[str, str]]:
    methods = METHODS.values() if model.is_counted else [type(model.method)]
    return [(method.title, method.name) for method in methods]


def _orders(model: Model) -> list[tuple[str, int]]:
    return [(str(order), order) for order in range(1, model.trie.order + 1)]
