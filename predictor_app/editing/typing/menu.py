"""The completion menu: which offer is highlighted, the ghost text, and the word to explain."""

from collections.abc import Callable
from time import monotonic

from lm.suggest.phrases import MarkOffer
from lm.suggest.suggester import Offer
from lm.text.words import rest_of_word
from predictor_app.editing.offers.completion import Completion
from predictor_app.editing.typing.accepting import ghost_text
from predictor_app.editing.typing.state import TypingState

# Nobody reads a list and answers it with a key in less time than this. Until then the network may
# replace the counts' offers. Later, a finger may be on its way to Tab, so they stand until a key.
REACTION_SECONDS = 0.15


class OfferMenu:
    def __init__(self, complete: Callable[[], Completion], typing: TypingState) -> None:
        """`complete` is called only when offers are needed, so a burst of keys predicts once."""
        self.is_dismissed = False
        self._complete, self._typing = complete, typing
        self._completion: Completion | None = None
        self._offers: list[Offer] | None = None
        self._has_selection = False
        self._changed_at = monotonic()
        self._chosen: int | None = None  # None until the user moves the highlight
        self._phrase: tuple[str, list[str]] = "", []  # the text it follows, and its words

    def reset(self, has_selection: bool = False) -> None:
        """Call after every change of the text, the cursor or the model."""
        self._completion = self._offers = self._chosen = None
        self._has_selection, self.is_dismissed = has_selection, False
        self._changed_at = monotonic()

    def renew(self) -> bool:
        """Call when the network has answered. Returns whether the offers may still change."""
        is_unread = monotonic() - self._changed_at < REACTION_SECONDS and not self.is_chosen
        if is_unread:
            self._completion = self._offers = None
        return is_unread

    @property
    def completion(self) -> Completion:
        if self._completion is None:
            self._completion = self._complete()
        return self._completion

    @property
    def is_open(self) -> bool:
        return not (self._has_selection or self.is_dismissed)

    @property
    def offers(self) -> list[Offer]:
        """An expected mark comes first, so that Tab takes what the ghost text begins with."""
        if not self.is_open:
            return []
        if self._offers is None:
            completion, typing = self.completion, self._typing
            self._offers = words = completion.offers
            if typing.is_typing and (mark := completion.expected_mark(typing.has_soft_space)):
                self._offers = [mark, *words][: completion.count]
        return self._offers

    @property
    def index(self) -> int:
        return self._chosen or 0

    @property
    def is_chosen(self) -> bool:
        """Whether the user has moved the highlight since the last key."""
        return self._chosen is not None

    @property
    def highlighted(self) -> Offer | None:
        return self.offers[self.index] if self.offers else None

    @property
    def subject(self) -> tuple[str, bool]:
        """The word to explain, and whether it is one in the text rather than an offer."""
        offer, written = self.highlighted, self.completion.word_at_cursor
        if isinstance(offer, MarkOffer):
            return offer.subject, False
        is_reading = not self._typing.is_typing and self._chosen is None
        return (written, True) if offer is None or (is_reading and written) else (offer.word, False)

    def move_highlight(self, step: int) -> None:
        """A dismissed menu opens again instead."""
        if self.offers:
            # While a written word is the subject, the first press selects the first offer.
            self._chosen = (self.index + step * (not self.subject[1])) % len(self.offers)
            self._typing.savings.keys += 1
        self.is_dismissed = False

    @property
    def ghost(self) -> str:
        """What to show faintly at the cursor. It includes the phrase after `find_phrase`."""
        offer, completion, is_typing = self.highlighted, self.completion, self._typing.is_typing
        # While the cursor only moves, ghost text in mid-line would shove the text about.
        is_wanted = is_typing or (
            completion.is_at_line_end and (self._chosen is not None or not completion.typed)
        )
        if offer is None or not is_wanted or rest_of_word(completion.after, 0):
            return ""
        follows, words = self._phrase
        phrase = words if follows == completion.text_with(offer) else []
        return ghost_text(completion.before, offer, phrase)

    def find_phrase(self) -> None:
        """Too slow for every key, so the result is kept while its first word is being typed."""
        if (offer := self.highlighted) is not None:
            self._phrase = self.completion.text_with(offer), self.completion.phrase(offer)

    def phrase_to_take(self, offer: Offer) -> list[str]:
        """The one that is shown, as the network may since have added to it."""
        follows, words = self._phrase
        is_shown = follows == self.completion.text_with(offer)
        return words if is_shown else self.completion.phrase(offer)

    def drop_phrase(self) -> None:
        """Call when a word is forgotten or restored, as the phrase may depend on it."""
        self._phrase = "", []
