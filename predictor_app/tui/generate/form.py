"""The controls of generation, and the reading of what was typed into them."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar, TypeVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalGroup
from textual.widgets import Button, Checkbox, Label

from lm.errors import PredictorError
from lm.generate.neural import NEURAL_DECODING
from lm.generate.request import DEFAULT_LENGTH
from lm.model.sampling import Decoding
from lm.model.sentence import Sentence
from predictor_app.predictor import Predictor
from predictor_app.tui.widgets.forms import FormField, FormRow, NumberField, TextCheckbox
from predictor_app.tui.widgets.method_row import MethodRow

N = TypeVar("N", int, float)

DEFAULT_COUNT, MOST_SENTENCES = 5, 100
_SHAPING = ("temperature", "top-k", "top-p")
HELP = {
    "prompt": "Enter draws sentences that go on from the prompt. ↓ goes to their words.",
    "with": "A word that each sentence must hold.",
    "paragraphs": "Running text: this many paragraphs, of Count sentences each.",
    "draw": "Draw new sentences.",
    "count": f"How many sentences to draw, up to {MOST_SENTENCES}.",
    "length": "The most words to add to the prompt.",
    "temperature": "Below 1 favours likely words, above 1 rare ones. 0 always takes the likeliest.",
    "top-k": "Draw only from this many of the likeliest words.",
    "top-p": "Draw only from the likeliest words that together hold this share, from 0 to 1.",
    "seed": "The same whole number gives the same sentences again.",
    "method": "The smoothing method, on every screen, until you quit.",
    "order": "The longest n-gram to use, on every screen, until you quit. Type a digit.",
    "readable": "Only words that followed each other in your text, whatever the method.",
    "exact": "The method's own distribution, with nothing filtered, drawn again or mended.",
    "neural": "Draw from all the sources with the network, whether or not it is on.",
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
        FormRow > #with, FormRow > #paragraphs { width: 14; }
        MethodRow > Label:first-child { width: 7; }
        .option { display: none; }
        &.-open .option { display: block; }
        TextCheckbox { margin-left: 1; }
        #readable { margin-left: 0; }
    }
    """

    def __init__(self) -> None:
        super().__init__()
        self.prompt = _Prompt(placeholder="the first words, or nothing", id="prompt")
        self.controls = MethodRow().add_class("option")
        self.copies = TextCheckbox("Allow copies", id="copies")
        self.sources = TextCheckbox("All sources", id="sources")
        self.readable = TextCheckbox("Readable", id="readable")
        self.exact = TextCheckbox("Exact", id="exact")
        self.neural = TextCheckbox("Network", id="neural")
        with self.prevent(Checkbox.Changed):
            self.readable.value = True

    def compose(self) -> ComposeResult:
        with FormRow():
            yield Label("Prompt", classes="first")
            yield self.prompt
            yield Label(" With")
            yield FormField(placeholder="a word", id="with")
            yield Button("Generate", "primary", id="draw", compact=True)
        with FormRow(id="numbers", classes="option"):
            for name, value, when_empty in (
                ("count", DEFAULT_COUNT, DEFAULT_COUNT),
                ("length", DEFAULT_LENGTH, DEFAULT_LENGTH),
                ("temperature", "", 1.0),
                ("top-k", "", "all"),
                ("top-p", "", 1.0),
                ("seed", "", "random"),
            ):
                yield Label(name.capitalize(), classes="first" if name == "count" else "")
                yield NumberField(str(value), str(when_empty), id=name)
        yield self.controls
        with FormRow(classes="option"):
            yield Label("Paragraphs")
            yield NumberField("", "none", id="paragraphs")
        with FormRow(classes="option"):
            yield Label("Mode", classes="first")
            yield from (self.readable, self.exact, self.neural, self.copies, self.sources)

    @on(Checkbox.Changed)
    def _exclude(self, event: Checkbox.Changed) -> None:
        """The box that was just ticked wins over whatever contradicts it."""
        with self.prevent(Checkbox.Changed):
            if event.value and event.checkbox in (self.exact, self.neural):
                (self.neural if event.checkbox is self.exact else self.exact).value = False
            if event.value and event.checkbox is self.readable:
                self.exact.value = self.sources.value = self.neural.value = False
                for name in _SHAPING:
                    self._field(name).value = ""

    def drawing(self, predictor: Predictor) -> Callable[..., list[Sentence]]:
        """`predictor.generate` with the form's options. It unticks Readable if they rule it out."""
        count = self._number("count", int)
        if count is not None and not 1 <= count <= MOST_SENTENCES:
            raise PredictorError(
                f"Count must be from 1 to {MOST_SENTENCES}. For more, use: predictor generate"
            )
        length, neural = self._number("length", int), self.neural.value
        if self.exact.value or self.sources.value or neural or any(map(self._typed, _SHAPING)):
            with self.prevent(Checkbox.Changed):
                self.readable.value = False
        usual = NEURAL_DECODING if neural else Decoding()
        self._field("temperature").placeholder = str(usual.temperature)
        self._field("top-k").placeholder = str(usual.top_k or "all")
        return partial(
            predictor.generate,
            self.prompt.value,
            count or DEFAULT_COUNT,
            length=DEFAULT_LENGTH if length is None else length,
            temperature=self._number("temperature", float),
            top_p=self._number("top-p", float),
            top_k=self._number("top-k", int),
            seed=self._number("seed", int),
            allow_copies=self.copies.value,
            all_sources=self.sources.value,
            exact=self.exact.value,
            readable=self.readable.value,
            neural=neural,
            word=self._typed("with"),
            paragraphs=self._number("paragraphs", int) or 0,
        )

    def _field(self, name: str) -> FormField:
        return self.query_one(f"#{name}", FormField)

    def _typed(self, name: str) -> str:
        return self._field(name).value.strip()

    def _number(self, name: str, kind: type[N]) -> N | None:
        typed = self._typed(name)
        try:
            return kind(typed.replace(",", ".")) if typed else None
        except ValueError:
            wanted = "a whole number" if kind is int else "a number"
            raise PredictorError(f"{name.capitalize()} must be {wanted}, not {typed!r}.") from None
