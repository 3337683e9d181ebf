"""The offers for one place in the text, their phrases and their explanations."""

import re
from concurrent.futures import Future
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from lm.errors import PredictorError
from lm.explanation import Explanation
from lm.languages.names import NAMES
from lm.mixture.document import NextToken
from lm.suggest.passed_over import fresh_offers
from lm.suggest.phrases import MarkOffer
from lm.suggest.snippets import snippet_explanation, snippet_offer, with_snippet
from lm.suggest.suggester import Offer
from lm.text.words import rest_of_word
from predictor_app.editing.offers.surroundings import Surroundings
from predictor_app.predictor import Predictor

OFFERS = 5
_SURROGATES = re.compile("[\ud800-\udfff]")


@dataclass(frozen=True)
class Completion:
    """Each part is computed on first use. Make a new one when text, cursor or model change."""

    predictor: Predictor
    before: str  # as much of the text on each side of the cursor as the engine reads
    after: str
    count: int = OFFERS
    is_prose: bool = True  # if not, as in code, there are no offers
    passed: frozenset[str] = frozenset()  # words that give up their places to others

    @classmethod
    def at(cls, predictor: Predictor, around: Surroundings, count: int = OFFERS) -> Self:
        before, after = _encodable(around.before), _encodable(around.after)
        has_words = not predictor.stored.manifest.characters
        return cls(predictor, before, after, count, around.is_prose and has_words)

    @property
    def offers(self) -> list[Offer]:
        return self._answer[0]

    @property
    def awaited(self) -> Future[NextToken] | None:
        """The network's work on this place, if the offers had to do without it."""
        return self._answer[1]

    @property
    def pending(self) -> Future[NextToken] | None:
        """The same, for the latest phrase or explanation."""
        return self.predictor.suggester.rescoring.pending

    @cached_property
    def _answer(self) -> tuple[list[Offer], Future[NextToken] | None]:
        if not self.is_prose:
            return [], None
        # Not `Predictor.suggest`, which would read the text again in a second suggester.
        suggester = self.predictor.suggester
        with suggester.rescoring.asking():
            words = fresh_offers(suggester, self.before, self.count, self.passed, self.after)
        return with_snippet(self.snippet, words, self.count), self.pending

    def look_ahead(self) -> None:
        if self.is_prose and not self.awaited:
            self.predictor.suggester.look_ahead(self.before, self.offers, self.after)

    @cached_property
    def snippet(self) -> Offer | None:
        """The one whose short form is before the cursor."""
        snippets = self.predictor.snippets.current()
        return snippet_offer(snippets, self.before) if self.is_prose else None

    @property
    def loading(self) -> str:
        """The name of a language that the last offers had to do without, as it is still loading."""
        return NAMES.get(self.predictor.suggester.loading, "") if self.is_prose else ""

    @cached_property
    def typed(self) -> str:
        """The letters of the word at the cursor that are before it."""
        return self.predictor.suggester.tokenizer.typed(self.before)

    @cached_property
    def word_at_cursor(self) -> str:
        return self.typed + rest_of_word(self.typed + self.after, len(self.typed))

    @cached_property
    def is_before_word(self) -> bool:
        """Whether the letters after the cursor are a word of their own, and not this one's end."""
        rest = self.word_at_cursor[len(self.typed) :]
        if not rest.islower():
            return True
        suggester = self.predictor.suggester
        before = self.before[: len(self.before) - len(self.typed)]
        words = suggester.completer(before, self.typed)[0].document.words
        fold = suggester.tokenizer.fold
        return bool(words.id(fold(rest)) and not words.id(fold(self.word_at_cursor)))

    @property
    def is_at_line_end(self) -> bool:
        return self.after[:1] in ("", "\n")

    def text_with(self, offer: Offer) -> str:
        """The text before the cursor, once `offer` is taken."""
        return self.predictor.suggester.accepted(self.before, offer)

    def phrase(self, offer: Offer) -> list[str]:
        """The words that are near certain to follow `offer`."""
        with self.predictor.suggester.rescoring.asking(is_paused=bool(self.awaited)):
            if offer.is_correction or offer.is_snippet or self.after[:1].isalnum():
                return []
            return self.predictor.phrases.following(self.before, offer, self.after)

    def expected_mark(self, has_soft_space: bool = False) -> MarkOffer | None:
        """The mark, if one is likelier here than any of the offers. A snippet outranks it."""
        if not self.is_prose or self.snippet:
            return None
        phrases = self.predictor.phrases
        return phrases.expected(self.before, self.offers, self.after, has_soft_space)

    def explain(self, word: str, as_offered: bool = False) -> Explanation:
        """Why `word` has its probability in place of the word at the cursor.

        With `as_offered`, it leaves the network out if the offers did, so that the figures agree.
        """
        if self.snippet and word == self.snippet.word:
            return snippet_explanation(self.snippet)
        suggester = self.predictor.suggester
        offered = (offer.typed for offer in self.offers if offer.word == word)
        typed = next(offered, suggester.typed_part(self.before, word))
        before = self.before[: len(self.before) - len(typed)]
        with suggester.rescoring.asking(is_paused=as_offered and bool(self.awaited)):
            return suggester.explain(before, word, self.after, bool(typed))

    def explain_if_possible(self, word: str, as_offered: bool = False) -> Explanation | None:
        try:
            return self.explain(word, as_offered) if word else None
        except PredictorError:  # the tokenizer takes it for several words
            return None


def _encodable(text: str) -> str:
    """Replaces the surrogates that stand for a file's undecodable bytes."""
    try:
        text.encode()
    except UnicodeEncodeError:
        return _SURROGATES.sub("\ufffd", text)
    return text
