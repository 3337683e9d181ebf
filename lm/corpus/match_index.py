"""Finds the longest end of a sentence that the training text has, with no limit on its length.

Every place in the text is filed under a hash of the three tokens before it. The places filed under
the sentence's last three are then compared further and further back.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from lm.arrays import Arrays, Ints
from lm.corpus.blocks import BLOCK
from lm.corpus.corpus import BREAK_FORM, NEWLINE_FORM
from lm.corpus.stored_text import StoredText
from lm.text.vocabulary import END

SHORTEST_MATCH = 3  # tokens, of which the start of the sentence may be one
_PLACES_A_BUCKET = 4
_MULTIPLIERS = 0x9E3779B1, 0x85EBCA6B, 0xC2B2AE35
_FEW = 4  # this many places are compared sooner one by one than as an array


@dataclass(frozen=True)
class MatchIndex:
    text: StoredText
    places: Ints  # positions in the corpus's stream, by bucket
    starts: Ints  # [bucket + 1]: its first row in `places`

    @classmethod
    def build(cls, text: StoredText) -> Self:
        stream, size = text.corpus.stream, 0
        buckets, keys = len(stream) // _PLACES_A_BUCKET + 1, np.empty(len(stream), np.uint64)
        carried = np.full(SHORTEST_MATCH, END)
        for start in range(0, len(stream), BLOCK):
            forms = stream.unpack(start, start + BLOCK)
            at = np.flatnonzero(forms != NEWLINE_FORM)
            tokens = np.append(carried, text.token_of_form.take(forms[at]))
            first, second, third, carried = tokens[:-3], tokens[1:-2], tokens[2:-1], tokens[-3:]
            is_filed = (second != END) & (third != END)
            bucket = _bucket(first, second, third, buckets)[is_filed]
            keys[size : size + len(bucket)] = bucket << 32 | at[is_filed] + start
            size += len(bucket)
        keys = keys[:size]
        keys.sort()
        starts = keys.searchsorted(np.arange(buckets + 1, dtype=np.uint64) << np.uint64(32))
        return cls(text, keys.astype(np.uint32), starts.astype(np.uint32))

    def arrays(self) -> Arrays:
        return {"places": self.places, "starts": self.starts}

    def longest(self, sentence: Sequence[int], without: Collection[int]) -> tuple[int, list[int]]:
        """How many of the last tokens match, and the places that follow such a match.

        `sentence` begins with END, and the documents in `without` are passed over.
        """
        first, second, third = sentence[-SHORTEST_MATCH:]
        bucket = _bucket(first, second, third, len(self.starts) - 1)
        places = self.places[self.starts.item(bucket) : self.starts.item(bucket + 1)]
        places = places.astype(np.int64)
        if without:
            places = places[~np.isin(self.document_of(places), list(without))]
        length, back = 0, places
        while len(places) > _FEW and length < len(sentence):
            back, tokens = self._step_back(back)
            is_same = tokens == sentence[-1 - length]
            if not is_same.any():
                return length, places.tolist()
            length, places, back = length + 1, places[is_same], back[is_same]
        if length == len(sentence):
            return length, places.tolist()
        lengths = {place: self._length_at(place, sentence) for place in places.tolist()}
        length = max(lengths.values(), default=0)
        return length, [place for place in lengths if lengths[place] == length]

    def _step_back(self, places: Ints) -> tuple[Ints, Ints]:
        """The position of the token before each, and that token."""
        stream, places = self.text.corpus.stream, places - 1
        # Before the first position comes the last, which is a BREAK like any sentence's start.
        while (is_line_end := stream.small.take(places, mode="wrap") == NEWLINE_FORM).any():
            places = places - is_line_end
        return places, self.text.token_of_form.take(stream[places % len(stream)])

    def _length_at(self, place: int, sentence: Sequence[int]) -> int:
        stream, token_of_form = self.text.corpus.stream, self.text.token_of_form
        for length, token in enumerate(reversed(sentence)):
            form = NEWLINE_FORM
            while form == NEWLINE_FORM:
                place -= 1
                form = stream.item(place) if place >= 0 else BREAK_FORM
            if token_of_form.item(form) != token:
                return length
        return len(sentence)

    def tokens_at(self, places: list[int]) -> Ints:
        return self.text.token_of_form.take(self.text.corpus.stream[np.array(places)])

    def forms_from(self, place: int) -> Iterator[str]:
        corpus = self.text.corpus
        forms = map(corpus.stream.item, range(place, len(corpus.stream)))
        return (corpus.forms[form] for form in forms if form != NEWLINE_FORM)

    def document_of(self, places: Ints) -> Ints:
        return self.text.corpus.starts.searchsorted(places, "right") - 1


def _bucket(first: Any, second: Any, third: Any, buckets: int) -> Any:
    """Of three ids, or of three arrays of them."""
    a, b, c = _MULTIPLIERS
    return (first * a + second * b + third * c >> 4) % buckets
