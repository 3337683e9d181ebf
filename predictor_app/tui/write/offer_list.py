"""The five offers: in one row, or one under another where there is room."""

from collections.abc import Callable, Sequence

from rich.cells import cell_len
from rich.text import Text
from textual import events

from lm.suggest.suggester import Offer
from predictor_app.tui.widgets.lines import Lines
from predictor_app.views.rows import fit, keep_end
from predictor_app.views.shares import amount
from predictor_app.views.text import bar, one_line, percent, safe

CORRECTION = "✎"
_SNIPPET_CHARACTERS = 32


class OfferList(Lines):
    def __init__(self, on_pick: Callable[[Offer], None]) -> None:
        super().__init__()
        self.offers: Sequence[Offer] = ()
        self.highlighted = 0
        self._is_probability = True
        self._note = ""
        self._pick = on_pick
        self._ends: list[int] = []  # the column where each offer ends, in the one-row layout

    def show(
        self, offers: Sequence[Offer], highlighted: int, is_probability: bool, note: str
    ) -> None:
        """`note` is shown if there are no offers."""
        self.offers, self.highlighted = offers, highlighted
        self._is_probability, self._note = is_probability, note
        self.redraw()

    def draw(self) -> Sequence[Text]:
        if not self.offers:
            return [Text(f" {self._note}", self.part("faint"))]
        return self._column() if self.size.height > 1 else [self._row()]

    def on_click(self, event: events.Click) -> None:
        if (at := event.get_content_offset(self)) is not None:
            index = at.y if self.size.height > 1 else sum(end <= at.x for end in self._ends)
            if index < len(self.offers):
                self._pick(self.offers[index])

    def _figure(self, offer: Offer) -> str:
        if offer.is_snippet:
            return "snippet"
        if not self._is_probability:
            return amount(offer.probability, False)
        share = offer.probability
        return f"{share:.0%}" if share >= 0.1 else percent(share)

    def _entry(self, index: int, word: str, figure: str) -> Text:
        if index == self.highlighted:
            return Text.assemble((f"▸F{index + 1} {word}{figure} ", self.part("chosen")))
        key = f" F{index + 1} ", self.part("accent")
        return Text.assemble(key, word, (figure, self.part("faint")), " ")

    def _row(self) -> Text:
        words = [f"{CORRECTION} " * o.is_correction + _label(o) for o in self.offers]
        labels = list(words)
        figures = [f" {self._figure(offer)}" for offer in self.offers]
        room = self.size.width - len(" F1  ") * len(words)
        # All five always show: first the figures go, from the last, then the longest words are cut.
        for index in reversed(range(len(words))):
            if cell_len("".join(words + figures)) > room and not self.offers[index].is_snippet:
                figures[index] = ""
        room -= cell_len("".join(figures))
        while cell_len("".join(words)) > max(room, 2 * len(words)):
            index = max(range(len(words)), key=lambda at: cell_len(words[at]))
            word, typed = words[index], self.offers[index].typed
            # The letters that were typed go first, as it is the endings that tell offers apart.
            has_typed = labels[index].lower().startswith(typed.lower())
            cut = keep_end if has_typed and len(word) > len(labels[index]) - len(typed) + 1 else fit
            words[index] = cut(word, cell_len(word) - 1)
        row, self._ends = Text(), []
        for index, (word, figure) in enumerate(zip(words, figures, strict=True)):
            row.append_text(self._entry(index, word, figure))
            self._ends.append(row.cell_len)
        return row

    def _column(self) -> list[Text]:
        words = [_label(o) + f" {CORRECTION} correction" * o.is_correction for o in self.offers]
        names = min(max(20, *map(cell_len, words)), self.size.width - 14)
        bars = min(20, self.size.width - names - 14)
        best = max((o.probability for o in self.offers if not o.is_snippet), default=0) or 1
        lines = []
        for index, (offer, word) in enumerate(zip(self.offers, words, strict=True)):
            line = self._entry(index, fit(word, names), f"{self._figure(offer):>8}")
            if bars > 0 and not offer.is_snippet:
                line.append(f" {bar(offer.probability / best, bars)}", self.part("accent"))
            lines.append(line)
        return lines


def _label(offer: Offer) -> str:
    if offer.is_snippet:
        return one_line(offer.word, _SNIPPET_CHARACTERS)
    return safe(offer.word.replace("\n", "↵"))
