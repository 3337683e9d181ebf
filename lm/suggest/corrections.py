"""Offers the words that a typist meant but did not type."""

from collections.abc import Collection

import numpy as np

from lm.mixture.document import NextToken
from lm.mixture.engine import Engine
from lm.model.backoff import ZERO
from lm.suggest import typos
from lm.suggest.offer import Offer
from lm.suggest.truecasing import Truecaser
from lm.text.matching import match_key

_SLIP_RARITY = 5


class Corrector:
    def __init__(
        self, engine: Engine, truecaser: Truecaser | None, forgotten: Collection[str]
    ) -> None:
        self.engine = engine
        self.lexicon = engine.lexicon
        self.truecaser = truecaser
        self.forgotten = forgotten

    def with_corrections(
        self, at: NextToken, typed: str, letters: str, offers: list[Offer], k: int
    ) -> list[Offer]:
        """The best `k` of the completions in `offers` and the corrections of `letters`."""
        if len(offers) >= k or not self.truecaser or letters.endswith(("'", "’")):
            return offers
        key, context = match_key(letters), at.mixed.context
        if any(match_key(offer.word) == key for offer in offers):  # a word, so no typo
            return offers
        words = typos.corrections(self.lexicon.vocabulary, key)
        probabilities = at.top_k.probabilities(words)
        offers = list(offers)
        for index in np.argsort(-probabilities, kind="stable").tolist():
            word, probability = words.item(index), probabilities.item(index)
            if len(offers) == k or probability <= ZERO:
                break
            if context.words[word] not in self.forgotten:
                spelled = self.truecaser.spell(word, context, typed)
                offers.append(Offer(spelled, probability, typed, is_correction=True))
        return offers

    def is_slip(self, at: NextToken, word: int, offered: list[int]) -> bool:
        """Whether `word` is a typo, learned from the user's own text, of a word already offered."""
        tokens, own = at.mixed.context.words, self.engine.own
        return not self.lexicon.is_general(word) and any(
            self.lexicon.is_general(other)
            and typos.is_slip(tokens[word], tokens[other])
            and 0 < own.uses(word) * _SLIP_RARITY <= own.uses(other)
            for other in offered
        )
