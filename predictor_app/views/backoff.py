"""One source's backoff path: what each order gives the word, and what it passes on."""

from collections.abc import Collection, Sequence

from rich.text import Text

from lm.explanation import NEURAL_SOURCE, LevelExplanation, SourceExplanation
from lm.smoothing.method import figure as figure_of
from lm.text.spacing import plain
from predictor_app.views.rows import Palette, Row, fit, keep_end, wrapped
from predictor_app.views.shares import shares
from predictor_app.views.text import bar, percent, powers_of_ten, safe

_INDENT = 2
_FIGURES_WIDTH = 40
_IDLE_LABELS = {"skipped": "skipped", "unused": "not used"}


def context_text(tokens: Sequence[str]) -> str:
    return safe(" ".join("‹start›" if token == "<s>" else plain(token) for token in tokens))


def bar_width(width: int) -> int:
    return max(0, min(20, (width - 28) // 2))


def path_rows(
    source: SourceExplanation,
    is_probability: bool,
    width: int,
    palette: Palette,
    remarks: Collection[int],
) -> list[Row]:
    """Each level's figure and formula, and its remark if the level's index is in `remarks`."""
    figures = shares([level.contribution for level in source.levels], is_probability)
    bars, figure_width = bar_width(width), max(figures.width, len("not used"))
    label_width = width - bars - figure_width - 2
    title, room = f"Backoff path in {source.name}", width - len(figures.total) - 1
    if source.name == NEURAL_SOURCE:
        title = "First token in network"
    title = title if len(title) <= room else f"Path in {source.name}"
    title = fit(title, min(room, max(len(title), room - bars - 1)))
    rows = [Row(Text.assemble((f"{title} {figures.total}", palette.strong)), "backoff path")]
    column = label_width + figure_width + 1
    workings = _aligned(_workings(source.levels, is_probability), column, width)
    for index, (level, figure) in enumerate(zip(source.levels, figures.parts, strict=True)):
        if level.part and (not index or level.part != source.levels[index - 1].part):
            rows.append(Row(Text(f"By {level.part}", palette.accent), "calculation"))
        is_idle = level.status in _IDLE_LABELS
        label = f"{level.order} {keep_end(level_label(level), label_width - 2)}"
        figure = _IDLE_LABELS.get(level.status, figure)
        share = level.contribution / source.probability if source.probability else 0
        text = Text.assemble(
            (
                f"{fit(label, label_width)} {figure:>{figure_width}}",
                palette.faint if is_idle else "",
            ),
            (f" {bar(share, bars)}" if share and bars else "", palette.accent),
        )
        term = _IDLE_LABELS.get(level.status, "order" if level.order else "‹even share›")
        rows.append(Row(text, term))
        if workings[index]:
            rows += wrapped(Text(workings[index], palette.faint), width, _INDENT, "formula")
        if index in remarks:
            rows += wrapped(Text(powers_of_ten(safe(level.remark)), "italic"), width, _INDENT)
    return rows


def short_path_rows(
    source: SourceExplanation, is_probability: bool, width: int, palette: Palette
) -> list[Row]:
    """A row a level. A wide one has the formula beside the figure, and a narrow one has none."""
    figures_width = min(width, _FIGURES_WIDTH)
    title, *levels = (
        row
        for row in path_rows(source, is_probability, figures_width, palette, ())
        if row.term not in ("formula", "calculation")
    )
    workings = _workings(source.levels, is_probability)
    room = width - figures_width - 1
    if any(len(formula) + len(note) + 2 > room for formula, note in workings):
        return [title, *levels]
    for row, working in zip(levels, _aligned(workings, room, room + _INDENT), strict=True):
        row.text.append(" " * (figures_width + 1 - row.text.cell_len)).append(
            working, palette.faint
        )
    return [title, *levels]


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
