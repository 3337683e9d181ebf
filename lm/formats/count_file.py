"""Reads and writes counts as SRILM's `ngram-count` does: `i want<TAB>827` on each line.

A published table shows only some of a context's followers. What is left of the context's own count
goes to <unk>, which then stands for all the words not shown, so that c(h) is as printed.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np

from lm.arrays import Ints, PackedInts, Strings, locate
from lm.counts.conventions import MAX_ORDER, Conventions
from lm.counts.counting import counts_of
from lm.counts.ngrams import Ngrams
from lm.counts.restricting import continuation_counts
from lm.counts.trie import Trie
from lm.errors import PredictorError
from lm.text.tokenizer import SPACES
from lm.text.vocabulary import SPECIAL_TOKENS, START, UNKNOWN, Vocabulary

MOST_LINES, LARGEST_COUNT = 3_000_000, 2**32 - 1
_LINE = re.compile(
    r"([^\t]+?) *\t\s*(\d{1,3}(?:[, \xa0\u202f]\d{3})+|\d+)|(.+)[ \t](\d+)", re.ASCII
)
Ngram = tuple[str, ...]


def read_counts(lines: Iterable[str]) -> Ngrams:
    by_order, numbers = _listed(lines)
    has_marks = any("<s>" in ngram or "</s>" in ngram for one in by_order for ngram in one)
    is_partial = False
    for lower, upper in zip(by_order[-2::-1], by_order[::-1], strict=False):
        followed, preceded = Counter[Ngram](), Counter[Ngram]()
        for ngram, count in upper.items():
            followed[ngram[:-1]] += count
            preceded[ngram[1:]] += count * (ngram in numbers or ngram[-1] != "<unk>")
        for ngram, count in (followed | preceded).items():
            if lower.setdefault(ngram, count) < followed[ngram]:
                raise PredictorError(
                    f"line {numbers[ngram]}: {' '.join(ngram)!r} has the count {lower[ngram]:,}, "
                    f"but the n-grams that begin with it have {followed[ngram]:,}"
                )
        for ngram, count in lower.items():
            if ngram[-1] != "</s>" and (rest := count - followed[ngram]):
                upper[*ngram, "<unk>"] += rest
                is_partial = True
    return _assembled(by_order, Conventions(sentence_marks=has_marks), is_partial)


def _listed(lines: Iterable[str]) -> tuple[list[Counter[Ngram]], dict[Ngram, int]]:
    """The counts by order, and the line of each n-gram. One that is listed twice has the sum."""
    by_order = [Counter[Ngram]() for _ in range(MAX_ORDER)]
    numbers = {}
    for number, line in enumerate(lines, start=1):
        if not (line := line.strip(" \t\r\n\ufeff")):
            continue
        if number > MOST_LINES:
            raise PredictorError(f"it has more than the limit of {MOST_LINES:,} lines")
        if len(line) > 10_000 or not (found := _LINE.fullmatch(line)):
            raise PredictorError(f"line {number}: expected words, a tab and a whole number")
        ngram = tuple(filter(None, (found[1] or found[3]).replace("\t", " ").split(" ")))
        ngram = tuple(word.lower() if word.lower() in SPECIAL_TOKENS else word for word in ngram)
        if len(ngram) > MAX_ORDER or "<s>" in ngram[1:] or "</s>" in ngram[:-1]:
            problem = f"more than {MAX_ORDER} words, or a sentence mark in its middle"
            raise PredictorError(f"line {number}: the n-gram has {problem}")
        counts, numbers[ngram] = by_order[len(ngram) - 1], number
        counts[ngram] += int(re.sub(r"\D", "", found[2] or found[4])[:20])
        if counts[ngram] > LARGEST_COUNT:
            raise PredictorError(f"line {number}: a count may be at most {LARGEST_COUNT:,}")
    while by_order and not by_order[-1]:
        by_order.pop()
    if not any(counts.total() for counts in by_order):
        raise PredictorError("it has no counts")
    return by_order, numbers


def _assembled(by_order: list[Counter[Ngram]], rules: Conventions, is_partial: bool) -> Ngrams:
    words = [*{word: None for counts in by_order for ngram in counts for word in ngram}]
    vocabulary, ids = Vocabulary.number(Strings.pack(words), SPACES)
    id_of, size = dict(zip(words, ids.tolist(), strict=True)), len(vocabulary)
    unigrams = np.zeros(size, np.int64)
    unigrams[[id_of[word] for (word,) in by_order[0]]] = [*by_order[0].values()]
    unigrams[START] = 0
    keys, values = {1: np.arange(size)}, {1: unigrams}
    for order, counts in enumerate(by_order[1:], start=2):
        listed = [[*map(id_of.get, ngram), count] for ngram, count in counts.items() if count]
        rows = np.array(listed, np.int64).reshape(-1, order + 1)
        contexts = rows[:, 0]
        for n in range(2, order):
            contexts = locate(keys[n], contexts * size + rows[:, n - 1])
        in_order = (unsorted := contexts * size + rows[:, -2]).argsort()
        keys[order], values[order] = unsorted[in_order], rows[in_order, -1]
    if any(one.max(initial=0) > LARGEST_COUNT for one in values.values()):
        raise PredictorError(f"the counts of one context add up to more than {LARGEST_COUNT:,}")
    trie, raw = Trie.of_keys(keys), {order: PackedInts.pack(one) for order, one in values.items()}
    # Only a whole table tells how many different words come before an n-gram.
    lower = {n: raw[n] for n in range(1, trie.order)}
    before = lower if is_partial else continuation_counts(trie, raw)
    table = counts_of(trie, raw, before, np.zeros(0, np.uint32), np.zeros(0, np.uint32))
    return Ngrams(vocabulary, replace(table, conventions=rules, is_partial=is_partial), None)


def listed_rows(ngrams: Ngrams, order: int, context: list[int]) -> Ints:
    """The rows of the counted n-grams of an order that begin with `context`."""
    counts, trie = ngrams.counts, ngrams.counts.trie
    first = trie.find(context)
    end = first + 1 if first >= 0 else (first := 0)
    for n in range(len(context), order):
        first, end = trie.children[n][[first, end]].tolist()
    is_listed = counts.raw[order][first:end] > 0
    if counts.is_partial and order > 1:
        is_listed &= trie.words[order][first:end] != UNKNOWN
    return np.flatnonzero(is_listed) + first


def write_counts(ngrams: Ngrams, top_order: int) -> Iterator[tuple[list[str], int]]:
    """Each n-gram with its count, the lowest order first."""
    counts, tokens = ngrams.counts, ngrams.vocabulary.tokens.unpack()
    if counts.conventions.sentence_marks and top_order > 1:
        yield ["<s>"], ngrams.count([START])
    for order in range(1, top_order + 1):
        listed = listed_rows(ngrams, order, [])
        for rows in np.array_split(listed, len(listed) // 50_000 + 1):
            ids = counts.trie.ngrams(order, rows).tolist()
            spelled = ([tokens[at] for at in one] for one in ids)
            yield from zip(spelled, counts.raw[order][rows].tolist(), strict=True)
