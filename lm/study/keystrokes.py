"""How many keys the offers would save someone typing a text."""

from dataclasses import dataclass

import regex

from lm.errors import PredictorError
from lm.mixture.window import needed_from
from lm.progress import Progress, silent
from lm.suggest.passed_over import PassedOver, fresh_offers
from lm.suggest.suggester import Suggester
from lm.text.words import LETTERS

OFFERS = 5
_WORD = regex.compile(rf"{LETTERS}(?:['’]{LETTERS})*+")


@dataclass(frozen=True)
class Keystrokes:
    """The first three fields are percentages."""

    savings: float
    next_word_top1: float  # words that were the first offer before any letter of them was typed
    next_word_top5: float
    characters: int
    keys: int


def measure_keystrokes(
    suggester: Suggester,
    text: str,
    exact_case: bool = False,
    progress: Progress = silent,
    fresh: bool = False,
) -> Keystrokes:
    """Simulate typing the text. Accepting an offered word and the space after it costs one key.

    With `fresh`, offers that were passed over give up their places for the rest of the word.
    """

    def comparable(word: str) -> str:
        return (word if exact_case else word.lower()).replace("’", "'")

    spans = [found.span() for found in _WORD.finditer(text)]
    if not spans:
        raise PredictorError("The text has no words.")
    saved = top1 = top5 = 0
    passed_over = PassedOver()
    for start, end in spans:
        wanted = comparable(text[start:end])
        origin = needed_from(start)
        for cursor in range(start, end):
            before = text[origin:cursor]
            if fresh:
                typed = suggester.tokenizer.typed(before)
                passed = passed_over.move_to(cursor - len(typed), typed)
                offers = fresh_offers(suggester, before, OFFERS, passed)
                passed_over.show(offers)
            else:
                offers = suggester.suggest(before, OFFERS)
            words = [comparable(offer.word) for offer in offers]
            if wanted in words:
                saved += end - cursor - 1 + text.startswith(" ", end)
                top5 += cursor == start
                top1 += cursor == start and words[0] == wanted
                break
        progress("Typing", end / len(text))
    shares = (100 * saved / len(text), 100 * top1 / len(spans), 100 * top5 / len(spans))
    return Keystrokes(*shares, len(text), len(text) - saved)
