"""Groups the inflections of a Russian word by a light stemmer, which cuts off likely endings."""

import re
from dataclasses import dataclass
from typing import Self

import numpy as np

from lm.arrays import Floats, Ints, run_starts

MAX_MEMBERS = 12
_TOO_COMMON = 2e-3  # a stem this frequent is a function word, and says nothing of the topic
_VERB = r"[аеиоуыяю]?(?:ть|л[аио]?|[еи]шь|[еи]те?|[еи]м|[юуая]т|ю)(?:ся|сь)?"
_NOUN = r"[аеиоуыя]ми?|[ая]х|[оеё][вй]|[ое](?:го|му|е)|[иы][ехй]|[ая]я|[ую]ю|и[яию]|ь[яею]"
_ENDING = re.compile(rf"(?<=[а-яё]{{3}})(?:{_VERB}|{_NOUN}|[аеёиоуыьюяй])$", re.MULTILINE)


@dataclass(frozen=True)
class StemGroups:
    """The commonest forms of word w are `members[first[w] : first[w] + sizes[w]]`."""

    first: Ints
    sizes: Ints  # 0 for a word without relatives worth offering
    members: Ints
    share: Floats  # by lexicon id: the word's part of its group's frequency

    @classmethod
    def build(cls, tokens: list[str], frequencies: Floats) -> Self:
        numbering: dict[str, int] = {}
        stems = _ENDING.sub("", "\n".join(tokens)).split("\n")
        group = np.array([numbering.setdefault(stem, len(numbering)) for stem in stems])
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
