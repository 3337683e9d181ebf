"""A model's unusual words, as a table and as single lines."""

from collections.abc import Sequence

from rich.console import RenderableType
from rich.text import Text

from lm.study.unusual_words import SEARCHED_FOR_MISSPELLINGS, UnusualWord
from predictor_app.views.layout import table
from predictor_app.views.rows import fit
from predictor_app.views.text import safe

_WORD_WIDTH = 30
_COUNT_WIDTH = 9
PARTLY_SEARCHED = f"Only the first {SEARCHED_FOR_MISSPELLINGS:,} were searched for misspellings."


def words_table(words: Sequence[UnusualWord]) -> RenderableType:
    grid = table("word", "uses", "note", left=(0, 2))
    for word in words:
        grid.add_row(Text(fit(safe(word.word), 40).rstrip()), _count(word), Text(_note(word)))
    return grid


def word_line(word: UnusualWord, width: int) -> Text:
    room = min(_WORD_WIDTH, width // 2)
    return Text.assemble(
        " ",
        (fit(safe(word.word), room), "dim strike" if word.is_forgotten else ""),
        (f"{_count(word):>{_COUNT_WIDTH}}  ", "dim"),
        (fit(_note(word), width - room - _COUNT_WIDTH - 3), "italic"),
    )


def _count(word: UnusualWord) -> str:
    return "–" if word.count is None else f"{word.count:,}"


def _note(word: UnusualWord) -> str:
    notes = ["forgotten"] if word.is_forgotten else []
    if word.misspelling_of:
        notes.append(f"typo of {safe(word.misspelling_of)}?")
    return ", ".join(notes)
