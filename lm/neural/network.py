"""A converted network: text in, the distribution of its next token out."""

import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from tokenizers import Tokenizer

from lm.arrays import Ints
from lm.errors import PredictorError
from lm.neural.transformer import Distribution, Transformer

# The network reads the last _WINDOW to _WINDOW + _STEP characters. Moving the start means reading
# them all again, so it moves in steps. These divide the mixture's step, at which callers cut texts.
_WINDOW, _STEP, _SHORT_STEPS = 1500, 2000, (1000, 250, 50, 10)
_HARD_WRAP = re.compile(r"(?m)^(.{49,99}\S) ?\n(?![\n\t*#>-]| {2})")
_SPACES = re.compile(r"(?<=\S) {2,}")


def _open_tokenizer(path: Path) -> tuple[Any, dict[str, bool]]:
    """With the options under which a special token's name in the user's text is only text."""
    # A model's training may have left these set.
    settings = json.loads(path.read_bytes()) | {"padding": None, "truncation": None}
    tokenizer: Any = Tokenizer.from_str(json.dumps(settings))
    options = {"add_special_tokens": False}
    if hasattr(tokenizer, "compile"):
        return tokenizer.compile(), options | {"encode_special_tokens": True}
    tokenizer.encode_special_tokens = True  # before version 1, which transformers does not allow
    return tokenizer, options


class Network:
    """One serves every document and model of a process. Use it from one thread at a time."""

    def __init__(self, graph: Path, tokenizer: Path) -> None:
        part = "graph"
        try:
            self.transformer = Transformer(graph)
            part = "tokenizer.json"
            self._tokenizer, self._as_text = _open_tokenizer(tokenizer)
        except Exception as error:  # neither library has a base class of its own
            raise PredictorError(f"The network's {part} can't be loaded: {error}") from error
        if max(self._tokenizer.get_vocab().values(), default=0) >= self.transformer.tokens:
            raise PredictorError("The model's tokenizer has tokens that its weights lack.")

    def encode(self, text: str) -> list[int]:
        return [self.transformer.first_token, *self._tokenizer.encode(text, **self._as_text).ids]

    def spell(self, token: int) -> str:
        return str(self._tokenizer.decode([token]))

    def first_tokens(self, words: Sequence[str]) -> Ints:
        """For an empty word it is the number of tokens, which no token has."""
        encodings = self._tokenizer.encode_batch(list(words), **self._as_text)
        first = [next(iter(encoding.ids), self.transformer.tokens) for encoding in encodings]
        return np.array(first, np.int32)

    def window(self, text: str) -> str:
        """The end of `text` that the network reads, with hard-wrapped lines joined."""
        start = max(0, (len(text) - _WINDOW) // _STEP * _STEP)
        while True:
            window = text[start:].replace("\r\n", "\n").encode(errors="replace").decode()
            window = _SPACES.sub(" ", _HARD_WRAP.sub(r"\1 ", window))
            if len(self.encode(window)) <= self.transformer.capacity:
                return window
            # Some scripts take a token for each letter, or more.
            start += next((step for step in _SHORT_STEPS if step < 0.7 * (len(text) - start)), 1)

    def predict(self, texts: Sequence[str]) -> list[Distribution | None]:
        """The distribution after each text, in one pass. Each must begin the last one.

        It is None where a text ends within one of the last text's tokens.
        """
        encoded = list(map(self.encode, texts))
        ids = encoded[-1][: self.transformer.capacity]
        lengths = [len(one) if one == ids[: len(one)] else 0 for one in encoded[:-1]] + [len(ids)]
        found = iter(self.transformer.predict(ids, [n for n in lengths if n]))
        return [next(found) if length else None for length in lengths]
