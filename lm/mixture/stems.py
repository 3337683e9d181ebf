"""Groups the inflections of a word: by lemma in Russian, by a light stemmer in English."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from lm.arrays import Floats, Ints, Strings, run_starts
from lm.text.token_index import Spans

MAX_MEMBERS = 12
_TOO_COMMON = 2e-3  # a stem this frequent is a function word, and says nothing of the topic
_ENDINGS = (b"e", b"s", b"y", b"'s", b"ed", b"es", b"ly", b"ied", b"ies", b"ing", b"ings")
_SHORTEST_STEM = 3


@dataclass(frozen=True)
class StemGroups:
    """The commonest forms of word w are `members[first[w] : first[w] + sizes[w]]`."""

    first: Ints
    sizes: Ints  # 0 for a word without relatives worth offering
    members: Ints
    share: Floats  # by lexicon id: the word's part of its group's frequency

    @classmethod
    def build(cls, group: Ints, frequencies: Floats) -> Self:
        """`group` numbers the words' stems from 0, without gaps."""
        totals = np.bincount(group, frequencies)
        members = np.lexsort((-frequencies, group))
        starts = np.flatnonzero(run_starts(group[members]))
        sizes = np.minimum(np.diff(starts, append=len(members)), MAX_MEMBERS)
        sizes[(sizes == 1) | (totals > _TOO_COMMON * totals.sum())] = 0
        return cls(
            starts[group].astype(np.int32),
            sizes[group].astype(np.uint8),
            members.astype(np.int32),
            (frequencies / np.maximum(totals[group], 1e-30)).astype(np.float32),
        )


def english_stems(tokens: Strings) -> Ints:
    """A number for each token, which it shares with its inflections."""
    spans, ends = Spans.of(tokens), tokens.starts[1:].astype(np.intp) - 1
    # Row i has each token's i-th byte from the end. A newline stands before a token.
    padded = np.append(np.zeros(8, np.uint8), tokens.data)
    last = np.array([padded.take(ends + 7 - back) for back in range(7)])
    is_letter, cut = (last >= ord("a")) & (last <= ord("z")), np.zeros(len(tokens), np.uint8)
    for ending in _ENDINGS:  # the longest comes last, and wins
        size = len(ending)
        has_it = is_letter[size : size + _SHORTEST_STEM].all(axis=0)
        has_it &= (last[:size] == np.frombuffer(ending[::-1], np.uint8)[:, None]).all(axis=0)
        cut[has_it & (last[1] != ord("s")) if ending == b"s" else has_it] = size
    return Spans(spans.data, spans.starts, spans.sizes - cut).distinct()[1]
