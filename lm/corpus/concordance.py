"""Finds where an n-gram occurs in the training text."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from lm.arrays import Ints
from lm.corpus.corpus import BREAK_FORM, NEWLINE_FORM, Corpus
from lm.text.chunks import STOPS
from lm.text.spacing import plain
from lm.text.tokenizer import Tokenizer
from lm.text.vocabulary import END, START

_BLOCK = 1 << 16
_OVERLAP = 32  # blocks overlap, so that an n-gram (with line ends inside it) can span two
_NEIGHBOURS = 7  # forms quoted on each side of a match


@dataclass(frozen=True)
class Occurrence:
    document: int
    line: int
    before: str
    match: str
    after: str


def occurrences(
    corpus: Corpus, token_of_form: Ints, ngram: Sequence[int], tokenizer: Tokenizer
) -> Iterator[Occurrence]:
    """The occurrences in text order. The search is lazy, so taking the first few is quick."""
    for start, end in spans(corpus, token_of_form, ngram):
        yield _occurrence(corpus, start, end, tokenizer)


def spans(corpus: Corpus, token_of_form: Ints, ngram: Sequence[int]) -> Iterator[tuple[int, int]]:
    """Where each occurrence starts and ends in the corpus's stream."""
    # The stream has no <s>: the start of a sentence is matched by the end of the one before.
    wanted = [END if token == START else token for token in ngram]
    for start in range(0, len(corpus.stream), _BLOCK):
        first = max(0, start - _OVERLAP)
        block = corpus.stream[first : start + _BLOCK]
        kept = np.flatnonzero(block != NEWLINE_FORM)
        positions = np.append(-1, kept + first)
        tokens = np.append(-1 if start else END, token_of_form[block[kept]])
        ends = np.flatnonzero((tokens == wanted[-1]) & (positions >= start))
        ends = ends[ends >= len(wanted) - 1]
        for back, token in enumerate(wanted[-2::-1], start=1):
            ends = ends[tokens[ends - back] == token]
        for end in ends.tolist():
            opening = end - len(wanted) + 1 + (ngram[0] == START)
            yield int(positions[opening]), int(positions[end]) + 1


def _occurrence(corpus: Corpus, start: int, end: int, tokenizer: Tokenizer) -> Occurrence:
    document = int(corpus.starts.searchsorted(start, "right")) - 1
    preceding = corpus.stream.small[corpus.starts[document] : start]

    def written(forms: list[int]) -> str:
        texts = [corpus.forms[form] for form in forms if form > NEWLINE_FORM]
        if not tokenizer.tokenized:
            return "".join(map(plain, texts))
        return "".join(tokenizer.gap + tokenizer.written(text) for text in texts)

    def within_sentence(forms: list[int]) -> tuple[list[int], str]:
        return (forms[: forms.index(BREAK_FORM)], "") if BREAK_FORM in forms else (forms, "…")

    earlier = corpus.stream[max(0, start - _NEIGHBOURS) : start].tolist()[::-1]
    before, opening = within_sentence(earlier + [BREAK_FORM] * (start < _NEIGHBOURS))
    after, closing = within_sentence(corpus.stream[end - 1 : end + _NEIGHBOURS].tolist())
    if after and corpus.forms[after[-1]] in STOPS:
        closing = ""
    match = written(corpus.stream[start:end].tolist())
    lead = written(before[::-1]) + match[: len(match) - len(match.lstrip())]
    line = int(np.count_nonzero(preceding == NEWLINE_FORM)) + 1
    rest = written(after[1:]) + closing
    return Occurrence(document, line, opening + lead.lstrip(), match.lstrip(), rest)
