"""One source's backoff path: what each order gives the word, and what it passes on."""

from collections.abc import Sequence

from rich.cells import cell_len
from rich.text import Text

from lm.explanation import (
    EVERYDAY_SOURCE,
    NEURAL_SOURCE,
    OWN_SOURCE,
    Explanation,
    LevelExplanation,
    SourceExplanation,
)
from lm.smoothing import METHODS
from lm.smoothing.method import figure as figure_of
from lm.text.spacing import plain
from predictor_app.views.rows import Palette, Row, fit, keep_end, wrapped
from predictor_app.views.shares import shares
from predictor_app.views.text import bar, percent, powers_of_ten, safe

TABLE_WIDTH = 70  # from here on, a level fits one row
_INDENT = 2
_IDLE_LABELS = {"skipped": "skipped", "unused": "not used"}


def context_text(tokens: Sequence[str]) -> str:
    return safe(" ".join("‹start›" if token == "<s>" else plain(token) for token in tokens))


def bar_width(width: int) -> int:
    return max(0, min(20, (width - 28) // 2))


def path_rows(
    explanation: Explanation,
    source: SourceExplanation,
    width: int,
    palette: Palette,
    has_remarks: bool = True,
) -> list[Row]:
    """Each level's figure, formula and remark, in rows of their own."""
    is_probability = explanation.is_probability
    figures = shares([level.contribution for level in source.levels], is_probability)
    bars, figure_width = bar_width(width), max(figures.width, len("not used"))
    label_width = width - bars - figure_width - 2
    rows = wrapped(_title(explanation, source, figures.total, palette), width, 0, "backoff path")
    column = label_width + figure_width + 1
    workings = _aligned(_workings(source.levels, is_probability), column, width)
    for index, (level, figure) in enumerate(zip(source.levels, figures.parts, strict=True)):
        if level.part and (not index or level.part != source.levels[index - 1].part):
            rows.append(Row(Text(f"By {level.part}", palette.accent), "calculation"))
        is_idle = level.status in _IDLE_LABELS
        label = f"{level.order} {keep_end(level_label(level), label_width - 2)}"
        figure = _IDLE_LABELS.get(level.status, figure)
        share = level.contribution / source.probability if source.probability else 0
        line = f"{fit(label, label_width)} {figure:>{figure_width}}"
        drawn = f" {bar(share, bars)}" if share and bars else ""
        text = Text.assemble((line, palette.faint if is_idle else ""), (drawn, palette.accent))
        rows.append(Row(text, _term(level)))
        if workings[index]:
            rows += wrapped(Text(workings[index], palette.faint), width, _INDENT, "formula")
        if has_remarks:
            rows += wrapped(Text(powers_of_ten(safe(level.remark)), "italic"), width, _INDENT)
    return rows


def path_table(
    explanation: Explanation, source: SourceExplanation, width: int, palette: Palette
) -> list[Row]:
    """A row for each order: its context, its formula, what it gives and what it passes on."""
    levels, is_probability, say = source.levels, explanation.is_probability, palette.say
    figures = shares([level.contribution for level in levels], is_probability)
    workings = _workings(levels, is_probability)
    labels = [f"{one.order} {say(level_label(one))}" for one in levels]
    formulas = [
        say(_IDLE_LABELS.get(level.status, formula)).replace(" of ", say(" of "))
        for level, (formula, _) in zip(levels, workings, strict=True)
    ]
    notes = [say(note.removeprefix("↓ ")) for _, note in workings]
    gives, passes = max(figures.width, 6), max(map(len, [*notes, say("passes on")]))
    left = width - gives - passes - 3
    column = max(12, min(max(16, *map(cell_len, labels)), left - max(map(len, formulas)) - 2))
    title = _title(explanation, source, figures.total, palette)
    if title.cell_len > left:
        title = _title(explanation, source, figures.total, palette, "Path in {}")
    title.truncate(left, overflow="ellipsis", pad=True)
    heads = f" {say('gives'):>{gives}}  {say('passes on'):>{passes}}"
    rows = [Row(title.append(heads, palette.faint), "backoff path")]
    for level, label, formula, figure, note in zip(
        levels, labels, formulas, figures.parts, notes, strict=True
    ):
        label = label[:2] + keep_end(label[2:].replace("‹start›", say("‹start›")), column - 2)
        text = Text.assemble(
            (fit(label, column + 2), "" if level.contribution else palette.faint),
            (fit(formula, left - column - 2), palette.faint),
            (f" {figure:>{gives}}", palette.accent if level.contribution else palette.faint),
            f"  {note:>{passes}}".rstrip(),
        )
        parts = {column + 2: "formula", left: "gives", width - passes: "passes on"}
        rows.append(Row(text, _term(level), parts={at: Row(text, t) for at, t in parts.items()}))
    return rows


def _title(
    explanation: Explanation,
    source: SourceExplanation,
    total: str,
    palette: Palette,
    name: str = "Backoff path in {}",
) -> Text:
    say = palette.say
    title = say("First token in {}" if source.name == NEURAL_SOURCE else name)
    text = Text.assemble((f"{title.format(say(source.name))}: {total}", palette.strong))
    if source.name in (OWN_SOURCE, EVERYDAY_SOURCE) and explanation.method in METHODS:
        text.append(say(" by ") + say(METHODS[explanation.method].title))
    return text


def _term(level: LevelExplanation) -> str:
    return _IDLE_LABELS.get(level.status, "order" if level.order else "‹even share›")


def level_label(level: LevelExplanation) -> str:
    return context_text(level.context) or ("‹no context›" if level.order else "‹even share›")


def _weight(weight: float, as_percentage: bool) -> str:
    return percent(weight) if as_percentage else powers_of_ten(figure_of(weight))


def _is_factor(level: LevelExplanation) -> bool:
    """Katz's α, or an imported weight above 1, is no share of anything."""
    return level.left_over is not None or level.backoff_weight > 1


def _formula(
    level: LevelExplanation, weight_above: float, is_factor: bool, is_probability: bool
) -> str:
    """The level's formula, times the product of the backoff weights of the levels above."""
    formula = powers_of_ten(safe(level.formula))
    if weight_above == 1 or not level.contribution or level.formula_is_weighted:
        return formula
    if is_factor:
        return f"{_weight(weight_above, False)} × {formula}"
    return f"{_weight(weight_above, is_probability)} of {formula}"


def _backoff_note(
    level: LevelExplanation,
    below: Sequence[LevelExplanation],
    weight_above: float,
    is_probability: bool,
) -> str:
    if not below or level.status == "unused" or below[0].order == level.order:
        return ""
    if below[0].status == "unused":
        return "■ stops"
    if level.status == "skipped" and level.backoff_weight == 1:
        return ""
    if level.left_over is not None:
        return f"↓ {percent(level.left_over)}, α = {_weight(level.backoff_weight, False)}"
    if _is_factor(level):
        return f"↓ ×{_weight(level.backoff_weight, False)}"
    weight = level.backoff_weight * (weight_above if level.formula_is_weighted else 1)
    return f"↓ {_weight(weight, is_probability)}"


def _workings(levels: Sequence[LevelExplanation], is_probability: bool) -> list[tuple[str, str]]:
    """For each level, its formula and what it passes on."""
    workings, weight_above, is_factor = [], 1.0, False
    for index, level in enumerate(levels):
        if level.part != levels[index - 1].part:  # another calculation, with a path of its own
            weight_above, is_factor = 1.0, False
        is_idle = level.status in _IDLE_LABELS
        formula = "" if is_idle else _formula(level, weight_above, is_factor, is_probability)
        below = [other for other in levels[index + 1 :] if other.part == level.part]
        note = _backoff_note(level, below, weight_above, is_probability)
        workings.append((formula, note))
        weight_above *= level.backoff_weight
        is_factor |= _is_factor(level)
    return workings


def _aligned(workings: Sequence[tuple[str, str]], column: int, width: int) -> list[str]:
    """Right-align the backoff weights at `column`, or at `width` if a formula needs the room."""
    spelled = [(formula, note.replace("↓", "↓ passes on")) for formula, note in workings]
    for room, pairs in ((column, spelled), (width, spelled), (column, workings), (width, workings)):
        room -= _INDENT
        if all(len(formula) + len(note) + 2 <= room for formula, note in pairs if note):
            break
    return [
        f"{formula} {note.rjust(room - len(formula) - 1)}".rstrip()
        if not note or len(formula) + len(note) < room
        else f"{formula}\n{note.rjust(room)}"
        for formula, note in pairs
    ]
