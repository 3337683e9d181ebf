"""Splits many chunks at once, by their word shapes.

The shape of `(Hello,` is `(w,`. Chunks of one shape split alike, and shapes are few, so each is
split once and the words are put back with arrays.
"""

import re
from itertools import compress
from typing import NamedTuple

import numpy as np

from lm.arrays import Ints, ranges
from lm.text.chunks import STARTS_LOWER, ChunkSplitter
from lm.text.interning import Numbering

_LETTERS = "[A-Za-zÀ-ÖØ-öø-žА-яЁё]++"
_WORD = re.compile(rf"( ?{_LETTERS}(?:['’-]{_LETTERS})*+)")
# Where the letters themselves matter: addresses, secrets, placeholders, "e.g.", "C++".
_DEPENDS_ON_LETTERS = re.compile(r"[\d@<+#]|:/|\.w")
_LONGEST = 19  # a longer chunk may be a secret
_STAND_IN = "Wordless"
_SLOT = 0xFFFFFFFF  # in a shape's form ids: the next word goes here


class Splits(NamedTuple):
    """Some chunks' forms."""

    forms: Ints  # the ids of all of them, end to end
    sizes: Ints  # [chunk]: its number of forms
    flags: Ints  # [chunk]: see `lm.text.chunks`


class ShapeSplitter:
    def __init__(self, splitter: ChunkSplitter, forms: Numbering) -> None:
        self._splitter, self._forms = splitter, forms
        self._shapes: dict[str, _Shape] = {}

    def split(self, chunks: list[str]) -> tuple[Ints, Splits]:
        """The indices of the chunks that their shapes decide, and the forms of those."""
        parts = _WORD.split(" " + "\n ".join(chunks))
        words, numbering = parts[1::2], Numbering()
        shape_of = numbering.ids("w".join(parts[::2]).split("\n")).astype(np.intp)
        shapes = [self._shapes.get(shape) or self._add(shape) for shape in numbering.since(0)]
        forms, *columns = zip(*shapes, strict=True)
        word_counts, flags, dotted, is_fit, is_word_first = np.array(columns)[:, shape_of]
        first_word = word_counts.cumsum() - word_counts

        is_fit = (is_fit > 0) & (np.fromiter(map(len, chunks), int, len(chunks)) <= _LONGEST)
        at = np.flatnonzero(is_fit & (dotted >= 0))
        before_dots = (words[word].lstrip(" ") for word in (first_word + dotted)[at].tolist())
        of_word = self._splitter.abbreviations.of_word
        is_fit[at] = [len(word) > 1 and not of_word(word) for word in before_dots]
        at = np.flatnonzero(is_fit & (is_word_first > 0))
        flags[at] |= STARTS_LOWER * np.array(
            [words[word][1].islower() for word in first_word[at].tolist()], int
        )

        sizes = np.array(list(map(len, forms)))
        shape_of = shape_of[is_fit]
        ids = np.concatenate(forms)[ranges((sizes.cumsum() - sizes)[shape_of], sizes[shape_of])]
        kept = compress(words, is_fit.repeat(word_counts).tolist())
        ids[ids == _SLOT] = self._forms.ids(list(kept))
        return np.flatnonzero(is_fit), Splits(ids, sizes[shape_of], flags[is_fit])

    def _add(self, shape: str) -> "_Shape":
        words = shape.count("w")
        found = _Shape(np.empty(0, np.uint32), words)
        if words and len(shape) <= _LONGEST and not _DEPENDS_ON_LETTERS.search(shape):
            forms, flags = self._splitter.split_any(shape.lstrip(" ").replace("w", _STAND_IN))
            slots = [at for at, form in enumerate(forms) if form.lstrip(" ") == _STAND_IN]
            dotted = [word for word, at in enumerate(slots) if forms[at + 1 : at + 2] == ["."]]
            is_word_first = shape[0] == "w"
            # A word may have joined its neighbour, or an invisible character may have gone.
            is_plain = len(slots) == words and is_word_first == (slots[0] == 0)
            if is_plain and len(dotted) < 2 and shape.isprintable() and "_" not in shape:
                ids = [_SLOT if at in slots else self._forms.id(f) for at, f in enumerate(forms)]
                numbers = words, flags, [*dotted, -1][0], True, is_word_first
                found = _Shape(np.array(ids, np.uint32), *numbers)
        return self._shapes.setdefault(shape, found)


class _Shape(NamedTuple):
    forms: Ints
    words: int
    flags: int = 0
    dotted: int = -1  # which of its words a dot follows
    is_fit: bool = False  # whether it decides the split at all
    is_word_first: bool = False
