"""Readable sentences: many walks through the training text, of which the best are kept."""

from collections.abc import Sequence
from enum import IntEnum
from itertools import cycle, islice

import numpy as np

from lm.arrays import Ints, Mask
from lm.generate.copies import CopyIndex
from lm.generate.entries import entries
from lm.generate.excerpt import LATIN, NO_SCRIPT, OTHER_SCRIPT, SECOND_SCRIPT, Excerpt, script_of
from lm.generate.markov_chain import MarkovChain, Walks
from lm.generate.quotes import missing_quotes
from lm.generate.request import Request
from lm.progress import Progress
from lm.text.chunks import CLOSERS, QUOTE_PAIRS

FEWEST_WORDS = 5
_FEWEST_WALKS, _MOST_WALKS = 500, 5_000  # at a time
_EXHAUSTED = 0.01  # with a lower share of good new walks, it is time to loosen the context
_LOOSENESS = (0.0, 0.15, 0.6)


class Fault(IntEnum):
    """What can be wrong with a walk, from the least bad."""

    NONE = 0
    SHORT = 1
    TWO_SCRIPTS = 2
    COPIED_RUN = 3
    COPY = 4
    CUT_SHORT = 5
    UNUSABLE = 6


Draw = tuple[list[int], bool]  # positions in the text, and whether it is a sentence of the text


class ReadableSampler:
    def __init__(
        self,
        text: Excerpt,
        order: int,
        request: Request,
        opening: Sequence[str],
        prompt: Sequence[int],
        banned: Mask,
        random: "np.random.Generator",
        progress: Progress,
    ) -> None:
        """`opening` and `prompt` are the prompt's tokens and their ids. `banned` is by position."""
        self.text, self.request, self.random, self.progress = text, request, random, progress
        self.opening, self.prompt = opening[1:], prompt
        self.words = [False, *(any(map(str.isalnum, token)) for token in self.opening)]
        self.chain, self.copies = MarkovChain(text, order), CopyIndex(text, self.opening)
        self.is_banned, self.is_quote = banned, text.among({*QUOTE_PAIRS, *CLOSERS})
        sizes = (text.ends - text.starts) * text.is_prose
        self.shares = np.bincount(text.sentence_scripts, sizes, 3) / max(1, sizes.sum())
        self.is_foreign = text.scripts != text.sentence_scripts[text.sentence]
        self.is_foreign &= text.scripts != NO_SCRIPT
        if self.shares[[LATIN, OTHER_SCRIPT]].min() <= SECOND_SCRIPT:
            # In a text of one language, a name such as iPhone belongs to that language.
            self.is_foreign &= text.where(str.islower)
        self.done = 0

    def draws(self, wanted: int) -> list[Draw]:
        """As many as were asked for, or none if the text offers no way through.

        Each has the token `wanted`, unless that is UNKNOWN.
        """
        self.is_wanted = (self.text.tokens == wanted) & bool(wanted)
        if wanted and not self.is_wanted.any():
            return []
        self.chain.head_for(self.is_wanted)
        scripts = self._scripts()
        if not scripts:
            return []
        shares = self.shares[scripts] / self.shares[scripts].sum()
        counts = self.random.multinomial(self.request.count, shares).tolist()
        draws: list[Draw] = []
        for script, count in zip(scripts, counts, strict=True):
            draws += self._best(script, count)
            self.done = len(draws)
        draws = list(islice(cycle(draws), self.request.count))
        return [draws[index] for index in self.random.permutation(len(draws)).tolist()]

    def _scripts(self) -> list[int]:
        prompt_scripts = map(
            script_of, [*self.request.prompt.split(), *self.opening, self.request.word]
        )
        written = [script for script in prompt_scripts if self.shares[script]]
        return written[-1:] or np.flatnonzero(self.shares > SECOND_SCRIPT).tolist()

    def _best(self, script: int, count: int) -> list[Draw]:
        # By fault, then by the hash of their words, so that none is there twice.
        found: list[dict[int, Draw]] = [{} for _ in range(Fault.UNUSABLE)]
        fine = found[Fault.NONE]
        levels = entries(self.text, self.prompt, self.words, self.chain.order, script)
        for places in filter(len, levels):
            for loose in _LOOSENESS:
                while len(fine) < count:
                    self.progress("Drawing", (self.done + len(fine)) / self.request.count)
                    before = len(fine)
                    size = min(max(4 * (count - before), _FEWEST_WALKS), _MOST_WALKS)
                    starts = self.random.choice(places, size)
                    walks = self.chain.walk(starts, self.request.length, loose, self.random)
                    self._keep(walks, found, count)
                    if len(fine) - before < _EXHAUSTED * size:
                        break
            if len(fine) == count:
                break
        # A new sentence twice is better than a copy, and a copy better than half a sentence.
        for pools in (found[: Fault.COPY], [found[Fault.COPY]], [found[Fault.CUT_SHORT]]):
            if draws := [draw for pool in pools for draw in pool.values()]:
                return list(islice(cycle(draws), count))
        return []

    def _keep(self, walks: Walks, found: list[dict[int, Draw]], count: int) -> None:
        positions, owners, has_ended = walks
        size = len(has_ended)

        def total(values: Mask) -> Ints:
            return np.bincount(owners[values[positions]], minlength=size)

        hashes, is_copy, has_run = self.copies.check(positions, owners, size)
        words, is_new = total(self.text.is_word), not self.request.allow_copies
        faults = np.zeros(size, dtype=np.int64)
        for fault, applies in (
            (Fault.SHORT, words + sum(self.words) < min(FEWEST_WORDS, self.request.length)),
            (Fault.TWO_SCRIPTS, total(self.is_foreign) > 0),
            (Fault.COPIED_RUN, has_run & is_new),
            (Fault.COPY, is_copy & is_new),
            (Fault.CUT_SHORT, ~has_ended),
            (Fault.UNUSABLE, (words == 0) | (total(self.is_banned) > 0)),
            (Fault.UNUSABLE, (total(self.is_wanted) == 0) & self.is_wanted.any()),
        ):
            faults[applies] = fault
        bounds = owners.searchsorted(np.arange(size + 1)).tolist()
        has_quotes = total(self.is_quote) > 0
        for fault, pool in zip(Fault, found, strict=False):
            for walk in np.flatnonzero(faults == fault).tolist():
                if count in (len(pool), len(found[Fault.NONE])):
                    break
                path = positions[bounds[walk] : bounds[walk + 1]]
                if not has_quotes[walk] or self._can_balance(path):
                    pool.setdefault(hashes.item(walk), (path.tolist(), bool(is_copy[walk])))

    def _can_balance(self, path: Ints) -> bool:
        forms = self.text.forms[path[self.is_quote[path]]].tolist()
        marks = [self.text.spellings[form] for form in forms]
        return missing_quotes(self.opening, marks) is not None
