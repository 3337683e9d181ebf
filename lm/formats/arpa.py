"""Reads and writes ARPA backoff files."""

import math
import re
from array import array
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from lm.counts.conventions import MAX_ORDER
from lm.counts.ngrams import Ngrams
from lm.errors import PredictorError
from lm.formats.listing import Listing, ListingError, assemble
from lm.formats.sections import kept_ngrams, pruned_sections, scored_blocks
from lm.model.ngram_model import Model
from lm.progress import Progress, silent
from lm.text.vocabulary import SPECIAL_TOKENS, Vocabulary

LOG_ZERO = -99  # the format's stand-in for the logarithm of zero
_COUNT = re.compile(r"ngram\s+(\d{1,3})\s*=\s*(\d{1,18})", re.IGNORECASE)
_ROUNDING = 1e-3  # IRSTLM writes a probability of 1 with a logarithm just above zero
_IRSTLM_FORMATS = ("iarpa", "qarpa", "iqarpa")  # laid out as ARPA, with other figures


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
        self._skip_preamble()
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

    def _skip_preamble(self) -> None:
        for line in self.lines:
            line = line.lstrip("\ufeff")
            first = line.partition(" ")[0]
            if line.lower() == "\\data\\":
                return
            if first.lower() in _IRSTLM_FORMATS:
                raise self._error(
                    f"this is IRSTLM's {first} format, whose figures are not those of ARPA; "
                    "convert it with IRSTLM's compile-lm --text yes"
                )
        raise self._error("no \\data\\ line up to here, so this is not an ARPA file")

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
            if not (probability <= _ROUNDING and backoff < -LOG_ZERO):
                raise self._error("a logarithm is out of range")
            probabilities.append(min(probability, 0.0))
            backoffs.append(backoff)
            numbers.append(self.line_number)
            if not index % 50_000:
                self.progress(f"Reading {order}-grams", index / count)
        ngrams = np.array(ids, dtype=np.int32).reshape(-1, order)
        return Listing(ngrams, np.array(probabilities, "f4"), np.array(backoffs, "f4"))


def _special(word: str, words: dict[str, int]) -> str:
    """Some tools write <UNK>, <S> and </S>."""
    return word.lower() if word.lower() in SPECIAL_TOKENS and word.lower() not in words else word


def write_arpa(
    model: Model, vocabulary: Vocabulary, progress: Progress = silent, prune: Sequence[int] = ()
) -> Iterator[str]:
    """The file, piece by piece. A method that the format can't express is refused at once.

    `prune` has, for each order, the highest count of the n-grams to leave out.
    """
    if reason := model.method.not_arpa_because:
        raise PredictorError(f"ARPA can't express {model.method.title}: {reason}.")
    if not model.table.conventions.sentence_marks:
        raise PredictorError(
            "ARPA can't express a model without sentence marks: its readers score </s>. "
            "Train with --sentence-marks."
        )
    orders = range(1, model.order + 1)
    if any(prune):
        kept = kept_ngrams(model, prune)
        sizes = [int(np.count_nonzero(kept[order])) for order in orders]
        sections = (section.blocks() for section in pruned_sections(model, kept))
    else:
        sizes = [len(model.trie.words[order]) for order in orders]
        sections = (scored_blocks(model, order) for order in orders)
    trie, tokens = model.trie, vocabulary.tokens.unpack()

    def pieces() -> Iterator[str]:
        yield "\\data\\\n" + "".join(f"ngram {n}={sizes[n - 1]}\n" for n in orders)
        for order in orders:
            progress(f"Writing {order}-grams", 0)
            yield f"\n\\{order}-grams:\n"
            for rows, probabilities, weights in next(sections):
                columns = (x.tolist() for x in (probabilities, trie.ngrams(order, rows), weights))
                yield "".join(
                    f"{_log(probability)}\t{' '.join([tokens[word] for word in ngram])}"
                    + (f"\t{_log(weight)}\n" if order < len(sizes) else "\n")
                    for probability, ngram, weight in zip(*columns, strict=True)
                )
                progress(f"Writing {order}-grams", int(rows[-1]) / len(trie.words[order]))
        yield "\n\\end\\\n"

    return pieces()


def _log(value: float) -> str:
    return f"{round(math.log10(value), 12) if value > 0 else LOG_ZERO:.8g}"
