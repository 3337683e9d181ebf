"""Finds what a drawn sentence copies from the text, whatever its case and punctuation."""

import re
from collections.abc import Sequence
from itertools import chain

import numpy as np

from lm.arrays import Ints, Mask, locate, ranges
from lm.generate.excerpt import Excerpt
from lm.generate.hashing import run_hashes, window_hashes

COPIED_RUN = 12  # words
# Parts of compounds and contractions count apart, which is the strictest way to count a run.
_WORD = re.compile(r"[^\W_]+")


class CopyIndex:
    def __init__(self, text: Excerpt, prompt: Sequence[str]) -> None:
        """`prompt` is the tokens that stand before every draw."""
        self.text = text
        ids: dict[str, int] = {}
        *by_form, opening = (
            [ids.setdefault(word, len(ids)) for word in _WORD.findall(spelling.lower())]
            for spelling in [*text.spellings, " ".join(prompt)]
        )
        self._opening = np.array(opening, dtype=np.int64)
        # The words of form f are _words[_firsts[f] : _firsts[f] + _sizes[f]].
        self._words = np.fromiter(chain.from_iterable(by_form), np.int64)
        self._sizes = np.fromiter(map(len, by_form), np.int64)
        self._firsts = self._sizes.cumsum() - self._sizes
        words, sizes = self._words_of(text.forms, text.sentence, len(text.starts))
        self._sentences = np.sort(run_hashes(words, sizes))
        self._runs = np.sort(window_hashes(words, COPIED_RUN))  # across sentence ends too

    def check(self, positions: Ints, owners: Ints, count: int) -> tuple[Ints, Mask, Mask]:
        """By draw: a hash of its words, if it is a sentence of the text, and if it copies a run.

        `positions` is `count` draws end to end, and `owners` the draw that each belongs to.
        """
        words, sizes = self._words_of(self.text.forms[positions], owners, count)
        given = len(self._opening)
        places = np.repeat(sizes.cumsum() - sizes, given)
        words, sizes = np.insert(words, places, np.tile(self._opening, count)), sizes + given
        hashes = run_hashes(words, sizes)
        # Runs that lie within one draw, and not within the prompt alone.
        skipped = max(0, given - COPIED_RUN + 1)
        run_counts = np.maximum(0, sizes - COPIED_RUN + 1 - skipped)
        firsts = ranges(sizes.cumsum() - sizes + skipped, run_counts)
        runs, draws = window_hashes(words, COPIED_RUN)[firsts], np.arange(count).repeat(run_counts)
        order = runs.argsort()  # searching in order stays in the processor's cache
        copiers = draws[order][locate(self._runs, runs[order]) >= 0]
        has_run = np.bincount(copiers, minlength=count) > 0
        return hashes, locate(self._sentences, hashes) >= 0, has_run

    def _words_of(self, forms: Ints, owners: Ints, count: int) -> tuple[Ints, Ints]:
        """The ids of the words in `forms`, and how many each owner has."""
        sizes = self._sizes[forms]
        words = self._words[ranges(self._firsts[forms], sizes)]
        return words, np.bincount(owners, sizes, count).astype(np.int64)
