"""The training text, or as much of it as is quick to index, laid out as sentences."""

from collections.abc import Callable, Collection
from functools import cached_property

import numpy as np

from lm.arrays import Ints, Mask, PackedInts
from lm.corpus.corpus import BREAK_FORM, NEWLINE_FORM, Corpus
from lm.text.abbreviations import ABBREVIATION_DOT
from lm.text.chunks import CLOSERS, STOPS
from lm.text.vocabulary import END, START

MAX_FORMS = 1 << 20
_BLOCK = 1 << 12
_FIRST_NON_LATIN = "\u0370"  # Greek
_LATIN_ADDITIONAL = ("\u1e00", "\u1eff")  # Vietnamese letters, among others
# A test of well-formedness that less of the text passes is not that text's convention: chat may
# have no capitals, and verse no full stops.
_CONVENTION = 0.3
NO_SCRIPT, LATIN, OTHER_SCRIPT = range(3)
SECOND_SCRIPT = 0.05  # the share of the words from which it gets sentences of its own


def script_of(word: str) -> int:
    letter = word[:1]
    if not letter.isalpha():
        return NO_SCRIPT
    is_latin = letter < _FIRST_NON_LATIN or _LATIN_ADDITIONAL[0] <= letter <= _LATIN_ADDITIONAL[1]
    return LATIN if is_latin else OTHER_SCRIPT


class Excerpt:
    """Each sentence as `<s> form ... </s>`. Arrays are by position unless they say otherwise."""

    def __init__(
        self,
        corpus: Corpus,
        token_of_form: Ints,
        tokenized: bool,
        topic: int,
        random: "np.random.Generator",
    ) -> None:
        """Of a long text, the parts that hold the token `topic` are taken first."""
        if len(corpus.stream) > MAX_FORMS:
            corpus = _some_blocks(corpus, token_of_form == topic, random)
        stream = corpus.sentences()
        is_used = np.zeros(len(corpus.forms), dtype=bool)
        is_used[stream] = is_used[[BREAK_FORM, NEWLINE_FORM]] = True
        used = np.flatnonzero(is_used).tolist()
        written = corpus.forms.unpack() if is_used.all() else [corpus.forms[at] for at in used]
        self.forms: Ints = (is_used.cumsum() - 1)[stream]
        self.spellings = ["", "", *(form.lstrip(" ") for form in written[2:])]  # by form
        self.tokens: Ints = token_of_form[stream]
        spaced = np.array([tokenized or form[0] == " " for form in written])
        spaced[[BREAK_FORM, NEWLINE_FORM]] = True
        self.is_spaced: Mask = spaced[self.forms]  # whether a space stood before it
        self.is_word = self.where(lambda form: form.isalnum() or any(map(str.isalnum, form)))
        self.starts = np.flatnonzero(self.tokens == START)  # by sentence
        self.ends = np.flatnonzero(self.tokens == END)  # by sentence
        self.sentence: Ints = np.repeat(np.arange(len(self.starts)), self.ends - self.starts + 1)

    def where(self, test: Callable[[str], int]) -> Ints:
        """The result of `test` for the form at each position."""
        results: Ints = np.array(list(map(test, self.spellings)))[self.forms]
        return results

    def among(self, marks: Collection[str]) -> Mask:
        return self.where(frozenset(marks).__contains__)

    def total(self, values: Mask) -> Ints:
        """By sentence: at how many of its positions `values` is true."""
        return np.bincount(self.sentence[values], minlength=len(self.starts))

    @cached_property
    def scripts(self) -> Ints:
        return self.where(script_of)

    @cached_property
    def sentence_scripts(self) -> Ints:
        """By sentence: the script of most of its words."""
        is_other = self.total(self.scripts == OTHER_SCRIPT) > self.total(self.scripts == LATIN)
        return np.where(is_other, OTHER_SCRIPT, LATIN)

    @cached_property
    def last_marks(self) -> Ints:
        """By sentence: the position of its last form, closing quotes and brackets aside."""
        unclosing = np.flatnonzero(~self.among(CLOSERS))
        return unclosing[unclosing.searchsorted(self.ends) - 1]

    @cached_property
    def is_prose(self) -> Mask:
        """By sentence: False for a heading, a list item, a stage direction or a fragment."""
        sizes, words = self.ends - self.starts, np.flatnonzero(self.is_word)
        first_words = np.append(words, 0)[words.searchsorted(self.starts)]
        word_counts = self.total(self.is_word)
        is_prose: Mask = word_counts > 0
        for passes in (
            self.among({*STOPS, ABBREVIATION_DOT})[self.last_marks],
            ~self.where(str.islower)[first_words],
            self.total(self.where(str.isupper)) * 2 <= word_counts,
            self.total(self.among("[]{}*|=#")) == 0,
            ~self.among({*STOPS, *CLOSERS, *",;:-("})[self.starts + 1],
        ):
            if sizes[is_prose & passes].sum() >= _CONVENTION * sizes[is_prose].sum():
                is_prose &= passes
        return is_prose


def _some_blocks(corpus: Corpus, is_wanted: Mask, random: "np.random.Generator") -> Corpus:
    """The whole sentences of random blocks. Up to half are chosen for holding a wanted form."""
    blocks = random.permutation(np.arange(0, len(corpus.stream), _BLOCK)).tolist()
    most, chosen = MAX_FORMS // _BLOCK, set[int]()
    for start in blocks if is_wanted.any() else ():
        if len(chosen) < most // 2 and is_wanted[corpus.stream[start : start + _BLOCK]].any():
            chosen.add(start)
    chosen.update([start for start in blocks if start not in chosen][: most - len(chosen)])
    pieces = []
    for start in sorted(chosen):
        # A sentence belongs to the block that it starts in, and may run on into the next.
        window = corpus.stream[max(start - 1, 0) : start + 2 * _BLOCK]
        breaks = np.flatnonzero(window == BREAK_FORM)
        first = breaks[0] + 1 if start and len(breaks) else 0
        last = np.append(breaks, len(window))[breaks.searchsorted(_BLOCK)]
        pieces += [window[first:last], np.array([BREAK_FORM])]
    stream = np.concatenate(pieces)
    return Corpus(corpus.forms, PackedInts.pack(stream, np.uint16), np.array([0, len(stream)]))
