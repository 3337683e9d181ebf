"""What a corpus looks like, as terminal charts."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from rich.console import Console, ConsoleOptions, RenderableType, RenderResult
from rich.text import Text

from lm.study.statistics import Rank, Statistics
from lm.text.spacing import plain
from predictor_app.views.layout import Sections, section, stacked, table
from predictor_app.views.sentences import BLUE
from predictor_app.views.text import bar, percent, plural, safe

_PLOT_ROWS, _WIDEST_PLOT = 10, 100
_BRAILLE = 0x2800
_DOTS = ((0x01, 0x08), (0x02, 0x10), (0x04, 0x20), (0x40, 0x80))  # of a cell, by row and column


def statistics_view(statistics: Statistics) -> RenderableType:
    size = f"{plural(statistics.words, 'word')}, {statistics.different_words:,} of them different."
    sparsity = "The longer the n-gram, the fewer of those possible occur, and the more occur once."
    good_turing = (
        f"N(r) {statistics.good_turing_order}-grams occur r times; counting each as "
        f"r* = (r+1) N(r+1) / N(r) leaves N₁/N = {statistics.good_turing[0].ngrams:,}/"
        f"{statistics.occurrences:,} = {percent(statistics.unseen_mass)} for those never seen."
    )
    parts = [
        _zipf(statistics),
        section("Sparsity", sparsity, _sparsity_table(statistics)),
        section("Good-Turing", good_turing, _good_turing_table(statistics)),
        _clinging(statistics),
    ]
    return stacked([Text(size), Sections(parts)])


def _zipf(statistics: Statistics) -> RenderableType:
    title = "Zipf's law"
    if statistics.zipf_slope is None:
        return section(title, "The text has too few different words for a curve.")
    meaning = (
        "A few words are very common and most are rare: on log-log axes the law "
        f"expects a straight line of slope −1, and here it is {statistics.zipf_slope:z.2f}."
    ).replace(" -", " −")
    commonest = ", ".join(f"{safe(rank.word)} {rank.count:,}" for rank in statistics.zipf[:5])
    return section(title, meaning, _LogLogPlot(statistics.zipf), Text(f"Commonest: {commonest}"))


@dataclass(frozen=True)
class _LogLogPlot:
    """Count against rank, drawn with braille characters: 2 by 4 dots in each terminal cell."""

    ranks: Sequence[Rank]

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        xs = np.log10([rank.rank for rank in self.ranks])
        ys = np.log10([rank.count for rank in self.ranks])
        right, top = float(xs[-1]), max(float(ys[0]), 1.0)
        margin = max(len("count"), len(f"{10 ** int(top):,}"))
        columns = max(4, min(options.max_width, _WIDEST_PLOT) - margin - 2)

        def dot_row(y: float) -> int:
            return round((1 - y / top) * (4 * _PLOT_ROWS - 1))

        cells = [[0] * columns for _ in range(_PLOT_ROWS)]
        for x, y in enumerate(np.interp(np.linspace(0, right, 2 * columns), xs, ys).tolist()):
            row = dot_row(y)
            cells[row // 4][x // 2] |= _DOTS[row % 4][x % 2]
        labels = {dot_row(power) // 4: f"{10**power:,}" for power in range(int(top) + 1)}
        yield Text(f"{'count':>{margin}}", "dim")
        for row, dots in enumerate(cells):
            axis = f"{labels.get(row, ''):>{margin}} {'┤' if row in labels else '│'}"
            curve = "".join(chr(_BRAILLE + cell) if cell else " " for cell in dots)
            yield Text.assemble((axis, "dim"), (curve.rstrip(), f"bold {BLUE}"))
        ticks = {int(n / right * (columns - 1)): f"{10**n:,}" for n in range(int(right) + 1)}
        line = "".join("┬" if column in ticks else "─" for column in range(columns))
        yield Text(f"{'':{margin}} └{line}", "dim")
        names = ""
        for column, name in ticks.items():
            start = min(column, columns - len(name))
            if not names or start > len(names):
                names = names.ljust(start) + name
        yield Text(f"{'rank':>{margin}}  {names}", "dim")


def _sparsity_table(statistics: Statistics) -> RenderableType:
    grid = table("order", "seen", "possible", "share", "seen once", "", left=(0, 5))
    for row in statistics.sparsity:
        grid.add_row(
            str(row.order),
            f"{row.seen:,}",
            _large(row.possible),
            percent(row.seen / max(row.possible, 1)),
            percent(row.seen_once),
            Text(bar(row.seen_once, 10), BLUE),
        )
    return grid


def _large(count: int) -> str:
    if count < 10_000_000:
        return f"{count:,}"
    power = int(math.log10(count))
    return f"{count / 10**power:.1f}e{power}"


def _good_turing_table(statistics: Statistics) -> RenderableType:
    grid = table("r", "N(r)", "r*", "r − r*", "", left=(4,))
    most = max((row.ngrams for row in statistics.good_turing), default=0) or 1
    for row in statistics.good_turing:
        estimates = ["–", "–"]
        if row.r_star is not None:
            estimates = [f"{row.r_star:.2f}", f"{row.r - row.r_star:z.2f}"]
        chart = Text(bar(row.ngrams / most, 24), BLUE)
        grid.add_row(str(row.r), f"{row.ngrams:,}", *estimates, chart)
    return grid


def _clinging_table(statistics: Statistics) -> RenderableType:
    grid = table("word", "count", "follows", "mostly after", "overstated", left=(0, 3))
    for word in statistics.clinging:
        grid.add_row(
            Text(safe(word.word)),
            f"{word.count:,}",
            f"{word.follows:,}",
            Text(safe(plain(word.mostly_after)).replace("<s>", "‹start›")),
            f"{word.overstatement:,.1f}×",
        )
    return grid


def _clinging(statistics: Statistics) -> RenderableType:
    title = "The “Francisco” effect"
    if not statistics.clinging:
        reason = "It needs order 2." if len(statistics.sparsity) < 2 else "No word shows it here."
        return section(title, reason)
    meaning = (
        "These words are frequent but follow few different words, so their counts overstate "
        "their chance in a new context, which is what Kneser-Ney corrects."
    )
    return section(title, meaning, _clinging_table(statistics))


TABLES = {
    "sparsity": _sparsity_table,
    "good-turing": _good_turing_table,
    "francisco": _clinging_table,
}
