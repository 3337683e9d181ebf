"""The counts and the network side by side."""

from collections.abc import Sequence
from itertools import zip_longest

from rich.console import Group, RenderableType
from rich.text import Text

from lm.study.neural_comparison import SIDES, Example, SideBySide, WordOutcome
from lm.suggest.suggester import Offer
from predictor_app.views.layout import Sections, section, stacked, table
from predictor_app.views.sentences import BLUE, GREEN
from predictor_app.views.text import one_line, percent, plural

_LONGEST_WORD = 15
_WIDTH = 66  # of a table of ordinary words
_LEGEND = "Fewer bits is less surprise; * is the lower. ✓ marks a right first guess."


def side_by_side_view(compared: SideBySide) -> RenderableType:
    return Group(_words_table(compared), Text(_LEGEND, "dim"))


def examples_view(examples: Sequence[tuple[Example, SideBySide]]) -> RenderableType:
    parts = [
        section(f"{one.title}: {one.sentence}", one.look_at, _words_table(compared, one.word))
        for one, compared in examples
    ]
    return stacked([Sections(parts, _WIDTH), Text(_LEGEND, "dim")])


def top_words_view(offers: dict[str, list[Offer]]) -> RenderableType:
    grid = table("", "counts", "", "network", "", left=(1, 3))
    for rank, row in enumerate(zip_longest(*(offers[side] for side in SIDES)), start=1):
        grid.add_row(str(rank), *(cell for offer in row for cell in _offer_cells(offer)))
    return grid if grid.rows else Text("No word begins with those letters.", "dim")


def _offer_cells(offer: Offer | None) -> tuple[Text, Text]:
    if offer is None:
        return Text(), Text()
    return Text(one_line(offer.word, 2 * _LONGEST_WORD)), Text(percent(offer.probability), BLUE)


def _words_table(compared: SideBySide, marked: str = "") -> RenderableType:
    grid = table("word", "counts", "bits", "guess", "network", "bits", "guess", left=(0, 3, 6))
    for word in compared.words:
        is_marked = word.word == marked
        grid.add_row(
            Text("▸ " * is_marked + one_line(word.word, _LONGEST_WORD), "bold" * is_marked),
            *_cells(word.counts, word.network),
            *_cells(word.network, word.counts),
        )
    counts, network = compared.counts, compared.network
    totals = [
        cell
        for one, other in ((counts, network), (network, counts))
        for cell in (Text(), _bits(one.bits, other.bits), Text(f"{one.guessed} of {one.words}"))
    ]
    grid.add_row("total", *totals, style="bold")
    if unknown := len(compared.words) - counts.words:
        note = f"The totals leave out {plural(unknown, 'word')} that no source knows."
        return Group(grid, Text(note, "dim"))
    return grid


def _cells(score: WordOutcome, other: WordOutcome) -> tuple[Text, Text, Text]:
    guess = Text(one_line(score.guess, _LONGEST_WORD) + " ✓" * score.is_guessed)
    if score.probability is None or score.bits is None or other.bits is None:
        return Text("unknown", "dim"), Text("–", "dim"), guess
    return Text(percent(score.probability), BLUE), _bits(score.bits, other.bits), guess


def _bits(bits: float, other: float) -> Text:
    is_lower = round(bits, 1) < round(other, 1)
    return Text(f"*{bits:.1f}", f"bold {GREEN}") if is_lower else Text(f"{bits:.1f}")
