"""Completes the typed letters from one engine's prediction for one document."""

import unicodedata
from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import lru_cache

from lm.languages.sentence import SCRIPT_OF, Identified, script_of
from lm.mixture.document import DocumentModel, NextToken
from lm.mixture.engine import Engine
from lm.suggest.corrections import Corrector
from lm.suggest.offer import Offer
from lm.suggest.rescoring import Rescorer, Rescoring
from lm.suggest.truecasing import Truecaser, opens_sentence
from lm.text.forgotten import holds_forgotten
from lm.text.matching import match_key, may_begin
from lm.text.spacing import needs_space
from lm.text.vocabulary import KEY_BYTES
from lm.text.words import APOSTROPHES, HYPHENS, split_head

_NAME_CANDIDATES = 100
_MOST_CANDIDATES = 4000  # past these, the search for words of the right language gives up
_FOREIGN_ODDS = 20  # a word this many times commoner in the other language belongs to that one
_LEFT_OUT = 0.25  # how often a writer leaves out a capital or an accent
_ELIDING = "fr", "it", "ca"
_AFTER_ELISION = tuple("aeiouyh")


class Completer:
    """Call it with the engine's lock held."""

    def __init__(self, engine: Engine, forgotten: Collection[str], rescoring: Rescoring) -> None:
        self.engine, self.lexicon, self.forgotten = engine, engine.lexicon, forgotten
        self.is_mixed = bool(engine.auxiliary)
        self.truecaser = Truecaser(engine) if engine.ngrams.casing else None
        self.corrector = Corrector(engine, self.truecaser, forgotten) if self.truecaser else None
        self.document = DocumentModel(engine)
        self._rescorer = Rescorer(engine, rescoring) if rescoring.source else None
        self._language: Identified | None = None
        self._prefix_range = lru_cache(maxsize=1 << 11)(engine.lexicon.vocabulary.prefix_range)

    def predict(
        self, before: str, word: str, after: str, is_begun: bool, language: Identified | None
    ) -> NextToken:
        """As `DocumentModel.predict`, with the network mixed in if there is one."""
        at = self.document.predict(before, word, after, is_begun)
        if self._rescorer is None:
            return at
        text = before + " " * (not is_begun and needs_space(before))
        code = language.language if language else self.engine.language
        return self._rescorer.rescored(at, text, code)

    def offers(
        self, before: str, typed: str, after: str, k: int, language: Identified | None
    ) -> list[Offer]:
        """For the word that follows `before` and begins with `typed`."""
        self._language = language
        head, tail = split_head(typed) if self.truecaser else ("", typed)
        at = self.predict(before, typed, after, bool(typed), language)
        if self.truecaser:
            self.truecaser.language = language.language if language else self.engine.language
        if not head:
            return self._with_corrections(at, typed, k)
        offers = self._completions(at, typed, k)
        if head[-1] in HYPHENS:
            offers = [self._without_head(offer, head, tail) for offer in offers]
            offers = [o for o in offers if not holds_forgotten(o.word, self.forgotten)]
        may_elide = language is None or not language.is_certain or language.language in _ELIDING
        # In English, "sun'" and "bell'" are the start of a possessive.
        is_possessive = self.engine.language == "en" and len(head) > len("qu'")
        if head[-1] in APOSTROPHES and (is_possessive or not may_elide):
            return offers
        if len(offers) < k and (tail or head[-1] != "&"):
            taken = {match_key(typed.removesuffix(o.typed) + o.word) for o in offers}
            for offer in self._last_parts(before, head, tail, after, k):
                if match_key(typed.removesuffix(offer.typed) + offer.word) not in taken:
                    offers.append(offer)
        return offers[:k]

    def _without_head(self, offer: Offer, head: str, tail: str) -> Offer:
        """After a hyphen the rest is offered, unless that is no word: "known", but "по-русски"."""
        rest = offer.word.split("-", sum(map(head.count, HYPHENS)))[-1]
        is_word = self.lexicon.vocabulary.id(self.engine.ngrams.tokenizer.fold(rest))
        return replace(offer, word=rest, typed=tail) if is_word or not tail else offer

    def _last_parts(self, before: str, head: str, tail: str, after: str, k: int) -> list[Offer]:
        """Compounds and elisions that no source knows whole: any word may follow the head."""
        at = self.document.predict(before + as_context(head), tail, after, is_begun=True)
        if head[-1] not in APOSTROPHES:
            return [o for o in self._with_corrections(at, tail, k) if "-" not in o.word]
        offers = self._completions(at, tail, k if tail else 8 * k)
        return [
            replace(offer, word=head + offer.word, typed=head + tail)
            for offer in offers
            if match_key(offer.word).startswith(_AFTER_ELISION) and "'" not in offer.word
        ]

    def _with_corrections(self, at: NextToken, typed: str, k: int) -> list[Offer]:
        offers = self._completions(at, typed, k)
        if not self.corrector:
            return offers
        offers = self.corrector.corrected(at, typed, self._letters(typed), offers, k)
        return self.corrector.typos.demoted(at, typed, offers)[:k] if self.is_mixed else offers

    def _letters(self, typed: str) -> str:
        return unicodedata.normalize("NFC", typed) if self.truecaser else typed

    def _completions(self, at: NextToken, typed: str, k: int) -> list[Offer]:
        context, letters = at.mixed.context, self._letters(typed)
        chosen: list[tuple[int, Offer]] = []
        # These only fill spare places: the word typed in full, and words of another language.
        finished = None
        foreign: list[Offer] = []
        typos = self.corrector.typos if self.corrector and self.is_mixed else None
        whole = letters.replace("’", "'") if self.is_mixed else None
        weakest = 0  # in a full list, the place of an offer that may yet give way
        # After a letter, more than k are often looked at, as names give way to other words.
        for word, probability in self._matches(at, letters, 3 * k if letters else k + 2):
            if len(chosen) == k and probability < _LEFT_OUT * chosen[weakest][1].probability:
                break
            is_foreign = self._is_foreign(at, word, letters)
            if is_foreign and (not letters or len(foreign) == k):
                continue
            if self.truecaser:
                spelled = self.truecaser.spell(word, context, letters, probability)
            else:
                spelled = context.words[word]
            offer = Offer(spelled, probability, typed)
            if spelled == whole:
                finished = len(chosen), (word, offer)
            elif is_foreign:
                foreign.append(offer)
            # A typo that was learned from the user is left out once its word is offered.
            elif not (typos and typos.meant(at, word) in [w for w, _ in chosen]):
                if len(chosen) == k and _untyped(offer) < _untyped(chosen[weakest][1]):
                    del chosen[weakest]
                if len(chosen) < k:
                    chosen.append((word, offer))
            if len(chosen) == k and not (weakest := self._weakest(chosen)):
                break
        if finished and len(chosen) < k:
            chosen.insert(*finished)
        return ([offer for _, offer in chosen] + foreign)[:k]

    def _weakest(self, chosen: list[tuple[int, Offer]]) -> int:
        """The place of the last offer that adds most capitals and accents; 0 if none may go."""
        most, place = 1, 0
        for n, (_, offer) in enumerate(chosen[1:] if self.is_mixed else (), 1):
            if (untyped := _untyped(offer)) >= most:
                most, place = untyped, n
        return place

    def _matches(self, at: NextToken, letters: str, batch: int) -> Iterator[tuple[int, float]]:
        """The words that `letters` may begin, best first."""
        context = at.mixed.context
        key = match_key(letters)
        start, end = self._prefix_range(key)
        new_words = context.words.new_words(key)
        is_plain = self.truecaser and key == letters.lower() and len(key.encode()) <= KEY_BYTES
        # A capital in mid-sentence says that a name is coming.
        wants_name = letters.istitle() and self.is_mixed and not opens_sentence(context)
        begins = may_begin if self.truecaser else str.startswith
        count, done = _NAME_CANDIDATES if wants_name and self.truecaser else batch, 0
        while letters or done < max(_MOST_CANDIDATES, 8 * batch):
            words, probabilities = at.top_k.top(start, end, new_words, count)
            if done:
                words, probabilities = words[done:], probabilities[done:]
            if wants_name and self.truecaser:
                likelihood = probabilities * self.truecaser.capital_shares(words, context)
                order = (-likelihood).argsort(kind="stable")
                words, probabilities = words[order], probabilities[order]
            for word, probability in zip(words.tolist(), probabilities.tolist(), strict=True):
                token = context.words[word]
                is_match = is_plain or begins(token, letters)
                if is_match and not holds_forgotten(token, self.forgotten):
                    yield word, probability
            if done + len(words) < count:
                return
            count, done = count * 8, count

    def _is_foreign(self, at: NextToken, word: int, letters: str) -> bool:
        """Whether a word is of another language than the sentence."""
        if self._language is None:
            return False
        language, is_certain = self._language
        context, frequencies = at.mixed.context, self.lexicon.frequencies
        if not letters and script_of(context.words[word]) != SCRIPT_OF[language]:
            # A term in another script is offered where the user's text has it: "на Python".
            follows = script_of(context.names[-1].strip("<s>")) == SCRIPT_OF[language]
            return not (follows and self.truecaser and self.truecaser.has_bigram(context, word))
        if not is_certain or len(frequencies) < 2 or word >= context.words.size:
            return False
        own = frequencies[language].item(word)
        return any(other.item(word) > _FOREIGN_ODDS * own for other in frequencies.values())


def _untyped(offer: Offer) -> int:
    """How many of the typed letters the offer gives a capital or an accent."""
    if offer.word.startswith(offer.typed):
        return 0
    return sum(map(str.__ne__, offer.typed, offer.word))


def as_context(head: str) -> str:
    """The first parts of a word, as the context in which its last part is predicted."""
    return head if head.endswith(".") else f"{head[:-1]} "
