"""What every way of drawing starts from: the banned tokens, a wanted one, and the seed."""

from collections.abc import Collection

import numpy as np

from lm.arrays import Mask
from lm.counts.ngrams import Ngrams
from lm.errors import PredictorError
from lm.generate.request import Request
from lm.redaction import PLACEHOLDERS
from lm.text.forgotten import forgotten_ids
from lm.text.lines import BREAK
from lm.text.vocabulary import END, START, UNKNOWN, Vocabulary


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


def wanted_token(ngrams: Ngrams, vocabulary: Vocabulary, request: Request, banned: Mask) -> int:
    """The one that a sentence must yet hold; UNKNOWN if there is none."""
    tokenizer = ngrams.tokenizer
    tokens = [tokenizer.fold(form) for form in tokenizer.forms(request.word) if form != BREAK]
    if request.word and len(tokens) != 1:
        raise PredictorError(f"Ask for one word; {request.word!r} is {len(tokens)} tokens.")
    if not tokens or tokens[0] in map(tokenizer.fold, tokenizer.forms(request.prompt)):
        return UNKNOWN
    if banned[wanted := vocabulary.id(tokens[0])]:
        raise PredictorError(f"The model does not have the word {request.word!r}.")
    return wanted
