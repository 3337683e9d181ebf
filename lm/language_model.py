"""`LanguageModel`: the n-gram model for scripts. docs/python.md fixes its interface."""

import math
import os
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import asdict
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, Self, TypeAlias

import numpy as np

from lm.arrays import Arrays, Floats, Ints
from lm.counts.conventions import DEFAULT_ORDER, Conventions
from lm.counts.ngrams import Ngrams
from lm.counts.tables import is_scored, sentence_depths
from lm.errors import ArgumentError, DamagedFileError, PredictorError
from lm.model.encoding import LineEncoder, encode
from lm.model.mixing import Mix
from lm.model.ngram_model import Model
from lm.model.perplexity import Evaluation, evaluate, perplexity_of, require_probabilities
from lm.model.scoring import score_ngrams, score_sentences
from lm.model.sentence import Sentence, likeliest_tokens
from lm.progress import Progress, silent
from lm.smoothing.method import Parameters
from lm.storage.array_file import json_array, json_value, load_arrays, save_arrays
from lm.storage.container import MAGIC
from lm.text.forgotten import holds_forgotten
from lm.text.lines import BREAK
from lm.text.tokenizer import looks_tokenized
from lm.text.vocabulary import SPECIAL_TOKENS, START, UNKNOWN

if TYPE_CHECKING:  # scoring starts in half the time without these
    from lm.corpus.stored_text import StoredText
    from lm.generate.request import Request
    from lm.suggest.suggester import Suggester

Text: TypeAlias = str | Sequence[str]  # a sentence as written, or its tokens
_BATCH = 50_000  # sentences
_INSPECTED = 1000  # sentences, to tell whether they are tokenized


class SentenceScore(NamedTuple):
    log10: float
    tokens: int  # with the sentence's end
    unknown: int


class WordScore(NamedTuple):
    token: str
    log10: float
    order: int  # of the longest n-gram that matched; as in KenLM, 1 for an unknown word
    is_unknown: bool


class CountedNgram(NamedTuple):
    tokens: list[str]
    count: int  # type: ignore[assignment]
    probability: float  # of the last token


class LanguageModel:
    """Use it from one thread at a time."""

    def __init__(
        self,
        ngrams: Ngrams,
        model: Model,
        forgotten: Collection[str] = (),
        text: "StoredText | None" = None,
    ) -> None:
        """Internal, as is `counted`: use `train`, `load` or `mix`."""
        self.counted, self._model, self._forgotten, self._text = ngrams, model, forgotten, text
        self._mix: Mix | None = None
        self._parts = [(ngrams, model)]  # a mix has several, and `_model` is then its first
        self._encoder = LineEncoder(ngrams)

    @classmethod
    def train(
        cls,
        sentences: Iterable[Text],
        order: int = DEFAULT_ORDER,
        smoothing: str | None = None,
        *,
        tokenized: bool | None = None,
        characters: bool = False,
        add_k: float | None = None,
        discount: float | None = None,
        weights: Sequence[float] | None = None,
        vocabulary_size: int | None = None,
        min_count: int = 1,
        max_vocabulary: int = 0,
        vocabulary: Iterable[str] = (),
        closed_vocabulary: bool = False,
        sentence_marks: bool = True,
    ) -> Self:
        """Tokens are counted as they are. Strings are read as prose, unless they are tokenized."""
        given = None if weights is None else tuple(weights)
        parameters = Parameters(add_k, discount, given, vocabulary_size)
        listed = tuple(map(_line, _iterator(vocabulary)))
        counted = Conventions(closed_vocabulary, sentence_marks, min_count, max_vocabulary, listed)
        rest = _iterator(sentences)
        first = list(islice(rest, _INSPECTED))
        if tokenized is None:
            is_listed = not all(isinstance(sentence, str) for sentence in first)
            tokenized = is_listed or looks_tokenized("\n".join(map(_line, first)))
        texts = (
            "\n\n".join(" ".join(line.splitlines()) if "\n" in line else line for line in batch)
            for batch in _batches(chain(first, rest))
        )
        ngrams = Ngrams.train(texts, order, tokenized, counted, characters)
        return cls(ngrams, Model(ngrams.table, smoothing, None, parameters))

    @classmethod
    def mix(cls, models: Sequence["LanguageModel"], weights: Sequence[float] | None = None) -> Self:
        """Their linear interpolation, with equal weights unless given."""
        if any(model._mix for model in models):
            raise PredictorError("A mix can't be mixed again. Mix all of its models at once.")
        parts = [(model.counted, model._model) for model in models]
        mix = Mix(parts, weights)
        mixed = cls(mix.ngrams, models[0]._model, {w for model in models for w in model._forgotten})
        mixed._mix, mixed._parts = mix, parts
        return mixed

    def tuned(self, text: str) -> Self:
        """The same mix with the weights that suit `text` best."""
        if self._mix is None:
            raise PredictorError("Only a mix of models has weights to tune.")
        models = [type(self)(*part, self._forgotten) for part in self._parts]
        return self.mix(models, self._mix.tuned(encode(self.counted, text)).tolist())

    @property
    def weights(self) -> list[float]:
        return self._mix.weights.tolist() if self._mix else [1.0]

    @property
    def is_probability(self) -> bool:
        return self._model.method.is_probability

    @property
    def order(self) -> int:
        return max(model.order for _, model in self._parts)

    @property
    def smoothing(self) -> str:
        return self._model.method.name

    @property
    def tokenized(self) -> bool:
        return self.counted.tokenizer.tokenized

    @property
    def vocabulary(self) -> list[str]:
        """The tokens that can be predicted."""
        tokens = self.counted.vocabulary.tokens.unpack()
        left_out = self._model.method.never_predicted
        return [token for number, token in enumerate(tokens) if number not in left_out]

    def probability(self, word: str, context: Text = ()) -> float:
        """P(word | context). A context that begins a sentence starts with `<s>`."""
        if len(tokens := self.tokens(word)) != 1:
            raise ArgumentError(f"word must be one token, and {word!r} is {len(tokens)}.")
        history, last = self._context(context), self.counted.ids(tokens).item()
        if self._mix:
            return float(self._mix.distribution(history)[last])
        return self._model.path(history).probability(last)

    def next_words(self, context: Text = (), k: int = 5) -> list[tuple[str, float]]:
        """The likeliest tokens with their probabilities, marks and `</s>` included."""
        shares = (self._mix or self._model).distribution(self._context(context))
        return likeliest_tokens(self.counted.vocabulary, shares, k, self._forgotten)

    def count(self, tokens: Text) -> int:
        """How often the training text has them in a row."""
        names, total = self.tokens(tokens), 0
        for one, _ in self._parts:
            ids = [one.vocabulary.id(name) for name in names]
            # `counts` refuses an imported model. A word that a model lacks is not its <unk>.
            if one.counts and all(i or name == "<unk>" for i, name in zip(ids, names, strict=True)):
                total += one.count(ids)
        return total

    def ngrams(self, context: Text = (), k: int = 20) -> list[CountedNgram]:
        """The k commonest n-grams of the top order that begin with `context`; all if k is 0."""
        from lm.formats.count_file import listed_rows

        self._require_one("list n-grams")
        names, counts, order = self.tokens(context), self.counted.counts, self.order
        if len(names) > order or (names and not self.count(names)):
            return []
        rows = listed_rows(self.counted, order, [*map(self.counted.vocabulary.id, names)])
        rows = rows[np.argsort(-counts.raw[order][rows].astype(np.int64), kind="stable")]
        found: list[CountedNgram] = []
        step = max(k, 2000)
        for some in (rows[start : start + step] for start in range(0, len(rows), step)):
            ids = counts.trie.ngrams(order, some)
            shares = score_ngrams(self._model, ids).probabilities[:, -1]
            columns = ids.tolist(), counts.raw[order][some].tolist(), shares.tolist()
            for ngram, count, share in zip(*columns, strict=True):
                tokens = [self.counted.vocabulary[at] for at in ngram]
                if not any(holds_forgotten(token, self._forgotten) for token in tokens):
                    found.append(CountedNgram(tokens, count, share))
            if 0 < k <= len(found):
                break
        return found[: k or None]

    def word_scores(self, sentence: Text, bos: bool = True, eos: bool = True) -> list[WordScore]:
        """As KenLM's `full_scores`: `bos` puts <s> before the sentence, and `eos` scores </s>."""
        tokenizer, names = self.counted.tokenizer, ["<s>"]
        for form in tokenizer.forms(_line(sentence).replace("\n", " ")):
            names += ["</s>", "<s>"] if form == BREAK else [tokenizer.fold(form)]
        names = [*(names[:-2] if names[-2:] == ["</s>", "<s>"] else names), *["</s>"] * eos]
        ids = self.counted.ids(names)
        depths, scored = sentence_depths(ids), is_scored(ids, self._model.table.conventions)
        if not bos and self._model.table.conventions.sentence_marks:
            depths -= (np.cumsum(ids == START) == 1) & (depths > 0)
        probabilities, matched = (one.tolist() for one in self._scores(ids, depths))
        return [
            WordScore(name, math.log10(p) if p else -math.inf, max(order, 1), word == UNKNOWN)
            for name, p, order, word, is_kept in zip(
                names, probabilities, matched, ids.tolist(), scored, strict=True
            )
            if is_kept
        ]

    def score(self, sentence: Text, bos: bool = True, eos: bool = True) -> float:
        """log10 of the sentence's probability."""
        if bos and eos:
            return self.score_batch([_line(sentence)])[0][0]
        return math.fsum(word.log10 for word in self.word_scores(sentence, bos, eos))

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
            np.log10(self._scores(tokens)[0], out=logarithms, where=scored)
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

    def evaluate(self, text: str) -> Evaluation:
        """For running text, with the fields of `evaluate --json`."""
        if not isinstance(text, str):
            raise TypeError(f"evaluate takes one string, not {type(text).__name__}.")
        require_probabilities(self._model)
        return evaluate(self._model, tokens := encode(self.counted, text), self._scores(tokens))

    def generate(
        self,
        prompt: str = "",
        n: int = 5,
        *,
        length: int | None = None,
        temperature: float | None = None,
        top_k: int | None = None,
        top_p: float | None = None,
        seed: int | None = None,
        allow_copies: bool = False,
        exact: bool = False,
        readable: bool | None = None,
        word: str = "",
        paragraphs: int = 0,
    ) -> list[str]:
        """Readable sentences, unless a way of sampling is chosen."""
        from lm.generate.options import SamplingOptions
        from lm.generate.request import DEFAULT_LENGTH, Request

        sampling = SamplingOptions(temperature, top_k, top_p, False, exact, readable, False)
        how = sampling.decoding(), seed, allow_copies, sampling.mode(False), word, paragraphs
        request = Request(prompt, n, DEFAULT_LENGTH if length is None else length, *how)
        return [sentence.text for sentence in self.sentences(request)]

    def sentences(
        self, request: "Request", mixed: "Suggester | None" = None, progress: Progress = silent
    ) -> list[Sentence]:
        """Internal: `generate` with each token's figures, perhaps from all of `mixed`'s sources."""
        from lm.generate.generator import generate
        from lm.generate.mixed import MixGenerator
        from lm.generate.paragraphs import paragraphs

        if self._model.method.given.vocabulary_size is not None:
            raise PredictorError("The words that vocabulary_size adds have no spelling to draw.")
        text = (self._text.corpus, self._text.token_of_form) if self._text else None

        def draw(one: "Request") -> list[Sentence]:
            one = one if self.counted.tokenizer.gap else one.for_characters()
            if self._mix:
                return MixGenerator(self._mix, one, self._forgotten).run()
            return generate(self.counted, self._model, one, self._forgotten, mixed, progress, text)

        return paragraphs(draw, request) if request.paragraphs else draw(request)

    def save(self, path: str | os.PathLike[str]) -> None:
        """As ARPA if the name ends in .arpa or .arpa.gz. It is replaced whole or not at all."""
        from lm.formats.arpa import write_arpa
        from lm.formats.files import write_model_file

        self._require_one("be saved")
        if Path(path).name.lower().endswith((".arpa", ".arpa.gz")):
            write_model_file(Path(path), write_arpa(self._model, self.counted.vocabulary))
        else:
            save_arrays(Path(path), _arrays(self.counted, self._model))

    @classmethod
    def load(cls, path: str | os.PathLike[str], encoding: str = "utf-8") -> Self:
        """A file that `save` wrote, which is mapped and so quick at any size, or ARPA or Sphinx."""
        from lm.formats import sphinx
        from lm.formats.files import contents, read_model

        with (path := Path(path)).open("rb") as file:
            if file.read(len(MAGIC)) == MAGIC:
                if "method" not in (arrays := load_arrays(path)):
                    raise DamagedFileError(f"{path.name} was not written by LanguageModel.save")
                return cls(*_from_arrays(arrays))
        try:
            if not (data := contents(path)).startswith(sphinx.MAGIC):
                data.decode(encoding)
            ngrams = read_model(data, encoding)
        except UnicodeDecodeError as error:
            raise PredictorError(f"{path.name} is not {encoding}; give its encoding.") from error
        except PredictorError as error:
            raise PredictorError(f"Can't load {path.name}: {error}.") from error
        return cls(ngrams, Model(ngrams.table))

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickles the arrays alone: another process can share neither mapped files nor caches."""
        weights = self.weights if self._mix else []
        return _restored, ([_arrays(*part) for part in self._parts], weights, {*self._forgotten})

    def __repr__(self) -> str:
        size = len(self.counted.vocabulary) - 1 if self._mix else self._model.method.vocabulary_size
        method = f"a mix of {len(self.weights)}" if self._mix else self.smoothing
        return f"<LanguageModel: order {self.order}, {method}, {size:,} tokens>"

    def tokens(self, text: Text) -> list[str]:
        """As the model counts them. Unlike in a sentence, `<s>` and `</s>` stay."""
        tokenizer, tokens = self.counted.tokenizer, []
        chunks = _line(text).replace("\t", " ").split(" ")
        if not tokenizer.gap:
            chunks = re.split("(</?s>|<unk>)", text if isinstance(text, str) else "".join(text))
        for chunk in filter(None, chunks):
            if chunk in SPECIAL_TOKENS or (tokenizer.tokenized and tokenizer.gap):
                tokens.append(chunk)
            else:
                tokens += tokenizer.tokens(chunk)
        return tokens

    def _context(self, context: Text) -> list[int]:
        tokens = self.tokens(context)
        tokens = tokens[max(0, len(tokens) - self.order + 1) :]
        history: list[int] = self.counted.ids(tokens).tolist()
        while START in history[1:]:
            del history[0]
        return history

    def _scores(self, tokens: Ints, depths: Ints | None = None) -> tuple[Floats, Ints]:
        if self._mix:
            return self._mix.score(tokens, depths)
        return score_sentences(self._model, tokens, depths)

    def _require_one(self, action: str) -> None:
        if self._mix:
            raise PredictorError(f"A mix can't {action}; each of its models can.")


def _arrays(ngrams: Ngrams, model: Model) -> Arrays:
    method = {"smoothing": model.method.name, "parameters": asdict(model.method.given)}
    return {**ngrams.arrays(), "method": json_array(method | {"order": model.order})}


def _from_arrays(arrays: Arrays) -> tuple[Ngrams, Model]:
    ngrams, method = Ngrams.from_arrays(arrays), json_value(arrays["method"])
    given = method["parameters"]
    parameters = Parameters(**given | {"weights": given["weights"] and tuple(given["weights"])})
    return ngrams, Model(ngrams.table, method["smoothing"], method.get("order"), parameters)


def _restored(parts: list[Arrays], weights: list[float], forgotten: set[str]) -> LanguageModel:
    models = [LanguageModel(*_from_arrays(arrays), forgotten) for arrays in parts]
    return LanguageModel.mix(models, weights) if weights else models[0]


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
        problem = f"A sentence must be a string or a list of strings, not {sentence!r:.60}."
        raise TypeError(problem) from None
    if tokens and (line.count(" ") >= len(tokens) or "\n" in line or "\t" in line or "\r" in line):
        raise ArgumentError(f"A token may hold no space, tab or line end: {tokens!r:.60}.")
    return line
