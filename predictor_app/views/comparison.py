"""The smoothing methods side by side: their offers, perplexities and learning curves."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from itertools import chain, zip_longest

from rich.console import Console, ConsoleOptions, RenderableType, RenderResult
from rich.text import Text

from lm.model.perplexity import Evaluation
from lm.smoothing import METHODS
from lm.smoothing.method import Method, Parameters
from lm.study.compare import Comparison
from lm.study.learning_curve import LearningCurve
from lm.suggest.suggester import Offer
from predictor_app.views.layout import Sections, section, stacked, table
from predictor_app.views.sentences import BLUE, GREEN, order_colour
from predictor_app.views.text import bar, packed, percent, plural, safe

_LONGEST_WORD = 20
_ROWS, _COLUMN = 16, 9  # of the chart of learning curves
_LETTERS = {"mle": "U", "katz": "Z"}  # the others go by their initials


def method_label(method: Method, given: Parameters | None = None) -> str:
    """Its title, and the parameters that the user gave it."""
    label = parameters_label(given or method.given)
    return method.title[0].upper() + method.title[1:] + f" with {label}" * bool(label)


def parameters_label(given: Parameters) -> str:
    values = {"k": given.add_k, "D": given.discount}
    parts = [f"{name} = {value:g}" for name, value in values.items() if value is not None]
    if given.vocabulary_size is not None:
        parts.append(f"V = {given.vocabulary_size:,}")
    if given.weights:
        parts.append("λ = " + ", ".join(f"{weight:g}" for weight in given.weights))
    return "; ".join(parts)


@dataclass(frozen=True)
class OffersTable:
    """One row for each method. Ranks that don't fit the width continue in a further table."""

    offers: dict[str, list[Offer]]

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        rows = {name: [_cell(name, o) for o in offers] for name, offers in self.offers.items()}
        widths = [
            2 + max(cell.cell_len for cell in column)
            for column in zip_longest(*rows.values(), fillvalue=Text())
        ] or [2]
        room, tables = options.max_width - max(map(len, rows), default=0), []
        for ranks in packed(range(len(widths)), lambda x: sum(widths[at] for at in x) <= room):
            grid = table("method", *(str(rank + 1) for rank in ranks), left=range(len(ranks) + 1))
            for name, row in rows.items():
                grid.add_row(name, *(row or [Text("nothing", "dim")])[ranks[0] : ranks[-1] + 1])
            tables.append(grid)
        yield stacked(tables)
        for name in filter(_gives_scores, rows):
            title = METHODS[name].title.capitalize()
            yield Text(f"{title} gives scores, not probabilities: they do not sum to 1.", "dim")


def _gives_scores(name: str) -> bool:
    return name in METHODS and not METHODS[name].is_probability


def _cell(method: str, offer: Offer) -> Text:
    word = Text(safe(offer.word))
    word.truncate(_LONGEST_WORD, overflow="ellipsis")
    return Text.assemble(word, " ", (offer_figure(method, offer), BLUE))


def offer_figure(method: str, offer: Offer) -> str:
    return f"{offer.probability:.2g}" if _gives_scores(method) else percent(offer.probability)


def comparison_view(comparison: Comparison) -> RenderableType:
    fair = section(
        "Perplexity without unknown words",
        "Roughly, the choices for each token. Lower is better; * is best.",
        _by_method_and_order(comparison, lambda result: result.perplexity_without_unknown, 1),
        *_missing_figure_notes(comparison),
    )
    entropy = section(
        "Cross-entropy without unknown words",
        "Bits a token: the base-2 logarithm of that perplexity.",
        _by_method_and_order(comparison, lambda r: math.log2(r.perplexity_without_unknown), 2),
    )
    whole = section(
        "Perplexity with unknown words",
        "No ranking: a method gains here by giving more to <unk>, which is every new word at once.",
        _by_method_and_order(comparison, lambda result: result.perplexity, 1, is_ranked=False),
    )
    tokens, unknown = plural(comparison.tokens, "token"), percent(comparison.unknown_rate)
    size = Text(f"{tokens}, of which {unknown} are unknown words.")
    orders = len(comparison.answered) - 1
    parts = [fair, entropy, *[whole] * bool(comparison.unknown_rate), _answered(comparison)]
    return stacked([size, Sections(parts, column_width=22 + 10 * max(orders, 4))])


def _by_method_and_order(
    comparison: Comparison,
    figure: Callable[[Evaluation], float],
    decimals: int,
    is_ranked: bool = True,
) -> RenderableType:
    rows = {name: list(map(figure, row.values())) for name, row in comparison.results.items()}
    best = min(filter(math.isfinite, chain(*rows.values())), default=None)
    orders = next(iter(comparison.results.values()))
    grid = table("method", *(f"{order}-gram" for order in orders))
    for name, row in rows.items():
        grid.add_row(name, *(_figure(x, decimals, is_ranked and x == best) for x in row))
    return grid


def _figure(value: float, decimals: int, is_best: bool) -> Text:
    if not math.isfinite(value):
        return Text("∞" if value > 0 else "–")
    shown = f"{value:.1e}" if value >= 1e6 else f"{value:,.{decimals if value < 1000 else 0}f}"
    return Text(f"*{shown}", f"bold {GREEN}") if is_best else Text(shown)


def _missing_figure_notes(comparison: Comparison) -> list[Text]:
    notes = []
    for name, by_order in comparison.results.items():
        if zeros := [f"{r.zeros:,} at order {order}" for order, r in by_order.items() if r.zeros]:
            counts = ", ".join(zeros)
            notes.append(f"∞: one token with probability 0 is enough, and {name} has {counts}.")
    if len(comparison.results) > 1:
        notes += [
            f"{METHODS[name].title.capitalize()} is left out: its scores do not sum to 1."
            for name in filter(_gives_scores, METHODS)
        ]
    return [Text(note, "dim") for note in notes]


def _answered(comparison: Comparison) -> RenderableType:
    grid = table("order", "tokens", "", left=(0, 2))
    for order, share in sorted(comparison.answered.items(), reverse=True):
        label = f"{order}-gram" if order else "none"
        grid.add_row(label, percent(share), Text(bar(share, 40), order_colour(order)))
    meaning = "The longest n-gram that the model had seen, for each token."
    return section("Answered at each order", meaning, grid)


def curve_view(curve: LearningCurve) -> RenderableType:
    letters = {name: _LETTERS.get(name, name[0].upper()) for name in curve.cross_entropy}
    grid = table("", "tokens", *(f"{tokens:,}" for tokens in curve.tokens), left=(0, 1))
    best = [min(column) for column in zip(*curve.cross_entropy.values(), strict=True)]
    for name, row in curve.cross_entropy.items():
        cells = (_figure(bits, 2, bits == least) for bits, least in zip(row, best, strict=True))
        grid.add_row(letters[name], name, *cells)
    meaning = "Bits for each known token of the test text. Lower is better; * is best."
    chart = section("Cross-entropy by training size", meaning, *_chart(curve, letters))
    return stacked([chart, grid])


def _chart(curve: LearningCurve, letters: dict[str, str]) -> list[Text]:
    # Laplace is so far behind that on its scale the others would be one line.
    scaled = {name: row for name, row in curve.cross_entropy.items() if name != "laplace"}
    values = [x for row in (scaled or curve.cross_entropy).values() for x in row if x < math.inf]
    if not values:
        return []
    high, step = max(values), (max(values) - min(values)) / (_ROWS - 1) or 1
    cells = [[""] * len(curve.tokens) for _ in range(_ROWS + 1)]
    for name, row in sorted(curve.cross_entropy.items(), key=lambda one: -one[1][-1]):
        for column, bits in enumerate(row):
            cells[0 if bits > high else 1 + round((high - bits) / step)][column] += letters[name]
    axis = ["higher", *(f"{high - step * row:6.2f}" for row in range(_ROWS))]
    drawn = ["".join(cell.center(_COLUMN) for cell in row).rstrip() for row in cells]
    lines = [Text.assemble((f"{y} ┤", "dim"), (x, BLUE)) for y, x in zip(axis, drawn, strict=True)]
    sizes = "".join(f"{tokens:,}".center(_COLUMN) for tokens in curve.tokens)
    return [*lines, Text(f"tokens └{sizes.rstrip()}", "dim")]


def curve_csv(curve: LearningCurve) -> str:
    columns = curve.sentences, curve.tokens, *curve.cross_entropy.values()
    rows = [("sentences", "tokens", *curve.cross_entropy), *zip(*columns, strict=True)]
    return "".join(",".join(map(str, row)) + "\n" for row in rows)
