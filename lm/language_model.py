"""`LanguageModel`: the n-gram model for scripts. docs/python.md fixes its interface."""

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple, Self, TypeAlias

import numpy as np

from lm.counts.conventions import Conventions
from lm.counts.ngrams import Ngrams
from lm.counts.orders import DEFAULT_ORDER
from lm.counts.tables import is_scored
from lm.errors import ArgumentError, DamagedFileError, PredictorError
from lm.model.encoding import LineEncoder
from lm.model.ngram_model import Model
from lm.model.perplexity import perplexity_of, require_probabilities, score_sentences
from lm.smoothing.method import Parameters
from lm.storage.array_file import json_array, json_value, load_arrays, save_arrays
from lm.text.lines import BREAK
from lm.text.tokenizer import looks_tokenized
from lm.text.vocabulary import SPECIAL_TOKENS, START, UNKNOWN

Text: TypeAlias = str | Sequence[str]  # a sentence as written, or its tokens
_BATCH = 50_000  # sentences
_INSPECTED = 1000  # sentences, to tell whether they are tokenized


class SentenceScore(NamedTuple):
    log10: float
    tokens: int  # with the sentence's end
    unknown: int


class LanguageModel:
    """Use it from one thread at a time."""

    def __init__(self, ngrams: Ngrams, model: Model) -> None:
        """Internal: use `train` or `load`."""
        self._ngrams, self._model = ngrams, model
        self._encoder = LineEncoder(ngrams)

    @classmethod
    def train(
        cls,
        sentences: Iterable[Text],
        order: int = DEFAULT_ORDER,
        smoothing: str | None = None,
        *,
        tokenized: bool | None = None,
        add_k: float | None = None,
        discount: float | None = None,
        weights: Sequence[float] | None = None,
        vocabulary_size: int | None = None,
        min_count: int = 1,
        max_vocabulary: int = 0,
        closed_vocabulary: bool = False,
        sentence_marks: bool = True,
    ) -> Self:
        """Tokens are counted as they are. Strings are read as prose, unless they are tokenized."""
        given = None if weights is None else tuple(weights)
        parameters = Parameters(add_k, discount, given, vocabulary_size)
        conventions = Conventions(closed_vocabulary, sentence_marks, min_count, max_vocabulary)
        rest = _iterator(sentences)
        first = list(islice(rest, _INSPECTED))
        if tokenized is None:
            is_listed = not all(isinstance(sentence, str) for sentence in first)
            tokenized = is_listed or looks_tokenized("\n".join(map(_line, first)))
        texts = (
            "\n\n".join(" ".join(line.splitlines()) if "\n" in line else line for line in batch)
            for batch in _batches(chain(first, rest))
        )
        ngrams = Ngrams.train(texts, order, tokenized, conventions)
        return cls(ngrams, Model(ngrams.table, smoothing, None, parameters))

    @property
    def order(self) -> int:
        return self._model.order

    @property
    def smoothing(self) -> str:
        return self._model.method.name

    @property
    def tokenized(self) -> bool:
        return self._ngrams.tokenizer.tokenized

    @property
    def vocabulary(self) -> list[str]:
        """The tokens that can be predicted."""
        tokens, left_out = (
            self._ngrams.vocabulary.tokens.unpack(),
            self._model.method.never_predicted,
        )
        return [token for number, token in enumerate(tokens) if number not in left_out]

    def probability(self, word: str, context: Text = ()) -> float:
        """P(word | context). A context that begins a sentence starts with `<s>`."""
        if len(tokens := self._tokens(word)) != 1:
            raise ArgumentError(f"word must be one token, and {word!r} is {len(tokens)}.")
        before = self._tokens(context)
        *history, last = self._ngrams.ids(
            [*before[max(0, len(before) - self.order + 1) :], *tokens]
        )
        while START in history[1:]:
            del history[0]
        return self._model.path([*map(int, history)]).probability(int(last))

    def score(self, sentence: Text) -> float:
        """log10 of the sentence's probability, with its end."""
        return self.score_batch([_line(sentence)])[0][0]

    def score_many(self, sentences: Iterable[Text]) -> Iterator[SentenceScore]:
        """One result for each sentence. They are read in batches, so memory stays constant."""
        batches = map(self.score_batch, _batches(_iterator(sentences)))
        return chain.from_iterable(map(SentenceScore, *columns) for columns in batches)

    def score_batch(self, lines: list[str]) -> tuple[list[float], list[int], list[int]]:
        """Internal: the fields of `SentenceScore`, as columns."""
        tokens, starts = self._encoder.encode(lines)
        scored = is_scored(tokens, self._model.table.conventions)
        logarithms = np.zeros(len(tokens))
        with np.errstate(divide="ignore"):
            np.log10(score_sentences(self._model, tokens)[0], out=logarithms, where=scored)
        counts = (np.add.reduceat(mask, starts, dtype=int) for mask in (scored, tokens == UNKNOWN))
        return np.add.reduceat(logarithms, starts).tolist(), *(count.tolist() for count in counts)

    def perplexity(self, sentences: Iterable[Text]) -> float:
        """Over all their tokens and ends. Blank sentences are left out, as in training."""
        require_probabilities(self._model)
        log10 = tokens = 0.0
        for batch in _batches(_iterator(sentences)):
            if lines := [line for line in batch if line.strip()]:
                logarithms, counts, _ = self.score_batch(lines)
                log10, tokens = log10 + sum(logarithms), tokens + sum(counts)
        if not tokens:
            raise PredictorError("The text has no words.")
        return perplexity_of(-log10 / tokens / np.log10(2))

    def save(self, path: str | os.PathLike[str]) -> None:
        """One file, which is replaced whole or not at all."""
        method = {"smoothing": self.smoothing, "parameters": asdict(self._model.method.given)}
        save_arrays(Path(path), {**self._ngrams.arrays(), "method": json_array(method)})

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Self:
        """A file that `save` wrote. It is mapped into memory, so this is quick at any size."""
        arrays = load_arrays(Path(path))
        if "method" not in arrays:
            raise DamagedFileError(f"{Path(path).name} was not written by LanguageModel.save")
        ngrams, method = Ngrams.from_arrays(arrays), json_value(arrays["method"])
        given = method["parameters"]
        parameters = Parameters(**given | {"weights": given["weights"] and tuple(given["weights"])})
        return cls(ngrams, Model(ngrams.table, method["smoothing"], None, parameters))

    def __repr__(self) -> str:
        size = self._model.method.vocabulary_size
        return f"<LanguageModel: order {self.order}, {self.smoothing}, {size:,} tokens>"

    def _tokens(self, text: Text) -> list[str]:
        """As the model counts them. Unlike in a sentence, `<s>` and `</s>` stay."""
        tokenizer, tokens = self._ngrams.tokenizer, []
        for chunk in filter(None, _line(text).replace("\t", " ").split(" ")):
            if chunk in SPECIAL_TOKENS or tokenizer.tokenized:
                tokens.append(chunk)
            else:
                forms = tokenizer.forms(chunk)
                tokens += [tokenizer.fold(form) for form in forms if form != BREAK]
        return tokens


def _iterator(sentences: Iterable[Text]) -> Iterator[Text]:
    if isinstance(sentences, str | bytes | os.PathLike):
        kind = type(sentences).__name__
        raise TypeError(f"sentences must be a list, an open file or the like, not one {kind}.")
    return iter(sentences)


def _batches(sentences: Iterator[Text]) -> Iterator[list[str]]:
    while batch := list(map(_line, islice(sentences, _BATCH))):
        yield batch


def _line(sentence: Text) -> str:
    if isinstance(sentence, str):
        return sentence.rstrip("\r\n")
    try:
        line = " ".join(tokens := list(sentence))
    except TypeError:
        raise TypeError(
            f"A sentence must be a string or a list of strings, not {sentence!r:.60}."
        ) from None
    if tokens and (line.count(" ") >= len(tokens) or "\n" in line or "\t" in line or "\r" in line):
        raise ArgumentError(f"A token may hold no space, tab or line end: {tokens!r:.60}.")
    return line
