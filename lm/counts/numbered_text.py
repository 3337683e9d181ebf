"""A corpus as token ids, ready to be counted."""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from lm.arrays import Ints, bincount, look_up
from lm.corpus.corpus import Corpus, token_stream
from lm.counts.conventions import USUAL, Conventions
from lm.counts.restricting import limited_vocabulary
from lm.errors import PredictorError
from lm.text.tokenizer import Tokenizer
from lm.text.vocabulary import START, Vocabulary
from lm.threads import together


class Unigrams(NamedTuple):
    vocabulary: Vocabulary
    counts: Ints  # [id]
    tokenizer: Tokenizer


@dataclass(frozen=True)
class NumberedText:
    corpus: Corpus
    sentences: Ints | None  # `Corpus.sentences`, for truecasing; None if the text came tokenized
    uses: Ints  # [form]: how often it occurs in those
    tokens: Ints
    token_of_form: Ints
    conventions: Conventions
    unigrams: Unigrams
    all_unigrams: Unigrams  # with the tokens that the conventions turn into <unk>

    @property
    def vocabulary(self) -> Vocabulary:
        return self.unigrams.vocabulary

    @classmethod
    def of(
        cls,
        corpus: Corpus,
        tokenizer: Tokenizer,
        conventions: Conventions = USUAL,
        known: Vocabulary | None = None,
    ) -> Self:
        """`known`, an earlier model's vocabulary, only saves time."""
        if not len(corpus.stream):
            raise PredictorError("There are no words to learn from.")
        (vocabulary, token_of_form), (sentences, uses) = together(
            lambda: Vocabulary.number(corpus.tokens(tokenizer), tokenizer, known),
            lambda _: _sentences(corpus),
        )
        tokens = token_stream(sentences, token_of_form, in_place=tokenizer.tokenized)
        every = unigrams = _unigrams(vocabulary, token_of_form, uses, tokenizer)
        if conventions.limits_vocabulary:
            vocabulary, new_ids = limited_vocabulary(
                vocabulary, every.counts, conventions, tokenizer
            )
            token_of_form = new_ids[token_of_form]
            look_up(new_ids.astype(tokens.dtype), tokens, out=tokens)
            unigrams = _unigrams(vocabulary, token_of_form, uses, tokenizer)
        forms = None if tokenizer.tokenized else sentences
        return cls(corpus, forms, uses, tokens, token_of_form, conventions, unigrams, every)


def _sentences(corpus: Corpus) -> tuple[Ints, Ints]:
    sentences = corpus.sentences()
    return sentences, bincount(sentences, len(corpus.forms))


def _unigrams(
    vocabulary: Vocabulary, token_of_form: Ints, uses: Ints, tokenizer: Tokenizer
) -> Unigrams:
    counts = np.bincount(token_of_form, uses, len(vocabulary)).astype(np.int64)
    counts[START] = 0
    return Unigrams(vocabulary, counts, tokenizer)
