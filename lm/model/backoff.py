"""The backoff recursion, which every smoothing method shares.

P(w | h) = α(w | h) + γ(h) P(w | h′)        if the method interpolates, or w was not seen after h
         = α(w | h)                         otherwise

h′ is the context h without its first token. A method supplies the mass α and the backoff weight γ.
Below the empty context, each of the V tokens gets 1 / V.

`back_off` is the one statement of this. Two rearrangements exist for speed, and a property test
holds them equal to it: `BackoffPath.multiplied_out` here, and the sampler's descent by levels.
"""

from collections.abc import Sequence
from typing import TypeVar

from lm.arrays import Floats, Ints, Mask, index_of, locate
from lm.explanation import LevelExplanation, Status
from lm.model.level import Level
from lm.smoothing.method import Method
from lm.text.vocabulary import START, UNKNOWN

ZERO = 1e-15  # a smaller probability is the rounding error of an exact zero
Number = TypeVar("Number", float, Floats)


def back_off(
    mass: Number, weight: Number, seen: bool | Mask, lower: Number, method: Method
) -> Number:
    """P(w | h) from α(w | h), γ(h) and P(w | h′), for one word or for an array of them."""
    probability: Number = mass + (weight if method.interpolates else weight * (1 - seen)) * lower
    return probability


class BackoffPath:
    """The levels for one context h, h′, h″ and so on, by order from the lowest.

    A level is None if its context was never seen.
    """

    def __init__(
        self, method: Method, context: Sequence[int], levels: dict[int, Level | None]
    ) -> None:
        self.method = method
        self.context = context
        self.levels = levels
        self._last = -1, 0.0  # a word and its probability; sources that share a path all ask

    def probability(self, word: int) -> float:
        last, probability = self._last
        if word != last:
            probability = self._uniform(word)
            for level in self.levels.values():
                probability = back_off(*self._terms(level, word), probability, self.method)
            self._last = word, probability
        return probability

    def explain(self, word: int, names: Sequence[str]) -> tuple[LevelExplanation, ...]:
        """What each level adds to `probability`, longest context first. `names` spells it."""
        if self.method.table.conventions.limits_vocabulary:  # the counts shown are those of <unk>
            spelled = zip(self.context, names[len(names) - len(self.context) :], strict=True)
            names = ["<unk>" if token == UNKNOWN else name for token, name in spelled]
        steps = []
        reach = 1.0  # the factor that the longer contexts put on this level
        for order, level in reversed(self.levels.items()):
            _, weight, seen = self._terms(level, word)
            context = tuple(names[len(names) - order + 1 :])
            if level is None:
                remark = "This context was never seen, so it is skipped."
                step = LevelExplanation(order, context, "skipped", "skipped", remark, 0.0, weight)
            else:
                step = self._explain_level(level, word, context, seen, reach)
            steps.append(step)
            reach = back_off(0.0, weight, seen, reach, self.method)
        if reach:
            steps.append(self._explain_even_share(word, reach))
        return tuple(steps)

    def distribution(self, base: Floats) -> Floats:
        """The probability of every token; `base` is as for `multiplied_out`."""
        scale, levels = self.multiplied_out(base)
        probabilities = scale * base
        for level, factor in levels:
            probabilities[level.words] += factor * level.additions
        return probabilities

    def multiplied_out(self, base: Floats) -> tuple[float, list[tuple[Level, float]]]:
        """The recursion as P(w | h) = scale × base[w] + Σ factor × level.additions[w].

        In this form only the words seen after the context need any work. `base` is the unigram
        distribution, or the uniform one for a path without a unigram level.
        """
        scale = 1.0
        levels: list[tuple[Level, float]] = []
        for order, level in self.levels.items():
            if order == 1:
                continue
            weight = self.method.unseen_context_weight if level is None else level.backoff_weight
            if level and level.additions is level.mass and not self.method.interpolates:
                # Seen words must get nothing from the lower orders, so subtract what they would.
                level.additions = level.mass - weight * _evaluate(scale, base, levels, level.words)
            scale *= weight
            levels = [(lower, weight * factor) for lower, factor in levels]
            if level:
                levels.append((level, 1.0))
        return scale, levels

    def _uniform(self, word: int) -> float:
        return (word not in self.method.never_predicted) / self.method.vocabulary_size

    def _terms(self, level: Level | None, word: int) -> tuple[float, float, bool]:
        """α(w | h), γ(h), and whether the word was seen after h."""
        if level is None:
            return 0.0, self.method.unseen_context_weight, False
        index = index_of(level.words, word)
        return level.mass.item(index) if index >= 0 else 0.0, level.backoff_weight, index >= 0

    def _explain_even_share(self, word: int, reach: float) -> LevelExplanation:
        size = self.method.vocabulary_size
        if share := self._uniform(word):
            remark = f"What is left is shared evenly among all {size:,} tokens."
            return LevelExplanation(0, (), "seen", f"1/{size}", remark, reach * share)
        remark = f"This token is never predicted: it is not among the {size:,} that share the rest."
        return LevelExplanation(0, (), "unseen", f"0/{size}", remark)

    def _explain_level(
        self, level: Level, word: int, context: tuple[str, ...], seen: bool, reach: float
    ) -> LevelExplanation:
        order = level.followers.order
        at = level.formula_values(word, order > 1 and self.context[1 - order] == START, reach)
        status: Status = "unused" if not reach else "seen" if seen else "unseen"
        return LevelExplanation(
            order,
            context,
            status,
            self.method.formula(at) if reach else "not used",
            self.method.remark(at) if reach else "A longer context has settled it.",
            reach * at.mass,
            at.backoff_weight,
            at.count,
            at.raw_count,
            at.context_count,
            at.discount,
            at.left_over,
            self.method.formula_is_weighted,
            raw_context_count=level.raw_total,
            frequency=at.raw_count / level.raw_total if level.raw_total else at.mass,
        )


def _evaluate(scale: float, base: Floats, levels: list[tuple[Level, float]], words: Ints) -> Floats:
    """The probabilities of `words` under a multiplied-out path."""
    probabilities: Floats = scale * base[words]
    for level, factor in levels:
        if len(level.words):
            found = locate(level.words, words)
            probabilities += factor * level.additions[found] * (found >= 0)
    return probabilities
