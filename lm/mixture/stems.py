"""Groups the inflections of a word: by lemma in Russian, by a light stemmer in English."""

import re
from dataclasses import dataclass
from typing import Self

import numpy as np

from lm.arrays import Floats, Ints, run_starts

MAX_MEMBERS = 12
_TOO_COMMON = 2e-3  # a stem this frequent is a function word, and says nothing of the topic
_ENDING = re.compile(r"(?<=[a-z]{3})(?:'s|ie[sd]|ings?|e[sd]?|(?<!s)s|ly|y)$", re.MULTILINE)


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


def english_stems(tokens: list[str]) -> Ints:
    """A number for each token, which it shares with its inflections."""
    numbering: dict[str, int] = {}
    stems = _ENDING.sub("", "\n".join(tokens)).split("\n")
    return np.array(
        [numbering.setdefault(stem, len(numbering)) for stem in stems[: len(tokens)]], int
    )
