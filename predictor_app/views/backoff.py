"""One source's backoff path: what each order gives the word, and what it passes on."""

from collections.abc import Collection, Sequence

from rich.text import Text

from lm.explanation import LevelExplanation, SourceExplanation
from lm.text.spacing import plain
from predictor_app.views.rows import Palette, Row, fit, keep_end, wrapped
from predictor_app.views.shares import shares
from predictor_app.views.text import bar, percent, safe

_WORDS_FOR = {"skipped": "skipped", "unused": "not used"}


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
    """Two rows a level, and plain words under the levels whose index is in `remarks`."""
    figures = shares([level.contribution for level in source.levels], is_probability)
    bars, figure_width = bar_width(width), max(figures.width, len("not used"))
    label_width = width - bars - figure_width - 2
    title = fit(f"Backoff path in {source.name}", label_width + figure_width - len(figures.total))
    rows = [Row(Text.assemble((f"{title} {figures.total}", palette.strong)), "backoff path")]
    reach = 1.0
    for index, (level, figure) in enumerate(zip(source.levels, figures.parts, strict=True)):
        is_idle = level.status in _WORDS_FOR
        label = f"{level.order} {keep_end(_label(level), label_width - 2)}"
        figure = _WORDS_FOR.get(level.status, figure)
        share = level.contribution / source.probability if source.probability else 0
        text = Text.assemble(
            (
                f"{fit(label, label_width)} {figure:>{figure_width}}",
                palette.faint if is_idle else "",
            ),
            (f" {bar(share, bars)}" if share and bars else "", palette.accent),
        )
        term = _WORDS_FOR.get(level.status, "order" if level.order else "‹even share›")
        rows.append(Row(text, term))
        onward = _onward(level, source.levels[index + 1 :], is_probability)
        if not is_idle or onward:
            working = "" if is_idle else _working(level, reach, is_probability)
            rows += _working_rows(working, onward, label_width + figure_width + 1, width, palette)
        if index in remarks:
            rows += wrapped(Text(safe(level.remark), "italic"), width, 2)
        reach *= level.backoff_weight
    return rows


def _label(level: LevelExplanation) -> str:
    return context_text(level.context) or ("‹no context›" if level.order else "‹even share›")


def _weight(weight: float, is_probability: bool) -> str:
    return percent(weight) if is_probability else f"{weight:.3g}"


def _working(level: LevelExplanation, reach: float, is_probability: bool) -> str:
    """The level's formula, with the weight that reaches it from above."""
    if reach == 1 or not level.contribution:
        return safe(level.formula)
    return f"{_weight(reach, is_probability)} of {safe(level.formula)}"


def _onward(
    level: LevelExplanation, below: Sequence[LevelExplanation], is_probability: bool
) -> str:
    if not below or level.status == "unused":
        return ""
    if below[0].status == "unused":
        return "■ stops"
    if level.status == "skipped" and level.backoff_weight == 1:
        return ""
    return f"↓ {_weight(level.backoff_weight, is_probability)}"


def _working_rows(
    working: str, onward: str, column: int, width: int, palette: Palette
) -> list[Row]:
    """The weight passed on goes under the figures if the formula leaves room there."""
    working = f"  {working}"
    spelled_out = onward.replace("↓", "↓ passes on")
    for room, ending in ((column, spelled_out), (width, spelled_out), (width, onward)):
        if len(working) + len(ending) + bool(ending) <= room:
            line = working + ending.rjust(room - len(working))
            return [Row(Text(line.rstrip(), palette.faint), "formula")]
    return wrapped(Text(f"{working.strip()} {onward}", palette.faint), width, 2, "formula")
