"""Reads and writes ARPA backoff files."""

import math
import re
from array import array
from collections.abc import Iterable, Iterator

import numpy as np

from lm.counts.ngrams import Ngrams
from lm.counts.orders import MAX_ORDER
from lm.errors import PredictorError
from lm.formats.listing import Listing, ListingError, assemble
from lm.model.ngram_model import Model
from lm.model.scoring import score
from lm.progress import Progress, silent
from lm.text.vocabulary import END, SPECIAL_TOKENS, Vocabulary

LOG_ZERO = -99  # the format's stand-in for the logarithm of zero
_COUNT = re.compile(r"ngram\s+(\d{1,3})\s*=\s*(\d{1,18})", re.IGNORECASE)
_ROWS_AT_A_TIME = 1 << 18


def read_arpa(lines: Iterable[str], progress: Progress = silent) -> Ngrams:
    return _ArpaParser(lines, progress).read()


class _ArpaParser:
    def __init__(self, lines: Iterable[str], progress: Progress) -> None:
        self.line_number = 0  # of the line last read
        self.lines = self._nonblank(lines)
        self.progress = progress
        self.words: dict[str, int] = {}
        self.line_numbers: dict[int, array[int]] = {}

    def _nonblank(self, lines: Iterable[str]) -> Iterator[str]:
        for self.line_number, line in enumerate(lines, start=1):
            if line := line.strip(" \t\r\n"):
                yield line

    def _error(self, problem: str) -> PredictorError:
        return PredictorError(f"line {max(self.line_number, 1)}: {problem}")

    def read(self) -> Ngrams:
        if not any(line.lower() == "\\data\\" for line in self.lines):
            raise self._error("no \\data\\ line up to here, so this is not an ARPA file")
        counts: list[int] = []
        while found := _COUNT.fullmatch(line := next(self.lines, "")):
            if int(found[1]) != len(counts) + 1 or len(counts) == MAX_ORDER:
                raise self._error(f"the orders must run from 1 to at most {MAX_ORDER}")
            counts.append(int(found[2]))
        if not counts or not counts[0]:
            raise self._error("expected 'ngram 1=' and the number of words")
        listings = []
        for order, count in enumerate(counts, start=1):
            self._expect(line, f"\\{order}-grams:")
            listings.append(self._section(order, count))
            line = next(self.lines, "")
        self._expect(line, "\\end\\")
        try:
            return assemble([_special(word, self.words) for word in self.words], listings)
        except ListingError as error:
            self.line_number = self.line_numbers[error.order][error.index]
            raise self._error(str(error)) from error

    def _expect(self, line: str, heading: str) -> None:
        if line.lower() != heading:
            cause = "a count in the header may be wrong" if line else "the file ends early"
            raise self._error(f"expected {heading}; {cause}")

    def _section(self, order: int, count: int) -> Listing:
        ids, probabilities, backoffs = array("i"), array("f"), array("f")
        numbers = self.line_numbers[order] = array("q")
        for index in range(count):
            line = next(self.lines, "")
            if not line or line[0] == "\\":
                raise self._error(f"the {order}-grams end after {index} of the {count} announced")
            # Not split(): a word may hold a no-break space.
            fields = [field for field in line.replace("\t", " ").split(" ") if field]
            if not order < len(fields) <= order + 2:
                raise self._error(f"expected a probability, {order} words and perhaps a backoff")
            try:
                probability = float(fields[0])
                backoff = float(fields[-1]) if len(fields) == order + 2 else 0.0
                if order == 1:
                    self.words.setdefault(fields[1], len(self.words))
                ids.extend([self.words[word] for word in fields[1 : order + 1]])
            except ValueError:
                raise self._error("a probability or backoff is not a number") from None
            except KeyError as error:
                raise self._error(f"the word {error} is not among the 1-grams") from None
            if not (probability <= 0 and backoff < -LOG_ZERO):
                raise self._error("a logarithm is out of range")
            probabilities.append(probability)
            backoffs.append(backoff)
            numbers.append(self.line_number)
            if not index % 50_000:
                self.progress(f"Reading {order}-grams", index / count)
        ngrams = np.array(ids, dtype=np.int32).reshape(-1, order)
        return Listing(ngrams, np.array(probabilities, "f4"), np.array(backoffs, "f4"))


def _special(word: str, words: dict[str, int]) -> str:
    """Some tools write <UNK>, <S> and </S>."""
    return word.lower() if word.lower() in SPECIAL_TOKENS and word.lower() not in words else word


def write_arpa(model: Model, vocabulary: Vocabulary, progress: Progress = silent) -> Iterator[str]:
    """The file, piece by piece. A method that the format can't express is refused at once."""
    if reason := model.method.not_arpa_because:
        raise PredictorError(f"ARPA can't express {model.method.title}: {reason}.")
    return _pieces(model, vocabulary.tokens.unpack(), progress)


def _pieces(model: Model, tokens: list[str], progress: Progress) -> Iterator[str]:
    sizes = {order: len(model.trie.words[order]) for order in range(1, model.order + 1)}
    yield "\\data\\\n" + "".join(f"ngram {order}={size}\n" for order, size in sizes.items())
    for order, size in sizes.items():
        yield f"\n\\{order}-grams:\n"
        for start in range(0, size, _ROWS_AT_A_TIME):
            progress(f"Writing {order}-grams", start / size)
            ngrams = model.trie.ngrams(order, np.arange(start, min(size, start + _ROWS_AT_A_TIME)))
            # An n-gram's backoff weight is found by scoring a token after it; any token will do.
            padded = np.column_stack([ngrams, np.full(len(ngrams), END)])
            scores = score(model, padded.ravel(), np.tile(np.arange(order + 1), len(ngrams)))
            probabilities = scores.probabilities[order - 1 :: order + 1].tolist()
            weights = scores.backoff_weights[order :: order + 1].tolist()
            yield "".join(
                f"{_log(probability)}\t{' '.join([tokens[word] for word in ngram])}"
                + (f"\t{_log(weight)}\n" if order < model.order else "\n")
                for probability, ngram, weight in zip(
                    probabilities, ngrams.tolist(), weights, strict=True
                )
            )
    yield "\n\\end\\\n"


def _log(value: float) -> str:
    return f"{round(math.log10(value), 12) if value > 0 else LOG_ZERO:.8g}"
