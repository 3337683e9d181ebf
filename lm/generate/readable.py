"""Readable sentences: many walks through the training text, of which the best are kept."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum
from itertools import cycle, islice

import numpy as np

from lm.arrays import Ints, Mask
from lm.corpus.corpus import Corpus
from lm.generate.base import BaseGenerator, SentenceDraft
from lm.generate.copies import CopyIndex
from lm.generate.detokenizer import as_written, missing_quotes
from lm.generate.excerpt import LATIN, NO_SCRIPT, OTHER_SCRIPT, SECOND_SCRIPT, Excerpt, script_of
from lm.generate.markov_chain import MarkovChain, Walks
from lm.model.sentence import Sentence
from lm.text.chunks import CLOSERS, QUOTE_PAIRS
from lm.text.vocabulary import END, START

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


@dataclass
class ReadableGenerator(BaseGenerator):
    corpus: Corpus
    token_of_form: Ints

    def __post_init__(self) -> None:
        super().__post_init__()
        last_word = next(filter(self.vocabulary.is_word.item, reversed(self.prompt)), -1)
        tokenized, topic = self.ngrams.tokenizer.tokenized, self.wanted or last_word
        self.text = text = Excerpt(self.corpus, self.token_of_form, tokenized, topic, self.random)
        self.chain = MarkovChain(text, self.model.order)
        self.copies = CopyIndex(text, self.opening[1:])
        # For each token of the prompt, whether it is a word or a number.
        self.words = [False, *(any(map(str.isalnum, token)) for token in self.opening[1:])]
        # The masks are by position in the text.
        self.is_banned = self.banned[text.tokens] & (text.tokens != START)
        self.is_wanted = (text.tokens == self.wanted) & bool(self.wanted)
        self.is_quote = text.among({*QUOTE_PAIRS, *CLOSERS})
        sizes = (text.ends - text.starts) * text.is_prose
        self.shares = np.bincount(text.sentence_scripts, sizes, 3) / max(1, sizes.sum())
        self.is_foreign = text.scripts != text.sentence_scripts[text.sentence]
        self.is_foreign &= text.scripts != NO_SCRIPT
        if self.shares[[LATIN, OTHER_SCRIPT]].min() <= SECOND_SCRIPT:
            # In a text of one language, a name such as iPhone belongs to that language.
            self.is_foreign &= text.where(str.islower)

    def run(self) -> list[Sentence]:
        """As many as were asked for, or none if the text offers no way through."""
        scripts = self._scripts()
        if not scripts or (self.wanted and not self.is_wanted.any()):
            return []
        self.chain.head_for(self.is_wanted)
        shares = self.shares[scripts] / self.shares[scripts].sum()
        counts = self.random.multinomial(self.request.count, shares).tolist()
        draws: list[Draw] = []
        for script, count in zip(scripts, counts, strict=True):
            draws += self._best(script, count, done=len(draws))
        draws = list(islice(cycle(draws), self.request.count))
        order = self.random.permutation(len(draws)).tolist()
        return self._sentences([self._draft(*draws[at]) for at in order]) if draws else []

    def _draft(self, positions: list[int], is_copy: bool) -> SentenceDraft:
        text, typed = self.text, " ".join(self.request.prompt.split())
        forms = [text.spellings[form] for form in text.forms[positions].tolist()]
        spaced = text.is_spaced[positions].tolist()
        written, spans = as_written(typed, self.opening, forms, spaced, self.ngrams.tokenizer)
        return SentenceDraft(text.tokens[positions].tolist(), written, spans, is_copy)

    def _scripts(self) -> list[int]:
        given = [*self.request.prompt.split(), *self.opening[1:], self.request.word]
        written = [script for script in map(script_of, given) if self.shares[script]]
        return written[-1:] or np.flatnonzero(self.shares > SECOND_SCRIPT).tolist()

    def _entries(self, script: int) -> Iterator[Ints]:
        """Sets of positions to go on from, with those that match most of the prompt's end first."""
        text, prompt, words = self.text, self.prompt, self.words
        is_usable = (text.is_prose & (text.sentence_scripts == script))[text.sentence]
        is_usable &= text.tokens != END
        if len(prompt) == 1:
            yield np.flatnonzero(is_usable & (text.tokens == START))
            return
        # The last word and the marks after it must match, or the next pair of words may be new.
        least = words[::-1].index(True) + 1 if any(words) else len(prompt)
        most = max(least, min(self.model.order - 1, len(prompt)))
        matches: list[Mask] = [text.tokens == token for token in prompt[: -most - 1 : -1]]
        yield from _backing_off(is_usable, matches, least)
        if any(words):
            is_before_word = is_usable & np.roll(text.is_word & text.is_spaced, -1)
            if least > 1:  # the text may have the last word, though not with these marks
                yield np.flatnonzero(is_before_word & matches[least - 1])
            # What follows a word that was never seen is best guessed from what follows the rarest.
            uses = np.bincount(text.tokens)[text.tokens]
            is_candidate = is_usable & (text.scripts == script)
            matches[least - 1] = is_candidate & (uses == uses[is_candidate].min(initial=len(uses)))
            yield from _backing_off(is_usable, matches, least)
            yield np.flatnonzero(is_before_word & text.is_word)
        else:
            yield np.flatnonzero(is_usable & (text.tokens == START))

    def _best(self, script: int, count: int, done: int) -> list[Draw]:
        # By fault, then by the hash of their words, so that none is there twice.
        found: list[dict[int, Draw]] = [{} for _ in range(Fault.UNUSABLE)]
        fine = found[Fault.NONE]
        for places in filter(len, self._entries(script)):
            for loose in _LOOSENESS:
                while len(fine) < count:
                    self.progress("Drawing", (done + len(fine)) / self.request.count)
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
        return missing_quotes(self.opening[1:], marks) is not None


def _backing_off(is_usable: Mask, matches: list[Mask], least: int) -> list[Ints]:
    """`matches[n]` is where the token stands that is n before the prompt's last."""
    found, levels = np.flatnonzero(is_usable), []
    for back, match in enumerate(matches):
        found = found[found >= back]
        found = found[match[found - back]]
        levels.append(found)
    return levels[least - 1 :][::-1]
