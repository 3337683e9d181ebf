"""The result of training or importing: the vocabulary, the n-gram table and the casing."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Self

import numpy as np

from lm.arrays import Arrays, Ints, flatten, from_group, restore, to_group
from lm.corpus.builder import corpus_of
from lm.counts.casing import Casing
from lm.counts.conventions import DEFAULT_ORDER, USUAL, Conventions, check_order
from lm.counts.counting import count_ngrams
from lm.counts.numbered_text import NumberedText, Unigrams
from lm.counts.restricting import under_conventions
from lm.counts.tables import BackoffTable, Counts
from lm.errors import ArgumentError, PredictorError
from lm.progress import Progress, silent
from lm.text.tokenizer import CHARACTERS, SPACES, ProseTokenizer, Tokenizer, tokenizer_for
from lm.text.vocabulary import END, START, UNKNOWN, Vocabulary
from lm.threads import together

_NAMED_WORDS = 5


@dataclass(frozen=True)
class Ngrams:
    """A vocabulary with its n-grams, before any smoothing."""

    vocabulary: Vocabulary
    table: Counts | BackoffTable
    casing: Casing | None  # None if the text came tokenized
    tokenizer: Tokenizer = SPACES  # the one that reads text as this model counted it

    @property
    def counts(self) -> Counts:
        if not isinstance(self.table, Counts):
            raise PredictorError("An imported model holds probabilities, and this needs counts.")
        return self.table

    def unigrams(self) -> Unigrams:
        return Unigrams(self.vocabulary, self.counts.raw[1][:], self.tokenizer)

    @classmethod
    def train(
        cls,
        texts: Iterable[str],
        order: int = DEFAULT_ORDER,
        tokenized: bool = False,
        conventions: Conventions = USUAL,
        characters: bool = False,
    ) -> "Ngrams":
        tokenizer = tokenizer_for(tokenized, characters)
        corpus = corpus_of(texts, tokenizer).packed()
        return count_text(NumberedText.of(corpus, tokenizer, conventions), order)

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Self:
        counts, casing = from_group("counts", arrays), from_group("casing", arrays)
        table = Counts.from_arrays(counts) if counts else restore(BackoffTable, "backoff", arrays)
        tokenizer = tokenizer_for(True, "characters" in arrays)
        if prose := from_group("tokenizer", arrays):
            tokenizer = ProseTokenizer.from_arrays(prose)
        vocabulary = restore(Vocabulary, "vocabulary", arrays)
        return cls(vocabulary, table, Casing.from_arrays(casing) if casing else None, tokenizer)

    def arrays(self) -> Arrays:
        table = "counts" if isinstance(self.table, Counts) else "backoff"
        arrays = flatten({"vocabulary": self.vocabulary, table: self.table, "casing": self.casing})
        if isinstance(self.tokenizer, ProseTokenizer):
            arrays |= to_group("tokenizer", self.tokenizer.arrays())
        if self.tokenizer is CHARACTERS:
            arrays["characters"] = np.ones(1, bool)
        return arrays

    def ids(self, tokens: Sequence[str]) -> Ints:
        """The ids of tokens that are to be scored. A closed vocabulary refuses those it lacks."""
        ids = self.vocabulary.ids(tokens)
        if self.table.conventions.closed_vocabulary and UNKNOWN in ids:
            unknown = list(dict.fromkeys(tokens[at] for at in (ids == UNKNOWN).nonzero()[0]))
            named, more = ", ".join(map(repr, unknown[:_NAMED_WORDS])), len(unknown) - _NAMED_WORDS
            problem = f"The model's vocabulary is closed, and lacks {named}"
            problem += f" and {more:,} more." if more > 0 else "."
            raise ArgumentError(
                f"{problem} To score unknown words, train without closed_vocabulary.",
                f"{problem} To score unknown words, train with --open-vocabulary.",
            )
        return ids

    def count(self, ngram: Sequence[int]) -> int:
        """How often the text has these tokens in a row."""
        counts = self.counts
        if not 1 <= len(ngram) <= (top := counts.trie.order):
            raise ArgumentError(f"This model counts 1 to {top} tokens, not {len(ngram)}.")
        if list(ngram) == [START] and top > 1:  # it is never predicted, so has no count of its own
            return int(counts.raw[2][counts.trie.extending(1, START)].sum())
        row = counts.trie.find([END] if list(ngram) == [START] else ngram)
        return counts.raw[len(ngram)].item(row) if row >= 0 else 0

    def spell(self, word: int, previous: int) -> str:
        """A token as it is written mid-sentence."""
        token = self.vocabulary[word]
        return self.casing.spell(token, word, previous) if self.casing else token


def count_text(text: NumberedText, order: int, progress: Progress = silent) -> Ngrams:
    check_order(order, text.unigrams.tokenizer is CHARACTERS)
    progress("Counting", 0)
    vocabulary, casing = text.vocabulary, None
    count = partial(count_ngrams, text.tokens, len(vocabulary), order, progress)
    if text.sentences is None:
        counts = count()
    else:
        counts, learned = together(count, lambda _: Casing.learn(text))
        usual, bigrams = learned
        casing = usual.with_exceptions(bigrams, counts)
    counts = under_conventions(counts, text.conventions)
    return Ngrams(vocabulary, counts, casing, text.unigrams.tokenizer)
