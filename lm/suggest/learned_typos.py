"""Keeps a misspelling from the training text or the document below the word that it misspells."""

from collections.abc import Collection

from lm.mixture.document import NextToken
from lm.mixture.engine import Engine
from lm.suggest.misspellings import Misspellings
from lm.suggest.offer import Offer
from lm.suggest.truecasing import Truecaser
from lm.text.forgotten import holds_forgotten
from lm.text.matching import match_key, may_begin
from lm.text.vocabulary import UNKNOWN

_RARITY = 5  # with this many uses of the word for each of its own, a spelling is no habit


class LearnedTypos:
    def __init__(self, engine: Engine, truecaser: Truecaser, forgotten: Collection[str]) -> None:
        self.own, self.truecaser, self.forgotten = engine.own, truecaser, forgotten
        self.misspellings = Misspellings(engine.lexicon)
        self._can_tell = bool(engine.lexicon.frequencies)
        self._found: set[str] = set()  # the match keys of what `meant` has taken for typos

    def meant(self, at: NextToken, word: int) -> int | None:
        """The word that the user meant when they wrote `word`, if that was a typo."""
        if not self._can_tell or word == UNKNOWN or self.misspellings.is_accepted(word):
            return None
        context = at.mixed.context
        token = context.words[word]
        uses = int((context.history.ids == word).sum()) + self.own.uses(word)
        uses += 0 if context.recent is None else int((context.recent.ids == word).sum())
        if not uses and word < context.words.size:  # it is from a general source
            return None
        if self.truecaser.known(word).share > 0.5 or word in context.words.capitalized:
            return None  # a name
        meant = self.misspellings.meant(token)
        if meant == UNKNOWN or holds_forgotten(context.words[meant], self.forgotten):
            return None
        meant_uses = int((context.history.ids == meant).sum()) + self.own.uses(meant)
        if uses * _RARITY <= meant_uses or self.misspellings.meant(token, uses) == meant:
            self._found.add(match_key(token))
            return meant
        return None

    def demoted(self, at: NextToken, typed: str, offers: list[Offer]) -> list[Offer]:
        """Each typo yields its place to its word and goes last, in case it was jargon after all.

        It relies on `meant` having seen every offer, except a word that is typed in full.
        """
        found = self._found
        if not any(o.word == typed or (found and match_key(o.word) in found) for o in offers):
            return offers
        context, words = at.mixed.context, at.mixed.context.words
        kept: dict[str, Offer] = {}
        typos = []
        for offer in offers:
            meant = self.meant(at, words.id_of_form(offer.word))
            if meant is not None:
                typos.append(offer)
                spelled = self.truecaser.spell(meant, context, typed)
                is_correction = not may_begin(words[meant], typed)
                offer = Offer(spelled, at.mixed.probability(meant), offer.typed, is_correction)
            kept.setdefault(offer.word, offer)
        return [*kept.values(), *typos]
