"""What every way of drawing starts from: the banned tokens and the seed."""

from collections.abc import Collection

import numpy as np

from lm.arrays import Mask
from lm.generate.request import Request
from lm.redaction import PLACEHOLDERS
from lm.text.forgotten import forgotten_ids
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
