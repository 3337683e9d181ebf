"""The backoff path of one context, and the fold that turns its levels into a probability."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import TypeVar

import numpy as np

from lm.arrays import Floats, Ints, Mask, locate
from lm.explanation import LevelExplanation, Status
from lm.smoothing.followers import Followers
from lm.smoothing.method import FormulaValues, Method
from lm.text.vocabulary import START

ZERO = 1e-15  # below this is what rounding leaves of an exact zero
Number = TypeVar("Number", float, Floats)


def passed_down(weight: Number, seen: bool | Mask, method: Method) -> Number:
    """The factor on the lower orders. A backoff method consults them only for unseen words."""
    return weight if method.interpolates else weight * (1 - seen)


def fold(mass: Number, weight: Number, seen: bool | Mask, lower: Number, method: Method) -> Number:
    """P(w | h) from this level's mass and backoff weight, and P(w | h′)."""
    probability: Number = mass + passed_down(weight, seen, method) * lower
    return probability


def estimate_level(
    method: Method, order: int, contexts: Ints, lower: "Level | None", lower_slots: Ints
) -> "Level":
    """The level of some contexts, whose next shorter contexts are `lower_slots` of `lower`."""
    followers = Followers(method.table, order, contexts)
    if method.needs_lower_mass and lower is None:
        followers.lower_mass = np.full(len(followers.words), 1 / method.vocabulary_size)
    elif method.needs_lower_mass and lower is not None:
        found = lower.followers.find(followers.spread(lower_slots), followers.words)
        followers.lower_mass = lower.mass[found]
    return Level(followers, method)


class Level:
    """A method's estimate for some contexts of one order."""

    def __init__(self, followers: Followers, method: Method) -> None:
        self.followers = followers
        self.estimate = method.estimate(followers)
        self.words = followers.words
        self.mass = self.estimate.mass
        self.additions = self.mass  # to the weighted lower orders; see `Path.multiplied_out`

    # The rest is for a level of one context.

    @property
    def backoff_weight(self) -> float:
        return float(self.estimate.backoff_weights.item(0))

    def index(self, word: int) -> int:
        words = self.words.data
        index = bisect_left(words, word)
        return index if index < len(words) and words[index] == word else -1

    def numbers(self, word: int, opens_sentence: bool) -> FormulaValues:
        index, estimate = self.index(word), self.estimate

        def of_word(values: Floats | None) -> float:
            return float(values[index]) if index >= 0 and values is not None else 0.0

        counted = estimate.context_counts is not None
        return FormulaValues(
            order=self.followers.order,
            opens_sentence=opens_sentence,
            count=int(of_word(estimate.counts)),
            raw_count=int(of_word(self.followers.counts)) if counted else 0,
            context_count=0 if estimate.context_counts is None else int(estimate.context_counts[0]),
            followers=len(self.words),
            discount=of_word(estimate.discounts),
            backoff_weight=self.backoff_weight,
            mass=of_word(self.mass),
        )


class BackoffPath:
    """The levels that answer for one context, lowest order first. None is an unseen context."""

    def __init__(
        self, method: Method, context: Sequence[int], levels: dict[int, Level | None]
    ) -> None:
        self.method = method
        self.context = context
        self.levels = levels

    def probability(self, word: int) -> float:
        method = self.method
        probability = (word != START) / method.vocabulary_size
        for level in self.levels.values():
            if level is None:
                probability *= method.unseen_context_weight
            else:
                index = level.index(word)
                mass = level.mass.item(index) if index >= 0 else 0.0
                probability = fold(mass, level.backoff_weight, index >= 0, probability, method)
        return probability

    def distribution(self, base: Floats) -> Floats:
        """The probability of every token; `base` is as for `multiplied_out`."""
        scale, levels = self.multiplied_out(base)
        probabilities = scale * base
        for level, factor in levels:
            probabilities[level.words] += factor * level.additions
        return probabilities

    def multiplied_out(self, base: Floats) -> tuple[float, list[tuple[Level, float]]]:
        """The fold as a factor on `base` plus, for each higher level, a factor on its additions.

        `base` is the unigram distribution, or the even share for a path without that level.
        """
        scale = 1.0
        levels: list[tuple[Level, float]] = []
        for order, level in self.levels.items():
            if order == 1:
                continue
            weight = self.method.unseen_context_weight if level is None else level.backoff_weight
            if level and level.additions is level.mass and not self.method.interpolates:
                # Its followers get nothing from below, so take back what the weight gives them.
                level.additions = level.mass - weight * _evaluate(scale, base, levels, level.words)
            scale *= weight
            levels = [(lower, weight * factor) for lower, factor in levels]
            if level:
                levels.append((level, 1.0))
        return scale, levels

    def explain(self, word: int, names: Sequence[str]) -> tuple[LevelExplanation, ...]:
        """The same fold from the top down. `names` spells the context."""
        method, steps = self.method, []
        reach = 1.0  # the product of the weights above
        for order, level in reversed(self.levels.items()):
            context = tuple(names[len(names) - order + 1 :])
            if level is None:
                weight = method.unseen_context_weight
                remark = "This context was never seen, so it is skipped."
                steps.append(
                    LevelExplanation(order, context, "skipped", "skipped", remark, 0.0, weight)
                )
                reach *= weight
                continue
            at = level.numbers(word, order > 1 and self.context[1 - order] == START)
            seen = level.index(word) >= 0
            status: Status = "unused" if not reach else "seen" if seen else "unseen"
            steps.append(
                LevelExplanation(
                    order,
                    context,
                    status,
                    method.formula(at) if reach else "not used",
                    method.remark(at) if reach else "A longer context has settled it.",
                    reach * at.mass,
                    at.backoff_weight,
                    at.count,
                    at.raw_count,
                    at.context_count,
                    at.discount,
                )
            )
            reach *= passed_down(at.backoff_weight, seen, method)
        if reach:
            size = method.vocabulary_size
            remark = f"What is left is shared evenly among all {size:,} tokens."
            share = reach * (word != START) / size
            steps.append(LevelExplanation(0, (), "seen", f"1/{size}", remark, share))
        return tuple(steps)


def _evaluate(scale: float, base: Floats, levels: list[tuple[Level, float]], words: Ints) -> Floats:
    probabilities: Floats = scale * base[words]
    for level, factor in levels:
        if len(level.words):
            found = locate(level.words, words)
            probabilities += factor * level.additions[found] * (found >= 0)
    return probabilities
