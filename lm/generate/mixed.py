"""Sentences from a mix of models."""

from collections.abc import Collection
from dataclasses import replace
from functools import partial

import numpy as np

from lm.arrays import Floats, Ints
from lm.counts.trie import Trie
from lm.generate.request import Request
from lm.generate.smoothed import SmoothedGenerator
from lm.mixture.lexicon import Lexicon
from lm.model.mixing import Mix
from lm.model.sampling import Distribution, Sampler
from lm.progress import silent
from lm.text.vocabulary import UNKNOWN


class MixGenerator(SmoothedGenerator):
    """A readable sentence passes from one model to another only at a token that both know."""

    def __init__(self, mix: Mix, request: Request, forgotten: Collection[str]) -> None:
        self.mix, first = mix, mix.components[0]
        lexicon = Lexicon(mix.ngrams.vocabulary, first.to_union)
        super().__init__(first.ngrams, first.model, request, forgotten, silent, lexicon)
        unsteered = replace(request, word="")
        self._parts = [
            SmoothedGenerator(ngrams, model, unsteered, forgotten, silent, Lexicon.of_model(ngrams))
            for ngrams, model, *_ in mix.components
        ]

    def _samplers(self) -> tuple[list[Sampler], Floats]:
        # A sentence keeps its first author when it is drawn again. Otherwise a short text, which
        # is more often copied, would lose its share.
        draws: list[Distribution] = [partial(self._readable, at) for at in range(len(self._parts))]
        if self.request.mode != "readable":
            draws = [self.mix.distribution] * len(draws)
        return list(map(self._sampler, draws)), self.mix.weights

    def _readable(self, opener: int, sentence: list[int]) -> Floats:
        shares, components = np.zeros(len(self.vocabulary)), self.mix.components
        weights = self.mix.weights * [one.from_union[sentence[-1]] != UNKNOWN for one in components]
        if not weights.any() or (len(sentence) == len(self.prompt) and weights[opener]):
            weights = np.eye(len(weights))[opener]
        for at in np.flatnonzero(weights).tolist():
            part, one = self._parts[at], components[at]
            own = part.after_seen_pairs(one.from_union[sentence].tolist()) * ~part.banned
            shares[one.to_union] += weights[at] * own / (own.sum() or 1)
        return shares

    def _tries(self) -> list[tuple[Trie, Ints]]:
        return [(one.model.trie, one.to_union) for one in self.mix.components]

    def copies(self, draws: list[list[int]]) -> list[bool]:
        found = (
            part.copies([one.from_union[draw].tolist() for draw in draws])
            for part, one in zip(self._parts, self.mix.components, strict=True)
        )
        return [*map(any, zip(*found, strict=True))]

    def _scores(self, stream: Ints) -> tuple[Floats, Ints]:
        return self.mix.score(stream)

    def _spell(self, word: int, previous: int) -> str:
        one = next((x for x in self.mix.components if x.from_union[word]), self.mix.components[0])
        return one.ngrams.spell(*one.from_union[[word, previous]].tolist())
