"""Groups of words that behave alike, and n-gram counts over the groups."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from lm.arrays import Floats, Ints, Storable, Strings, run_starts
from lm.counts.counting import count_ngrams
from lm.counts.tables import Counts
from lm.text.token_index import Spans
from lm.text.vocabulary import END, SPECIAL_TOKENS, UNKNOWN

ORDER = 3
_SPECIAL = len(SPECIAL_TOKENS)
_OTHER = _SPECIAL  # the class of whatever fits no other
# How many words are clustered one by one, and by how many last letters the rest are grouped first.
_WORDS, _LETTERS = 4000, 3
_INDUCED_CLASSES, _ROUNDS = 300, 10
_PRIOR = 0.05
_FEWEST_USES = 4
_MOST_ENDINGS = 2000


@dataclass(frozen=True)
class WordClasses(Storable):
    class_of: Ints  # by lexicon id
    share: Floats  # by lexicon id: P(w | class of w)
    names: Strings
    counts: Counts

    @classmethod
    def learn(cls, tokens: Strings, stream: Ints, frequencies: Floats) -> Self:
        """The commonest words, and the endings of the rest, are clustered by their neighbours."""
        unit_of, names = _units(tokens, stream)
        units = unit_of.astype(np.uint16).take(stream)
        class_of_unit = _cluster(units.astype(np.int64), len(names)).astype(np.uint16)
        counts = count_ngrams(class_of_unit.take(units), int(class_of_unit.max()) + 1, ORDER)
        members: list[list[str]] = [[] for _ in range(class_of_unit.max() + 1)]
        for name, group in zip(names, class_of_unit.tolist(), strict=True):
            members[group].append(name)
        titles = Strings.pack("/".join(group[:2]) + "…" * (len(group) > 2) for group in members)
        class_of = class_of_unit.take(unit_of)
        share = frequencies / np.maximum(np.bincount(class_of, frequencies)[class_of], 1e-300)
        return cls(class_of, share.astype(np.float32), titles, counts)


def _units(tokens: Strings, stream: Ints) -> tuple[Ints, list[str]]:
    """The unit to cluster each token by (itself if common, else its ending), and their names."""
    uses = np.bincount(stream, minlength=len(tokens))
    uses[:_SPECIAL] = 0
    alone = np.flatnonzero(uses >= _FEWEST_USES)
    alone, spans = alone[np.argsort(-uses[alone], kind="stable")[:_WORDS]], Spans.of(tokens)
    unit_of = np.full(len(tokens), _OTHER)
    unit_of[alone] = _OTHER + 1 + np.arange(len(alone))
    names = [*SPECIAL_TOKENS, "other", *tokens.take(alone).unpack()]
    uses[alone] = 0
    # An ending too rare to learn from gives way to a shorter one.
    for length in range(_LETTERS, 0, -1):
        left = np.flatnonzero(unit_of == _OTHER)
        firsts, ending_of = spans.endings(left, length).distinct()
        totals = np.bincount(ending_of, uses[left])
        kept = np.argsort(-totals, kind="stable")[:_MOST_ENDINGS]
        kept = kept[totals[kept] >= _FEWEST_USES]
        unit_of_ending = np.full(len(totals), _OTHER)
        unit_of_ending[kept] = len(names) + np.arange(len(kept))
        unit_of[left] = unit_of_ending[ending_of]
        names += [f"-{token[-length:]}" for token in tokens.take(left[firsts[kept]]).unpack()]
    unit_of[:_SPECIAL] = np.arange(_SPECIAL)
    unit_of[UNKNOWN] = _OTHER
    return unit_of, names


def _cluster(stream: Ints, units: int) -> Ints:
    """The exchange algorithm: move each unit to the class that best predicts its neighbours."""
    classes = min(units, _INDUCED_CLASSES)
    keys = np.sort((stream[:-1] * units + stream[1:])[stream[:-1] != END])
    starts = np.flatnonzero(run_starts(keys))
    left, right = np.divmod(keys[starts], units)
    # Damped, so that one set phrase does not decide a word's class.
    weights = np.diff(starts, append=len(keys)) ** 0.7
    class_of = np.where(np.arange(units) < classes, np.arange(units), _OTHER)

    everyone, width = np.arange(units), 2 * classes
    for round_ in range(_ROUNDS):
        # A unit's profile: how often each class comes after it, then how often before it.
        cells = np.append(left * width + class_of[right], right * width + classes + class_of[left])
        profiles = np.bincount(cells, np.tile(weights, 2), units * width).astype(np.float32)
        filled = np.flatnonzero(profiles > 0)
        (unit, column), seen = np.divmod(filled, width), profiles[filled]
        cell = class_of[unit] * width + column
        centres = np.bincount(cell, seen, classes * width) + _PRIOR
        totals = centres.reshape(classes, width).sum(axis=1)
        shares = np.log(centres.reshape(classes, width) / totals[:, None], dtype=np.float32)
        # The units that seeded the classes stay put at first. After that, a third of the units
        # sit out each round, or pairs of them would swap classes for ever.
        moves = (everyone > _OTHER) & ((everyone >= classes) | (round_ > 1))
        moving = np.flatnonzero(moves & (((everyone + round_) % 3 > 0) | (round_ == 0)))
        fit = profiles.reshape(units, width)[moving] @ shares.T
        # A unit is judged against its own class without itself, or it would never leave.
        rest = totals[class_of] - np.bincount(unit, seen, units)
        own = np.bincount(unit, seen * np.log((centres[cell] - seen) / rest[unit]), units)
        fit[np.arange(len(moving)), class_of[moving]] = own[moving]
        fit[:, :_SPECIAL] = -np.inf
        class_of[moving] = fit.argmax(axis=1)
    numbered: Ints = np.unique(class_of, return_inverse=True)[1]
    return numbered
