"""The tokens of a model, numbered so that the words with a typed prefix are one range."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from lm.arrays import Arrays, Ints, Mask, Strings, from_group, run_starts, to_group
from lm.text.interning import Numbering
from lm.text.matching import format_1_match_key, match_key
from lm.text.token_index import Spans, TokenIndex
from lm.text.tokenizer import Tokenizer

UNKNOWN, START, END = 0, 1, 2
SPECIAL_TOKENS = ("<unk>", "<s>", "</s>")
KEY_BYTES = 20
_KEY = f"S{KEY_BYTES}"


@dataclass(frozen=True)
class Vocabulary:
    """The special tokens, then all others in order of `match_key`."""

    tokens: Strings
    keys: Ints  # [id]: the first KEY_BYTES of the token's match key; ascending
    is_word: Mask  # [id]: False for punctuation, numbers and placeholders
    is_format_1: bool = False  # then it is sorted by that format's key

    @classmethod
    def number(cls, tokens: Sequence[str], tokenizer: Tokenizer) -> tuple[Self, Ints]:
        """The vocabulary of `tokens`, which may repeat, and the id of each."""
        numbering = Numbering(*SPECIAL_TOKENS)
        first_seen, distinct = numbering.ids(tokens), numbering.since(0)
        # One call on the joined text is many times faster than a call a token.
        keys = np.array(match_key("\n".join(distinct)).encode().split(b"\n"), dtype=_KEY)
        keys[: len(SPECIAL_TOKENS)] = b""
        order = np.lexsort(keys.view(">u4").reshape(len(keys), -1).astype(np.uint32).T[::-1])
        keys = keys[order]
        # Tokens with one key are put in order too, so that ids don't depend on the text's order.
        is_tie = ~run_starts(keys)
        tied = np.flatnonzero(is_tie | np.append(is_tie[1:], False))[len(SPECIAL_TOKENS) :]
        groups = zip(keys[tied].tolist(), order[tied].tolist(), strict=True)
        order[tied] = [at for _, _, at in sorted((key, distinct[at], at) for key, at in groups)]
        is_word = np.fromiter(map(tokenizer.is_word, distinct), bool, len(distinct))[order]
        ids = np.empty(len(order), dtype=np.int32)
        ids[order] = np.arange(len(order))
        ordered = Strings.pack([distinct[at] for at in order.tolist()])
        return cls(ordered, keys, is_word), ids[first_seen]

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Self:
        tokens = Strings(**from_group("tokens", arrays))
        return cls(tokens, arrays["keys"], arrays["is_word"], "key_format" not in arrays)

    def arrays(self) -> Arrays:
        return {
            **to_group("tokens", self.tokens.arrays()),
            "keys": self.keys,
            "is_word": self.is_word,
            **({} if self.is_format_1 else {"key_format": np.array([2], dtype=np.uint8)}),
        }

    def __len__(self) -> int:
        return len(self.keys)

    def __getitem__(self, token_id: int) -> str:
        return self.tokens[token_id]

    def key(self, text: str) -> str:
        """The match key by which this vocabulary is sorted."""
        return format_1_match_key(text) if self.is_format_1 else match_key(text)

    def id(self, token: str) -> int:
        """The id of one token, or UNKNOWN."""
        if token in SPECIAL_TOKENS:
            return SPECIAL_TOKENS.index(token)
        key = np.array(self.key(token).encode(errors="replace")[:KEY_BYTES], dtype=_KEY)
        for token_id in range(self.keys.searchsorted(key), self.keys.searchsorted(key, "right")):
            if self.tokens[token_id] == token:
                return token_id
        return UNKNOWN

    def ids(self, tokens: Sequence[str]) -> Ints:
        """`id` for many tokens."""
        if len(tokens) * 100 < len(self):
            return np.fromiter(map(self.id, tokens), np.int32, len(tokens))
        return np.maximum(self.index.find(Spans.of(Strings.pack(tokens))), UNKNOWN)

    @cached_property
    def index(self) -> TokenIndex:
        return TokenIndex(self.tokens)

    def prefix_ranges(self, prefixes: Sequence[str]) -> tuple[Ints, Ints]:
        """For each match key, the first id and the end of the ids whose keys begin with it.

        Only KEY_BYTES are compared, so the range of a longer prefix may hold other words too.
        """
        encoded = [prefix.encode(errors="replace") for prefix in prefixes]
        lowest = np.array(encoded, dtype=_KEY)
        highest = np.array([prefix + b"\xff" for prefix in encoded], dtype=_KEY)
        return self.keys.searchsorted(lowest), self.keys.searchsorted(highest, "right")
