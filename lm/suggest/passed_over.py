"""Offers that the writer has seen and typed past give up their places for the rest of the word."""

from collections.abc import Collection, Hashable, Iterable

from lm.suggest.offer import Offer
from lm.suggest.suggester import Suggester


class PassedOver:
    """Remembers what was shown at each letter of the word being typed.

    Only what was shown at earlier letters counts, so Backspace brings back the list as it was.
    """

    def __init__(self) -> None:
        self._place: Hashable = None
        self._shown: dict[str, set[str]] = {}  # whole words, by the letters typed at the time
        self._typed = ""

    def move_to(self, place: Hashable, typed: str) -> frozenset[str]:
        """The words passed over on the way to `typed`. `place` tells one word from the next."""
        kept = self._shown.items() if place == self._place else ()
        self._shown = {letters: words for letters, words in kept if typed.startswith(letters)}
        self._place, self._typed = place, typed
        earlier = (words for letters, words in self._shown.items() if letters != typed)
        return frozenset().union(*earlier)

    def show(self, offers: Iterable[Offer]) -> None:
        """Record that the writer can see these, at the place last moved to."""
        words = (_whole_word(self._typed, offer) for offer in offers if not offer.is_snippet)
        self._shown.setdefault(self._typed, set()).update(words)

    def retract(self) -> None:
        """What was shown at the place last moved to did not reach the writer after all."""
        self._shown.pop(self._typed, None)


def fresh_offers(
    suggester: Suggester, text: str, k: int, passed: Collection[str], after: str = ""
) -> list[Offer]:
    """Words in `passed` only fill spare places, so that one overlooked can still be taken."""
    offers = suggester.suggest(text, k + len(passed), after)
    if not passed:
        return offers
    typed = suggester.tokenizer.typed(text)

    def rank(index: int) -> int:
        if offers[index].is_correction and index >= k:  # too far-fetched for the usual list
            return 2
        return _whole_word(typed, offers[index]) in passed

    return [offers[index] for index in sorted(range(len(offers)), key=rank)[:k]]


def _whole_word(typed: str, offer: Offer) -> str:
    """After a hyphen, an offer may be only the last part of the word."""
    return typed[: max(0, len(typed) - len(offer.typed))] + offer.word
