"""Learns a text's abbreviations without supervision, after Kiss and Strunk's Punkt.

An abbreviation is a short word that nearly always has a dot, and after which the sentence
goes on: in lower case, with a comma or a number, or, after a title such as "Gen.", with a name.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from lm.arrays import Ints, Mask, PackedInts, Strings, factorize, mask_of, splice
from lm.text.abbreviations import ABBREVIATION_DOT, COMMON_ABBREVIATIONS, Abbreviations, Dot
from lm.text.corpus import BREAK_FORM, NEWLINE_FORM, Corpus
from lm.text.interning import Numbering
from lm.text.token_index import ABSENT, Spans, TokenIndex
from lm.threads import together

_LONGEST, _LONGEST_TITLE = 6, 4  # in letters
_DOTTED_SHARE = 0.8  # of a word's uses
_CHANCE = 0.02  # the most that the writer's mere habit of lower case may explain the evidence
_FEWEST_TITLES = 3
_MANY_FORMS = 2000
_DOTS = [".", ABBREVIATION_DOT]


class _Dots(NamedTuple):
    """The dots, of either kind, that follow a word which may be an abbreviation."""

    at: Ints  # [dot]: its position in the stream
    before: Ints  # [dot]: an index into `words`
    after: Ints  # [dot]: the next form that is written; BREAK_FORM at the end of a paragraph
    has_break: Mask  # [dot]: a BREAK follows at once
    words: list[str]


def learn_abbreviations(corpus: Corpus) -> tuple[Corpus, Abbreviations]:
    """The abbreviations beyond the common ones, and the corpus with its sentences cut by them.

    Dots that an earlier training took for abbreviations are judged afresh, so the result is that of
    reading the same text anew.
    """
    index, stream = TokenIndex(corpus.forms), corpus.stream.unpack()

    def find(forms: list[str]) -> Ints:
        return index.find(Spans.of(Strings.pack(forms)))

    kinds = find(_DOTS)
    dots, uses = together(
        lambda: _find_dots(corpus.forms, stream, kinds[kinds != ABSENT]),
        lambda _: np.append(corpus.uses, 0),  # the last is for ABSENT
    )
    uses[kinds] = 0  # which kinds there are depends on earlier trainings
    learned = _judge(corpus, dots, lambda forms: uses[find(forms)], int((uses > 0).sum()))
    return _with_dots_changed(corpus, stream, dots, learned, kinds), learned


def _find_dots(forms: Strings, stream: Ints, kinds: Ints) -> _Dots:
    is_dot = np.zeros(len(stream), bool)
    for kind in kinds.tolist():
        is_dot |= stream == kind
    at = np.flatnonzero(is_dot)
    used, before = factorize(stream[at - 1], len(forms))
    words = [form.lstrip(" ") for form in forms.take(used).unpack()]
    is_open = [len(w) > 1 and w.isalpha() and not COMMON_ABBREVIATIONS.of_word(w) for w in words]
    kept = np.array(is_open, bool)[before]
    at = at[kept]
    has_break = stream[at + 1] == BREAK_FORM
    # A full stop has a BREAK of its own, and a paragraph's end a further one.
    following = np.minimum(at + 1 + has_break, len(stream) - 1)
    following += stream[following] == NEWLINE_FORM
    return _Dots(at, before[kept], stream[following], has_break, words)


def _judge(
    corpus: Corpus, dots: _Dots, uses_of: Callable[[list[str]], Ints], different: int
) -> Abbreviations:
    used, after = factorize(dots.after, len(corpus.forms))
    next_forms = corpus.forms.take(used).unpack()
    firsts = [form[1:2] if form[0] == " " else "" for form in next_forms]
    lower, upper, digit = (
        mask_of(test, firsts) for test in (str.islower, str.isupper, str.isdigit)
    )
    # A name is never in lower case. In a short text that may be true of "The" or "We" as well.
    shortest_name = 2 if different >= _MANY_FORMS else 4
    is_name = upper & mask_of(lambda form: len(form) > shortest_name, next_forms)
    is_name &= uses_of([form.lower() for form in next_forms]) == 0
    starts = [corpus.forms[form].lstrip(" ") for form in corpus.stream[corpus.starts[:-1]].tolist()]
    in_lower = np.count_nonzero(lower[after]) + sum(start[0].islower() for start in starts)
    in_upper = np.count_nonzero(upper[after]) + sum(start[0].isupper() for start in starts)

    # By word: its dots, and those before lower case, before a comma or number, and before a name.
    letters = np.fromiter(map(len, dots.words), int, len(dots.words))[dots.before]
    is_mark = mask_of(",;".__contains__, next_forms)[after]
    is_mark |= digit[after] & (letters <= _LONGEST_TITLE)
    is_title = is_name[after] & mask_of(str.istitle, dots.words)[dots.before]
    words, is_short = Numbering(), letters <= _LONGEST
    word_at = words.ids([word.lower() for word in dots.words])[dots.before]
    evidence = np.array(
        [
            np.bincount(word_at[is_short & holds], minlength=len(words))
            for holds in (is_short, lower[after], is_mark, is_title)
        ]
    )
    likely = np.flatnonzero(evidence[1:].any(axis=0))
    candidates = Strings.pack(words.since(0)).take(likely).unpack()
    titles, others = set(), set()
    for word, total, (dotted, before_lower, before_mark, before_name) in zip(
        candidates, _uses_in_any_case(candidates, uses_of), evidence.T[likely].tolist(), strict=True
    ):
        if dotted < _DOTTED_SHARE * total:
            continue
        habit = (in_lower - before_lower) / max(1, in_lower - before_lower + in_upper)
        if len(word) <= _LONGEST_TITLE and before_name >= max(
            _FEWEST_TITLES, _DOTTED_SHARE * total
        ):
            titles.add(word)
        elif 2 * (before_lower + before_mark) >= dotted and (
            (before_mark and before_mark + before_lower > 1)
            or (in_upper and habit**before_lower <= _CHANCE)
        ):
            others.add(word)
    return Abbreviations(frozenset(titles), frozenset(others))


def _uses_in_any_case(words: list[str], uses_of: Callable[[list[str]], Ints]) -> list[int]:
    spellings = [{word, word.title(), word.upper()} for word in words]
    forms = [space + form for group in spellings for form in group for space in ("", " ")]
    word_of = np.arange(len(words)).repeat([2 * len(group) for group in spellings])
    return list(map(int, np.bincount(word_of, uses_of(forms), len(words))))


def _with_dots_changed(
    corpus: Corpus, stream: Ints, dots: _Dots, learned: Abbreviations, kinds: Ints
) -> Corpus:
    kind = np.array([*map(learned.of_word, dots.words)], int)[dots.before]
    changed = (stream[dots.at] == kinds[1]) | (kind > 0)
    if not changed.any():
        return corpus
    forms = Strings.join([corpus.forms, Strings.pack(_DOTS)])  # `Corpus.packed` drops spare ones
    full_stop, abbreviation = np.where(kinds == ABSENT, len(corpus.forms) + np.arange(2), kinds)

    at, after, has_break = dots.at[changed], dots.after[changed], dots.has_break[changed]
    used, index = factorize(after, len(forms))
    kind, following = kind[changed], forms.take(used).unpack()
    ends_chunk = mask_of(lambda form: form[0] == " ", following)[index] | (after == BREAK_FORM)
    goes_on = mask_of(lambda form: form[1:2].islower() or form[1:2].isdigit(), following)[index]
    ends = ends_chunk & ((kind == Dot.FULL_STOP) | ((kind == Dot.MAY_END) & ~goes_on))
    ends |= has_break & (after == BREAK_FORM)
    dropped, added = at[has_break & ~ends] + 1, at[ends & ~has_break]
    new_dots = np.where(kind > 0, abbreviation, full_stop)
    if not (len(dropped) or len(added)) and np.array_equal(stream[at], new_dots):
        return corpus  # an earlier training judged them alike

    def moved(positions: Ints) -> Ints:
        shifted: Ints = positions + added.searchsorted(positions) - dropped.searchsorted(positions)
        return shifted

    stream = splice(stream, dropped, added + 1, np.full(len(added), BREAK_FORM))
    stream[moved(at)] = new_dots
    blocks = corpus.blocks.copy()
    blocks[:, 0] = moved(blocks[:, 0])
    return Corpus(forms, PackedInts.whole(stream), moved(corpus.starts), blocks)
