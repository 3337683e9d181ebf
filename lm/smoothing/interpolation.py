"""Linear interpolation (Jelinek-Mercer): P(w | h) = λ c(h w) / c(h) + (1 − λ) P(w | h′).

There is one λ an order. Unless given, the λs are fitted by EM on deleted counts: each token of a
sample of the training text is predicted from the counts with that token taken out.

Users give and see the recursion multiplied out, λ3 P3 + λ2 P2 + λ1 P1 + λ0 / V: the `weights`.
"""

import math
from functools import cached_property

import numpy as np

from lm.arrays import Floats
from lm.counts.tables import is_scored, sentence_depths
from lm.errors import PredictorError
from lm.explanation import Step
from lm.smoothing.derivation import Working, count_steps, number, subscript
from lm.smoothing.followers import Followers
from lm.smoothing.method import Estimate, FormulaValues, Method, figure, seen

EM_ROUNDS = 40


class Interpolation(Method):
    name = "interpolation"
    needs_every_count = False
    title = "linear interpolation"
    summary = "Mixes the relative frequencies of all orders with fixed weights (Jelinek-Mercer)."
    parameters = ("weights",)
    formula_is_weighted = True

    def estimate(self, followers: Followers) -> Estimate:
        weight = self.lambdas[followers.order]
        counts = followers.counts
        totals = followers.total(counts)
        mass = weight * counts / followers.spread(totals)
        return Estimate(mass, np.full(len(totals), 1 - weight), counts, totals)

    def formula(self, at: FormulaValues) -> str:
        weight, applied = self.weights[at.order], at.reach * self.lambdas[at.order]
        if math.isclose(weight, applied):
            factor = self._written(at.order)
        elif weight:
            factor = f"{self._written(at.order)}/{figure(weight / applied)}"
        else:
            factor = figure(applied)
        return f"{factor} × {at.count}/{at.context_count}"

    def remark(self, at: FormulaValues) -> str:
        remark = f"{seen(at)}. This order has λ = {self._written(at.order)}"
        if math.isclose(self.weights[at.order], at.reach * self.lambdas[at.order]):
            return f"{remark}."
        return f"{remark}, and takes its part of the λs of the orders that can't answer."

    def derive(self, at: FormulaValues, working: Working, followers: Followers) -> list[Step]:
        n, frequency = subscript(at.order), at.count / at.context_count
        steps = [
            *count_steps(working, at.count, at.context_count),
            Step(f"P{n}", "C(h w)/C(h)", f"{at.count}/{at.context_count}", frequency),
            self._weight_step(at.order),
        ]
        if working.is_top:
            idle = range(at.order + 1, self.order + 1)
            steps += map(self._weight_step, idle)
            steps += self._sum_steps(working)
        return steps

    def _weight_step(self, order: int) -> Step:
        symbol, weight = f"λ{subscript(order)}", self.weights[order]
        if not self.given.weights:
            return Step(symbol, "", "", weight, "Fitted to the text by EM.")
        if order:
            return Step(symbol, "", "", weight, "As given.")
        above = range(self.order, 0, -1)
        formula = " − ".join(["1", *(f"λ{subscript(n)}" for n in above)])
        return Step(symbol, formula, " − ".join(["1", *map(self._written, above)]), weight)

    def _sum_steps(self, working: Working) -> list[Step]:
        """λ0, and the weighted sum over the orders whose context was seen."""
        rest = self._weight_step(0)
        orders = range(working.order, -1, -1)
        weights = [self.weights[order] for order in orders]
        if not any(weights):
            note = "The λs of these orders are all 0, so the highest answers alone."
            return [working.result(f"P{subscript(working.order)}", "", note)]
        formula = " + ".join(f"λ{subscript(n)} × P{subscript(n)}" for n in orders)
        frequencies = [self._frequency(working.ids[-n:]) for n in orders[:-1]]
        pairs = zip(weights, [*frequencies, 1 / self.vocabulary_size], strict=True)
        numbers = " + ".join(f"{number(weight)} × {number(p)}" for weight, p in pairs)
        if working.order == self.order:
            return [rest, working.result(formula, numbers)]
        formula = f"({formula})/({' + '.join(f'λ{subscript(n)}' for n in orders)})"
        numbers = f"({numbers})/({' + '.join(map(number, weights))})"
        note = "The higher orders have no seen context, so these λs are scaled to sum to 1."
        return [rest, working.result(formula, numbers, note)]

    def _frequency(self, ngram: tuple[int, ...]) -> float:
        context = np.array([self.counts.trie.find(ngram[:-1])])
        followers = Followers(self.counts, len(ngram), context)
        return float(followers.counts[followers.words == ngram[-1]].sum() / followers.counts.sum())

    def _written(self, order: int) -> str:
        return f"{self.weights[order]:g}" if self.given.weights else figure(self.weights[order])

    @cached_property
    def weights(self) -> dict[int, float]:
        """Each order's share of the whole, from the highest down to the even share at 0."""
        weights, left = {}, 1.0
        for order in range(self.order, 0, -1):
            weights[order] = left * self.lambdas[order]
            left *= 1 - self.lambdas[order]
        return weights | {0: left}

    @cached_property
    def lambdas(self) -> dict[int, float]:
        return self._fitted() if self.given.weights is None else self._nested(self.given.weights)

    def _nested(self, weights: tuple[float, ...]) -> dict[int, float]:
        """Turn the λs of λ3 P3 + λ2 P2 + λ1 P1 into those of the recursive form above."""
        if len(weights) != self.order:
            raise PredictorError(f"Order {self.order} takes {self.order} weights, highest first.")
        lambdas, left = {}, 1.0
        for order, weight in zip(range(self.order, 0, -1), weights, strict=True):
            lambdas[order] = 1.0 if weight >= left - 1e-12 else weight / left
            left -= weight
        return lambdas

    def _fitted(self) -> dict[int, float]:
        frequencies, usable = self._deleted_frequencies()
        lambdas = np.full(self.order, 0.5)
        for _ in range(EM_ROUNDS):
            shares = lambdas[:, None] * usable
            passed = np.cumprod(1 - shares[::-1], axis=0)[::-1]  # Π (1 − λ) from the top down
            reach = np.vstack([passed[1:], np.ones_like(passed[0])])
            given = np.vstack([passed[0] / self.vocabulary_size, reach * shares * frequencies])
            given /= given.sum(axis=0)
            answered, reached = given[1:], np.cumsum(given, axis=0)[1:] * usable
            # Add-one smoothing of this ratio keeps every λ strictly between 0 and 1.
            lambdas = (answered.sum(axis=1) + 1) / (reached.sum(axis=1) + 2)
        return dict(enumerate(lambdas.tolist(), start=1))

    def _deleted_frequencies(self) -> tuple[Floats, Floats]:
        """Two arrays [order − 1, token]: (c(h w) − 1) / (c(h) − 1), and whether c(h) > 1."""
        counts, tokens = self.counts, self.counts.sample.astype(np.int64)
        scored = is_scored(tokens, counts.conventions)
        depths = sentence_depths(tokens) - (not counts.conventions.sentence_marks)
        frequencies, usable = np.zeros((2, self.order, len(tokens)))
        rows = np.zeros(len(tokens), dtype=np.int64)
        for order in range(1, self.order + 1):
            at = np.flatnonzero(scored & (depths >= order - 1))
            if not len(at):
                break
            contexts, slots = np.unique(rows[at - 1], return_inverse=True)
            followers = Followers(counts, order, contexts)
            found = followers.find(slots, tokens[at])
            totals = followers.total(followers.counts)[slots]
            frequencies[order - 1, at] = (followers.counts[found] - 1) / np.maximum(totals - 1, 1)
            usable[order - 1, at] = totals > 1
            rows = tokens.copy()
            rows[at] = followers.trie_rows(found)
        return frequencies[:, scored], usable[:, scored]
