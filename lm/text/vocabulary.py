"""The tokens of a model, numbered so that the words with a typed prefix are one range."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from lm.arrays import Arrays, Ints, Mask, Strings, from_group, run_starts, to_group
from lm.text.interning import Numbering
from lm.text.tokenizer import Tokenizer

UNKNOWN, START, END = 0, 1, 2
SPECIAL_TOKENS = ("<unk>", "<s>", "</s>")
KEY_BYTES = 20
_KEY = f"S{KEY_BYTES}"
_IGNORED_MARKS = re.compile("['’ʼ\u0300-\u036f]")


def match_key(text: str) -> str:
    """`text` without the case, accents and apostrophes that a typist may leave out."""
    if text.isascii():
        return text.lower().replace("'", "")
    # Unicode spells й as и with an accent, but nobody types one for the other.
    decomposed = unicodedata.normalize("NFD", text.casefold()).replace("и\u0306", "й")
    return _IGNORED_MARKS.sub("", decomposed)


def _encoded_key(text: str) -> bytes:
    return match_key(text).encode(errors="replace")[:KEY_BYTES]


@dataclass(frozen=True)
class Vocabulary:
    """The special tokens, then all others in order of `match_key`."""

    tokens: Strings
    keys: Ints  # [id]: the first KEY_BYTES of the token's match key; ascending
    is_word: Mask  # [id]: False for punctuation, numbers and placeholders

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
        return cls(Strings(**from_group("tokens", arrays)), arrays["keys"], arrays["is_word"])

    def arrays(self) -> Arrays:
        return {
            **to_group("tokens", self.tokens.arrays()),
            "keys": self.keys,
            "is_word": self.is_word,
        }

    def __len__(self) -> int:
        return len(self.keys)

    def __getitem__(self, token_id: int) -> str:
        return self.tokens[token_id]

    def id(self, token: str) -> int:
        """The id of one token, or UNKNOWN."""
        if token in SPECIAL_TOKENS:
            return SPECIAL_TOKENS.index(token)
        key = np.array(_encoded_key(token), dtype=_KEY)
        for token_id in range(self.keys.searchsorted(key), self.keys.searchsorted(key, "right")):
            if self.tokens[token_id] == token:
                return token_id
        return UNKNOWN

    def ids(self, tokens: Sequence[str]) -> Ints:
        """`id` for many tokens."""
        if len(tokens) * 20 < len(self):
            return np.fromiter(map(self.id, tokens), np.int32, len(tokens))
        index = dict(zip(self.tokens.unpack(), range(len(self)), strict=True))
        return np.array([index.get(token, UNKNOWN) for token in tokens], dtype=np.int32)

    def prefix_ranges(self, prefixes: Sequence[str]) -> tuple[Ints, Ints]:
        """For each match key, the first id and the end of the ids whose keys begin with it.

        Only KEY_BYTES are compared, so the range of a longer prefix may hold other words too.
        """
        encoded = [prefix.encode(errors="replace") for prefix in prefixes]
        lowest = np.array(encoded, dtype=_KEY)
        highest = np.array([prefix + b"\xff" for prefix in encoded], dtype=_KEY)
        return self.keys.searchsorted(lowest), self.keys.searchsorted(highest, "right")
