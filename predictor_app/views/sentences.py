"""Sentences with each word coloured by its order or surprise, and that figure printed under it."""

import math
from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

from rich.console import Console, ConsoleOptions, RenderResult
from rich.text import Text

from lm.model.sentence import Sentence, TokenScore
from lm.study.chain_rule import Product, joined
from predictor_app.views.chain_rule import ProductView, together
from predictor_app.views.text import plural, safe

# Middle tones, which read on white and on black alike.
RED, AMBER, VIOLET = "#e5484d", "#bd7612", "#b05cd6"
BLUE, GREEN, TEAL = "#3584e4", "#2e9e55", "#16979e"
_ORDER_COLOURS = (RED, AMBER, VIOLET, BLUE, GREEN, TEAL)
_SURPRISE_LIMITS = (3, 7, 11, 15)  # bits
_SURPRISE_COLOURS = (GREEN, BLUE, VIOLET, AMBER, RED)

# From a token to its colour and the figure to put under it.
Marking: TypeAlias = Callable[[TokenScore], tuple[str, str]]


def bits(probability: float) -> float:
    return abs(math.log2(probability)) if probability else math.inf


def order_colour(order: int) -> str:
    return _ORDER_COLOURS[min(order, len(_ORDER_COLOURS) - 1)]


def unmarked(score: TokenScore) -> tuple[str, str]:
    return "", ""


def by_order(score: TokenScore) -> tuple[str, str]:
    return order_colour(score.order), str(score.order)


def by_surprise(score: TokenScore) -> tuple[str, str]:
    surprise = bits(score.probability)
    figure = f"{surprise:.1f}" if score.probability else "∞"
    return _SURPRISE_COLOURS[bisect_right(_SURPRISE_LIMITS, surprise)], figure


def order_legend(top_order: int) -> Text:
    legend = Text.assemble(("Order that saw the word: ", "dim"))
    for order in range(top_order, 0, -1):
        legend.append(f"■ {order} ", order_colour(order))
    return legend.append("■ 0 none", order_colour(0))


def surprise_legend() -> Text:
    legend = Text.assemble(("Surprise in bits, −log₂ p:", "dim"))
    labels = [*(f"<{limit}" for limit in _SURPRISE_LIMITS), "more"]
    for label, colour in zip(labels, _SURPRISE_COLOURS, strict=True):
        legend.append(f" ■ {label}", colour)
    return legend


@dataclass
class _Marked:
    text: str
    scored_at: int | None = None  # its index in `Sentence.scored`
    colour: str = ""
    figure: str = ""
    follows_space: bool = False


@dataclass
class SentenceRow:
    """One line of a sentence, and the line of figures under it."""

    words: Text = field(default_factory=Text)
    figures: Text = field(default_factory=Text)
    # By index in `Sentence.scored`: where each stands in `words`, in characters.
    spans: dict[int, tuple[int, int]] = field(default_factory=dict)

    def add(self, token: _Marked) -> None:
        used = self.words.cell_len
        column = used + (token.follows_space and used > 0)
        if token.scored_at is not None and self.figures:
            # Single digits may touch; longer figures would run together.
            column = max(column, len(self.figures) + (not token.figure.isdigit()))
        self.words.append(" " * (column - used))
        if token.scored_at is not None:
            self.spans[token.scored_at] = len(self.words), len(self.words) + len(token.text)
        self.words.append(token.text, token.colour)
        if token.figure:
            self.figures.append(" " * (column - len(self.figures))).append(token.figure, "dim")

    def fits(self, tokens: list[_Marked], width: int) -> bool:
        trial = SentenceRow(Text(self.words.plain), Text(self.figures.plain))
        for token in tokens:
            trial.add(token)
        return max(trial.words.cell_len, trial.figures.cell_len) <= width


def marked_rows(sentence: Sentence, marking: Marking, width: int) -> list[SentenceRow]:
    """The sentence wrapped at `width`. A word moves right if its figure needs the room."""
    rows = [SentenceRow()]
    for run in _runs(sentence, marking):
        run[0].follows_space = True
        for token in run:
            # Only a run longer than a whole line is broken.
            if rows[-1].words and not rows[-1].fits(run if token is run[0] else [token], width):
                rows.append(SentenceRow())
            rows[-1].add(token)
    return rows


def _runs(sentence: Sentence, marking: Marking) -> list[list[_Marked]]:
    """The tokens, in groups with no space inside, which should stay on one line."""
    text, at = safe(sentence.text), 0
    runs: list[list[_Marked]] = [[]]

    def add_unscored(between: str) -> None:
        for position, word in enumerate(between.split(" ")):
            if position:
                runs.append([])
            if word:
                runs[-1].append(_Marked(word))

    for index, score in enumerate(sentence.scored):
        add_unscored(text[at : score.start])
        runs[-1].append(_Marked(text[score.start : score.end], index, *marking(score)))
        at = score.end
    add_unscored(text[at:])
    return [run for run in runs if run]


def surprise_total(scored: Sequence[TokenScore]) -> str:
    count = len(scored)
    if zeros := sum(not score.probability for score in scored):
        return f"{plural(zeros, 'token')} of {count} with probability 0: infinite surprise"
    total = sum(bits(score.probability) for score in scored)
    return f"{total:.1f} bits in {plural(count, 'token')}, {total / max(count, 1):.1f} each"


@dataclass(frozen=True)
class SurpriseView:
    sentences: Sequence[Sentence]
    products: Sequence[Product] = ()

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        for index, sentence in enumerate(self.sentences):
            for row in marked_rows(sentence, by_surprise, options.max_width):
                yield from (row.words, row.figures)
            yield from (Text(surprise_total(sentence.scored)), Text())
            if self.products:
                yield from (ProductView(self.products[index]), Text())
        if len(self.products) > 1:
            yield from together(joined(self.products))
            yield Text()
        yield surprise_legend()
