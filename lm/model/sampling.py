"""Draws tokens from the smoothed distribution, advancing many sentences together."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from lm.arrays import Floats, Ints, Mask
from lm.counts.trie import MISSING
from lm.errors import PredictorError, out_of_range
from lm.model.backoff import ZERO
from lm.model.level import Level
from lm.model.ngram_model import Model
from lm.text.vocabulary import END

# From the tokens of a sentence so far to a new array with a weight for every token.
Distribution: TypeAlias = Callable[[list[int]], Floats]
# The level for the contexts that were seen, and each sentence's index in it, or −1.
_Slots: TypeAlias = tuple[Level | None, Ints]
_REDRAWS = 60


@dataclass(frozen=True)
class Decoding:
    """Changes to the distribution: top-k first, then the temperature, then top-p."""

    temperature: float = 1.0  # 0 always takes the likeliest token
    top_k: int | None = None
    top_p: float = 1.0

    def __post_init__(self) -> None:
        if not 0 <= self.temperature <= 100:
            raise PredictorError("The temperature must be from 0 to 100; 1 changes nothing.")
        if self.top_k is not None and self.top_k < 1:
            raise out_of_range("top_k", "Top-k", "be at least 1")
        if not 0 < self.top_p <= 1:
            raise out_of_range("top_p", "Top-p", "be above 0 and at most 1")

    def apply(self, weights: Floats) -> tuple[Ints, Floats]:
        """The tokens that may be drawn, and their weights."""
        top_k = 1 if self.temperature == 0 else self.top_k
        tokens = np.flatnonzero(weights > ZERO)
        if top_k is not None and top_k < len(tokens):
            tokens = tokens[np.argpartition(-weights[tokens], top_k - 1)[:top_k]]
        weights = weights[tokens]
        if self.temperature not in (0, 1) and len(tokens):
            weights = (weights / weights.max()) ** (1 / self.temperature)
        if self.top_p < 1:
            order = np.argsort(-weights)
            kept = order[: weights[order].cumsum().searchsorted(self.top_p * weights.sum()) + 1]
            tokens, weights = tokens[kept], weights[kept]
        return tokens, weights


@dataclass
class Sampler:
    model: Model
    banned: Mask
    decoding: Decoding
    random: "np.random.Generator"
    distribution: Distribution | None = None  # in place of the model's
    on_step: Callable[[], None] = lambda: None

    def continuations(self, prompt: Sequence[int], count: int, limit: int) -> list[list[int]]:
        """Runs of at most `limit` tokens after `prompt`; one that finished ends with END."""
        method, is_changed = self.model.method, self.distribution or self.decoding != Decoding()
        # An interpolated model can be sampled level by level, with no array over the vocabulary.
        if is_changed or not (method.interpolates and method.uses_lower_orders):
            return [self._one_by_one(list(prompt), limit)[len(prompt) :] for _ in range(count)]
        order, trie, unigram = self.model.order, self.model.trie, self.model.unigram.cumsum()
        drawn = np.full((count, limit), MISSING)
        active = np.arange(count)
        # contexts[n]: for each active sentence, the row of its last n − 1 tokens
        contexts = {
            n: np.full(count, trie.find(prompt[1 - n :]) if n - 1 <= len(prompt) else MISSING)
            for n in range(2, order + 1)
        }
        for step in range(limit):
            self.on_step()
            levels = {n: self._level(n, rows) for n, rows in contexts.items()}
            tokens = self._descend(levels, unigram, len(active))
            drawn[active, step] = tokens
            going = tokens != END
            active = active[going]
            if not len(active):
                break
            for n in contexts:
                contexts[n] = (tokens if n == 2 else _extend(*levels[n - 1], tokens))[going]
        return [row[row != MISSING].tolist() for row in drawn]

    def _one_by_one(self, sentence: list[int], limit: int) -> list[int]:
        for _ in range(limit):
            self.on_step()
            weights = (self.distribution or self.model.distribution)(sentence)
            weights[self.banned] = 0
            tokens, weights = self.decoding.apply(weights)
            sentence.append(int(tokens[self._pick(weights.cumsum(), 1)[0]]) if len(tokens) else END)
            if sentence[-1] == END:
                break
        return sentence

    def _pick(self, cumulative: Floats, count: int) -> Ints:
        points: Floats = self.random.random(count) * cumulative[-1]
        return cumulative.searchsorted(points, "right")

    def _level(self, order: int, rows: Ints) -> _Slots:
        seen = self.model.trie.has_followers(order - 1, rows)
        slots = np.full(len(rows), -1)
        if not seen.any():
            return None, slots
        contexts, slots[seen] = np.unique(rows[seen], return_inverse=True)
        return Level(self.model.method, order, contexts), slots

    def _descend(self, levels: dict[int, _Slots], unigram: Floats, count: int) -> Ints:
        """One token for each sentence, by the backoff recursion read as a random process.

        At each order, word w is drawn with probability α(w | h). With the remaining γ(h), the
        draw moves to the next shorter context. `unigram` is the lowest order's cumulative sum.
        """
        tokens = np.full(count, END)
        cumulative = {
            n: np.append(0, level.mass.cumsum()) for n, (level, _) in levels.items() if level
        }
        undecided = np.ones(count, dtype=bool)
        for _ in range(_REDRAWS):  # a banned token is drawn again
            for n, (level, slots) in reversed(levels.items()):
                if level is not None:
                    at = np.flatnonzero(undecided & (slots >= 0))
                    starts = level.followers.starts[slots[at]]
                    points = cumulative[n][starts] + self.random.random(len(at))
                    found = cumulative[n].searchsorted(points, "right") - 1
                    stays = found < level.followers.ends[slots[at]]
                    tokens[at[stays]], undecided[at[stays]] = level.words[found[stays]], False
            tokens[undecided] = self._pick(unigram, int(undecided.sum()))
            undecided = self.banned[tokens]
            if not undecided.any():
                break
        return np.where(undecided, END, tokens)


def _extend(level: Level | None, slots: Ints, tokens: Ints) -> Ints:
    """The row of each context with its token added, or MISSING."""
    return level.followers.trie_rows(level.followers.find(slots, tokens)) if level else slots
