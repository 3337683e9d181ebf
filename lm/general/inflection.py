"""Which of very many words are a stem with one suffix, as all of a Russian dictionary's words are.

The first start waits for this, so the million and a half forms are never spelled out. A word's
hash is Σ letter × BASE^place modulo 2^64, and a form's follows from those of its stem and suffix.
"""

import re
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from lm.arrays import Ints, Mask, locate

_LONGEST = 64
_POWERS = np.cumprod(np.array([1] + [0x9E3779B97F4A7C15] * _LONGEST, dtype=np.uint64))


def is_inflected(
    words: Sequence[str], stems: Sequence[str], flags: Sequence[str], suffixes: Mapping[str, Any]
) -> Mask:
    """[word]: whether it is a stem or a form of one. `suffixes` are spylls' rules, by flag."""
    hashes, lengths = _hashes(stems)
    letters, ends = _letters(stems), np.cumsum(lengths)
    kinds: dict[str, int] = {}
    kind = np.array([kinds.setdefault(own, len(kinds)) for own in flags])

    def fitting(chosen: Ints, condition: str) -> Ints:
        """Those of the stems whose last letters meet a condition such as [^цс]ть."""
        for back, allowed in enumerate(re.findall(r"\[.*?\]|.", condition)[::-1], 1):
            chosen = chosen[lengths[chosen] >= back]
            if allowed != ".":
                is_named = np.isin(letters[ends[chosen] - back], _letters([allowed]))
                chosen = chosen[is_named != allowed.startswith("[^")]
        return chosen

    forms = [hashes]
    for flag, rules in suffixes.items():
        flagged = np.flatnonzero(np.array([flag in own for own in kinds])[kind])
        fit = {needs: fitting(flagged, needs) for needs in {rule.condition for rule in rules}}
        adds, strips = _hashes([r.add for r in rules])[0], _hashes([r.strip for r in rules])[0]
        for rule, change in zip(rules, adds - strips, strict=True):
            chosen = fit[rule.condition]
            forms.append(hashes[chosen] + _POWERS[lengths[chosen] - len(rule.strip)] * change)
    wanted, word_of = np.unique(_hashes(words)[0], return_inverse=True)
    found: Mask = locate(np.sort(np.concatenate(forms)), wanted)[word_of] >= 0
    return found


def _letters(words: Sequence[str]) -> Ints:
    return np.frombuffer("".join(words).encode("utf-32-le"), dtype=np.uint32)


def _hashes(words: Sequence[str]) -> tuple[Ints, Ints]:
    """Each word's hash and length."""
    letters = _letters(words)
    lengths = np.fromiter(map(len, words), np.int64, len(words))
    ends = np.cumsum(lengths)
    places = np.arange(len(letters)) - np.repeat(ends - lengths, lengths)
    sums = np.append(np.uint64(0), np.cumsum(letters * _POWERS.take(places, mode="clip")))
    return sums[ends] - sums[ends - lengths], lengths
