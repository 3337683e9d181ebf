"""Kneser-Ney: P(w | h) = max(c*(h w) − D, 0) / c*(h) + (D T(h) / c*(h)) P(w | h′).

c*(h w) = c(h w)          at the top order
        = N1+(• h w)      below it: the number of different words seen before h w

c*(h) sums c*(h w) over all w, and T(h) is the number of different words seen after h. A lower order
matters when the longer context is new, so it should favour words that turn up in many contexts.
"""

import numpy as np

from lm.arrays import Ints
from lm.explanation import Step
from lm.smoothing.absolute import AbsoluteDiscounting
from lm.smoothing.derivation import Working
from lm.smoothing.followers import Followers
from lm.smoothing.method import FormulaValues, times


class KneserNey(AbsoluteDiscounting):
    name = "kneser-ney"
    title = "Kneser-Ney"
    summary = "Absolute discounting; lower orders count how many different words come before."

    def counts_used(self, followers: Followers) -> Ints:
        return followers.counts if followers.order == self.order else followers.continuations

    def count_of_counts(self, order: int) -> Ints:
        if order == self.order:
            return super().count_of_counts(order)
        return np.asarray(self.counts.continuation_count_of_counts[order])

    def remark(self, at: FormulaValues) -> str:
        if at.order == self.order or at.opens_sentence or not at.count:
            return super().remark(at)
        words = "1 word" if at.count == 1 else f"{at.count:,} different words"
        return f"Follows {words} (seen {times(at.raw_count)}); the variety is what counts."

    def count_symbol(self, at: FormulaValues) -> str:
        return "C" if at.order == self.order else "C_KN"

    def count_steps(self, at: FormulaValues, working: Working) -> list[Step]:
        if at.order == self.order:
            return super().count_steps(at, working)
        ngram, total = " ".join(working.names), at.context_count
        if at.opens_sentence:
            formula, note = f"C({ngram})", "Nothing precedes <s>, so the plain count is used."
        else:
            words = working.listed(self._preceding(working.ids)) if at.count else "none"
            formula = f"|{{v : C(v {ngram}) > 0}}|"
            note = f"The different words v that precede it: {words}."
        every = f"The different {at.order + 1}-grams" + " with h in the middle" * (at.order > 1)
        steps = [
            Step("C_KN(h w)", formula, "", at.count, note),
            Step("C_KN(h)", "Σ C_KN(h v)", "", total, "" if at.opens_sentence else f"{every}."),
        ]
        if total and not at.opens_sentence:
            symbol, numbers = f"P_cont{working.symbol[1:]}", f"{at.count}/{total}"
            note = "The continuation probability, before the discount."
            steps.append(Step(symbol, "C_KN(h w)/C_KN(h)", numbers, at.count / total, note))
        return steps

    def _preceding(self, ngram: tuple[int, ...]) -> Ints:
        """The tokens seen before `ngram`, the most frequent there first."""
        trie, order = self.counts.trie, len(ngram) + 1
        rows = np.flatnonzero(trie.words[order] == ngram[-1])
        longer = trie.ngrams(order, rows)
        matches = (longer[:, 1:] == ngram).all(axis=1)
        ranking = (-self.counts.raw[order][rows[matches]]).argsort(kind="stable")
        tokens: Ints = longer[matches, 0][ranking]
        return tokens
