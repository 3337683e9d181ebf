"""The tokens of a model, numbered so that the words with a typed prefix are one range."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from lm.arrays import Ints, Mask, Storable, Strings, run_starts
from lm.text.matching import match_key
from lm.text.token_index import ABSENT, Spans, TokenIndex, distinct
from lm.text.tokenizer import Tokenizer

UNKNOWN, START, END = 0, 1, 2
SPECIAL_TOKENS = ("<unk>", "<s>", "</s>")
KEY_BYTES = 20
_KEY = f"S{KEY_BYTES}"


@dataclass(frozen=True)
class Vocabulary(Storable):
    """The special tokens, then all others in order of `match_key`."""

    tokens: Strings
    keys: Ints  # [id]: the first KEY_BYTES of the token's match key; ascending
    is_word: Mask  # [id]: False for punctuation, numbers and placeholders

    @classmethod
    def number(
        cls, tokens: Strings, tokenizer: Tokenizer, known: "Vocabulary | None" = None
    ) -> tuple[Self, Ints]:
        """The vocabulary of `tokens`, which may repeat, and the id of each.

        A `known` vocabulary of the same tokenizer saves working out the tokens that it has.
        """
        if known is None:
            size = len(SPECIAL_TOKENS)
            known = cls(Strings.pack(SPECIAL_TOKENS), np.zeros(size, _KEY), np.zeros(size, bool))
        index = known.find(tokens)
        missing = np.flatnonzero(index == ABSENT)
        new, new_index = distinct(tokens.take(missing))
        index[missing] = len(known) + new_index
        joined, text = Strings.join([known.tokens, new]), new.text()
        keys = np.append(known.keys, _keys(text))
        is_word = np.append(known.is_word, tokenizer.are_words(text.split("\n")[:-1]))

        is_used = np.arange(len(joined)) < len(SPECIAL_TOKENS)
        is_used[index] = True
        order = np.flatnonzero(is_used)
        if len(new):
            order = _sorted(order, keys, joined)
        ids = np.empty(len(joined), dtype=np.int32)
        ids[order] = np.arange(len(order))
        return cls(joined.take(order), keys.take(order), is_word.take(order)), ids.take(index)

    def __len__(self) -> int:
        return len(self.keys)

    def __getitem__(self, token_id: int) -> str:
        return self.tokens[token_id]

    def id(self, token: str) -> int:
        """The id of one token, or UNKNOWN."""
        if token in SPECIAL_TOKENS:
            return SPECIAL_TOKENS.index(token)
        key = np.array(match_key(token).encode(errors="replace")[:KEY_BYTES], dtype=_KEY)
        for token_id in range(self.keys.searchsorted(key), self.keys.searchsorted(key, "right")):
            if self.tokens[token_id] == token:
                return token_id
        return UNKNOWN

    def ids(self, tokens: Sequence[str]) -> Ints:
        """`id` for many tokens."""
        if len(tokens) * 100 < len(self):
            return np.fromiter(map(self.id, tokens), np.int32, len(tokens))
        return np.maximum(self.find(Strings.pack(tokens)), UNKNOWN)

    def find(self, tokens: Strings) -> Ints:
        """The id of each, or ABSENT."""
        return self.index.find(Spans.of(tokens))

    @cached_property
    def index(self) -> TokenIndex:
        return TokenIndex(self.tokens)

    def prefix_range(self, prefix: str) -> tuple[int, int]:
        """The first id and the end of the ids whose match keys begin with `prefix`.

        Only KEY_BYTES are compared, so the range of a longer prefix may hold other words too.
        """
        lowest = prefix.encode(errors="replace")
        highest = (lowest + b"\xff")[:KEY_BYTES]
        start = self.keys.searchsorted(np.array(lowest[:KEY_BYTES], dtype=_KEY))
        return int(start), int(self.keys.searchsorted(np.array(highest, dtype=_KEY), "right"))


def _keys(lines: str) -> Ints:
    # One call on the joined text is many times faster than a call a token.
    keys = Spans.of(Strings.of_lines(match_key(lines)))
    words = np.stack([keys.word(slice(None), offset) for offset in (0, 8, 16)], axis=1)
    return words.view("S24")[:, 0].astype(_KEY)


def _sorted(rows: Ints, keys: Ints, tokens: Strings) -> Ints:
    """`rows` by key, and then by token, so that ids don't depend on the text's order."""
    numbers = keys.take(rows).astype("S24").view(">u8").astype(np.uint64).reshape(-1, 3)
    order = numbers[:, 0].argsort()
    tied = _tied(numbers[order, 0])
    order[tied] = order[tied][np.lexsort((order[tied], *numbers[order[tied]].T[::-1]))]
    rows = rows.take(order)
    tied = _tied(keys.take(rows))[len(SPECIAL_TOKENS) :]
    ties = rows[tied]
    groups = zip(keys[ties].tolist(), tokens.take(ties).unpack(), ties.tolist(), strict=True)
    rows[tied] = [row for _, _, row in sorted(groups)]
    return rows


def _tied(values: Ints) -> Ints:
    """The indices of the sorted values that equal a neighbour."""
    is_tie = ~run_starts(values)
    return np.flatnonzero(is_tie | np.append(is_tie[1:], False))
