"""What every way of drawing starts from: the prompt's tokens, the banned ones and the seed."""

from collections.abc import Collection

import numpy as np

from lm.arrays import Mask
from lm.generate.request import Request
from lm.model.sentence import split_sentences
from lm.redaction import PLACEHOLDERS
from lm.text.forgotten import forgotten_ids
from lm.text.tokenizer import Tokenizer
from lm.text.vocabulary import END, START, UNKNOWN, Vocabulary


def opening_tokens(tokenizer: Tokenizer, prompt: str) -> list[str]:
    """<s>, and the tokens of the prompt's last sentence if that is unfinished."""
    # The stand-in shows whether it is finished.
    forms = split_sentences(tokenizer.forms(f"{prompt.rstrip()} X"))[-1][:-1]
    return ["<s>", *map(tokenizer.fold, forms)]


def banned_tokens(vocabulary: Vocabulary, forgotten: Collection[str], request: Request) -> Mask:
    """Exact sampling leaves out the forgotten words alone."""
    banned = np.zeros(len(vocabulary), dtype=bool)
    banned[forgotten_ids(vocabulary, forgotten)] = True
    banned[list(map(vocabulary.id, PLACEHOLDERS))] = request.mode != "exact"
    banned[[UNKNOWN, START, END]] = request.mode != "exact", True, False
    return banned


def seeded(request: Request) -> "np.random.Generator":
    # A negative seed is as good as any other.
    return np.random.default_rng(None if request.seed is None else request.seed % 2**64)
