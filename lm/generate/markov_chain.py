"""An unsmoothed Markov chain that walks the training text itself.

After each word, the walk moves to a random place with the same context and reads on from there.
That draws the next word by its relative frequency, as maximum likelihood does. It also knows what
the counts do not: the spelling and spacing at that place, and the kind of sentence around it.

A step is one word with the marks before it, so no pair of words is new even across a comma. A
compound that was split into tokens is one step, as is an abbreviation with the word after it.
"""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from lm.arrays import Ints, Mask, ranges, run_starts, sort_with_order
from lm.generate.excerpt import Excerpt
from lm.generate.hashing import mixed, run_hashes
from lm.text.abbreviations import ABBREVIATION_DOT
from lm.text.chunks import CLOSERS, DASH, QUOTE_PAIRS, STOPS
from lm.text.vocabulary import END, START

_LEAD = 3  # steps before a wanted word from which a walk follows the text
_COMMON = 4  # uses from which a context of three words leaves enough choice


class _Contexts(NamedTuple):
    """The steps with the same context as step s are `steps[first[s] : first[s] + size[s]]`."""

    steps: Ints
    first: Ints
    size: Ints

    def pick(self, at: Ints, random: "np.random.Generator") -> Ints:
        picked: Ints = self.steps[self.first[at] + random.integers(self.size[at])]
        return picked


class Walks(NamedTuple):
    positions: Ints  # in the text, of all walks end to end; without <s> and </s>
    owners: Ints  # the walk that each of those belongs to
    has_ended: Mask  # by walk: whether it reached the end of a sentence


class MarkovChain:
    def __init__(self, text: Excerpt, order: int) -> None:
        self.text, self.order = text, order
        self.last = np.flatnonzero(_ends_step(text))  # [step]: the position of its last form
        sizes = np.diff(self.last, prepend=-1)
        self._hashes = run_hashes(text.forms, sizes)
        self._word_counts = np.diff(text.is_word.cumsum()[self.last], prepend=0)
        self._is_end = text.tokens[self.last] == END
        self._states = _states(text, self.last)
        self._to_goal: Ints | None = None  # [step]: how many more lead to a wanted token

    def head_for(self, is_wanted: Mask) -> None:
        """Until a walk has met one of these positions, it takes any chance to join a way there."""
        if len(goals := self.last.searchsorted(np.flatnonzero(is_wanted))):
            steps = np.arange(len(self.last))
            nearest = goals.take(goals.searchsorted(steps), mode="clip")
            sentences = self.text.sentence[self.last]
            is_ahead = (nearest >= steps) & (sentences[nearest] == sentences)
            self._to_goal = np.where(is_ahead, nearest - steps, _LEAD + 1)

    def _towards_goal(self, steps: Ints, picked: Ints, random: "np.random.Generator") -> Ints:
        """Steps with the last word of `steps` that lie just before a goal, or else `picked`."""
        assert self._to_goal is not None
        leading = random.permutation(np.flatnonzero((self._to_goal > 0) & (self._to_goal <= _LEAD)))
        by_word = np.full(len(self.last), -1)
        by_word[self._one_word.first[leading]] = leading
        joined = by_word[self._one_word.first[steps]]
        return np.where(self._to_goal[steps] <= _LEAD, steps, np.where(joined < 0, picked, joined))

    def walk(
        self, entries: Ints, length: int, loose: float, random: "np.random.Generator"
    ) -> Walks:
        """Read on from each of the positions `entries`, for at most `length` words.

        `loose` is the share of the steps that go by one word of context, which gives more variety.
        """
        count = len(entries)
        walks, has_ended = np.arange(count), np.zeros(count, dtype=bool)
        words = np.zeros(count, dtype=np.int64)
        steps, after = self.last.searchsorted(entries, "right"), entries
        taken, has_met = [], np.zeros(count, dtype=bool)
        while len(walks):
            words[walks] += self._word_counts[steps]
            fits, is_end = words[walks] <= length, self._is_end[steps]
            taken.append((walks, after + 1, (self.last[steps] - after - is_end) * fits))
            has_ended[walks[fits & is_end]] = True
            walks, steps = walks[fits & ~is_end], steps[fits & ~is_end]
            picked = self._same_context(steps, loose, random)
            if self._to_goal is not None:
                has_met[walks] |= self._to_goal[steps] == 0
                picked = np.where(has_met[walks], picked, self._towards_goal(steps, picked, random))
            steps = picked + 1
            after = self.last[steps - 1]
        owners, firsts, sizes = map(np.concatenate, zip(*taken, strict=True))
        owners, order = sort_with_order(owners)
        return Walks(ranges(firsts[order], sizes[order]), owners.repeat(sizes[order]), has_ended)

    def _same_context(self, steps: Ints, loose: float, random: "np.random.Generator") -> Ints:
        if self.order == 2:
            return self._one_word.pick(steps, random)
        picked = self._two_words.pick(steps, random)
        if self.order > 3 and not loose:
            is_common = self._three_words.size[steps] >= _COMMON
            picked[is_common] = self._three_words.pick(steps[is_common], random)
        if loose:
            is_loose = random.random(len(steps)) < loose
            picked[is_loose] = self._one_word.pick(steps[is_loose], random)
        return picked

    @cached_property
    def _one_word(self) -> _Contexts:
        return _grouped(mixed(self._states, self.text.forms[self.last]))

    @cached_property
    def _two_words(self) -> _Contexts:
        return _grouped(mixed(self._states, self._hashes, np.roll(self._hashes, 1)))

    @cached_property
    def _three_words(self) -> _Contexts:
        third = np.roll(self._hashes * ~self._is_end, 2)  # nothing comes before <s>
        return _grouped(mixed(self._states, self._hashes, np.roll(self._hashes, 1), third))


def _grouped(hashes: Ints) -> _Contexts:
    # The hashes are shortened to leave the sort room for each one's index.
    keys, steps = sort_with_order(hashes >> np.uint64(len(hashes).bit_length() + 1))
    firsts = np.flatnonzero(run_starts(keys))
    sizes = np.diff(firsts, append=len(keys))
    first, size = np.empty_like(steps), np.empty_like(steps)
    first[steps], size[steps] = firsts.repeat(sizes), sizes.repeat(sizes)
    return _Contexts(steps, first, size)


def _ends_step(text: Excerpt) -> Mask:
    attached_word = text.is_word & ~text.is_spaced
    joins = ~text.is_spaced & ~text.among({DASH, "…"}) & np.roll(attached_word, -1)
    goes_on = np.roll(attached_word | joins | text.among({ABBREVIATION_DOT}), -1)
    ends: Mask = (text.is_word & ~goes_on) | (text.tokens == START) | (text.tokens == END)
    return ends


def _states(text: Excerpt, at: Ints) -> Ints:
    """A hash of what two places must share, besides their words, for a walk to pass between them.

    So a question ends as a question, a bracket that opens closes, and speech has one speaker.
    """
    sentences, is_dash = text.sentence[at], text.among({DASH})
    stops = (text.tokens * text.among(STOPS))[text.last_marks]
    kinds = mixed(text.is_prose, text.sentence_scripts, stops, is_dash[text.starts + 1])
    dashes = is_dash.cumsum()
    is_after_dash = dashes[at] > dashes[text.starts + 1][sentences]
    return mixed(kinds[sentences], is_after_dash, _enclosures(text, at))


def _enclosures(text: Excerpt, at: Ints) -> Ints:
    """A number for the pair of quotes or brackets around each position, or 0.

    Speech runs over several sentences, so one mark of the pair is enough.
    """
    openers = {mark: number for number, mark in enumerate(QUOTE_PAIRS, start=1)}
    closers = {QUOTE_PAIRS[mark]: number for mark, number in openers.items()}
    is_bound = text.among({*openers, *CLOSERS}) | (text.tokens == START) | (text.tokens == END)
    bounds = np.flatnonzero(is_bound)
    before = is_bound.cumsum()[at] - 1
    marks = [text.spellings[form] for form in text.forms[bounds].tolist()]
    opened = np.array([openers.get(mark, 0) for mark in marks])[before]
    closed = np.array([closers.get(mark, 0) for mark in marks]).take(before + 1, mode="clip")
    enclosures: Ints = np.where(opened, opened, closed)
    return enclosures
