"""Writes text as the tokens that are counted, a sentence a line, for other tools to read."""

from collections.abc import Iterator

import numpy as np

from lm.corpus.builder import corpus_of
from lm.corpus.corpus import BREAK_FORM, NEWLINE_FORM
from lm.errors import PredictorError
from lm.text.tokenizer import Tokenizer

_BLOCK = 1 << 16  # tokens


def token_lines(text: str, tokenizer: Tokenizer) -> Iterator[str]:
    """The tokenized text in pieces of whole lines, without <s> and </s>."""
    corpus = corpus_of([text], tokenizer)
    if not len(corpus.stream):
        raise PredictorError("The text has no words.")
    written = [f"{token} " for token in corpus.tokens(tokenizer).unpack()]
    written[NEWLINE_FORM], written[BREAK_FORM] = "", "\n"
    sentences = corpus.sentences()
    starts = np.flatnonzero(sentences == NEWLINE_FORM)
    for block in np.split(sentences, starts[1:][np.diff(starts // _BLOCK) > 0]):
        yield "".join(map(written.__getitem__, block.tolist())).replace(" \n", "\n")
