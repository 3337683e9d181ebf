"""Learns a text's abbreviations without supervision, after Kiss and Strunk's Punkt.

An abbreviation is a short word that nearly always has a dot, and after which the sentence
goes on: in lower case, with a comma or a number, or, after a title such as "Gen.", with a name.
"""

from typing import NamedTuple

import numpy as np

from lm.arrays import Ints, Mask, PackedInts, Strings, bincount
from lm.text.abbreviations import ABBREVIATION_DOT, COMMON_ABBREVIATIONS, Abbreviations, Dot
from lm.text.corpus import BREAK_FORM, NEWLINE_FORM, Corpus

_LONGEST, _LONGEST_TITLE = 6, 4  # in letters
_DOTTED_SHARE = 0.8  # of a word's uses
_CHANCE = 0.02  # the most that the writer's mere habit of lower case may explain the evidence
_FEWEST_TITLES = 3
_MANY_FORMS = 2000


class _Dots(NamedTuple):
    """Each array has a value for each dot in the stream, of either kind."""

    at: Ints
    before: Ints  # the form before it
    after: Ints  # the next form that is written; BREAK_FORM at the end of a paragraph
    has_break: Mask  # a BREAK follows at once


def learn_abbreviations(corpus: Corpus) -> tuple[Corpus, Abbreviations]:
    """The abbreviations beyond the common ones, and the corpus with its sentences cut by them.

    Dots that an earlier training took for abbreviations are judged afresh, so the result is that of
    reading the same text anew.
    """
    forms = corpus.forms.unpack()
    dots = _find_dots(corpus, forms)
    learned = _judge(corpus, forms, dots)
    return _with_dots_changed(corpus, forms, dots, learned), learned


def _find_dots(corpus: Corpus, forms: list[str]) -> _Dots:
    stream, top = corpus.stream, np.iinfo(corpus.stream.small.dtype).max
    kinds = [forms.index(dot) for dot in (".", ABBREVIATION_DOT) if dot in forms]
    is_dot = np.zeros(top + 1, dtype=bool)
    is_dot[np.minimum(kinds, top).astype(int)] = True
    at = np.flatnonzero(is_dot[stream.small])
    at = at[np.isin(stream[at], kinds)]
    has_break = stream[at + 1] == BREAK_FORM
    # A full stop has a BREAK of its own, and a paragraph's end a further one.
    following = np.minimum(at + 1 + has_break, len(stream) - 1)
    following += stream[following] == NEWLINE_FORM
    return _Dots(at, stream[at - 1], stream[following], has_break)


def _judge(corpus: Corpus, forms: list[str], dots: _Dots) -> Abbreviations:
    uses = bincount(corpus.stream.small, 1 << 16).tolist()[: len(forms)]
    if len(corpus.stream.large):
        uses = uses[:-1] + np.bincount(corpus.stream.large, minlength=len(forms))[65535:].tolist()
    use_of = dict(zip(forms, uses, strict=True))
    pairs, counts = np.unique(dots.before * len(forms) + dots.after, return_counts=True)
    # By word: its dots, and those before lower case, before a comma or number, and before a name.
    evidence: dict[str, list[int]] = {}
    lower = upper = 0
    # A name is never in lower case. In a short text that may be true of "The" or "We" as well.
    shortest_name = 2 if len(forms) > _MANY_FORMS else 4
    for pair, count in zip(pairs.tolist(), counts.tolist(), strict=True):
        word, after = forms[pair // len(forms)].lstrip(" "), forms[pair % len(forms)]
        if len(word) < 2 or not word.isalpha() or COMMON_ABBREVIATIONS.of_word(word):
            continue
        first = after[1:2] if after[0] == " " else ""
        lower, upper = lower + count * first.islower(), upper + count * first.isupper()
        if len(word) <= _LONGEST:
            is_name = first.isupper() and len(after) > shortest_name and after.lower() not in use_of
            found = evidence.setdefault(word.lower(), [0, 0, 0, 0])
            found[0] += count
            found[1] += count * first.islower()
            found[2] += count * (after in ",;" or (first.isdigit() and len(word) <= _LONGEST_TITLE))
            found[3] += count * (is_name and word.istitle())
    starts = [forms[form].lstrip(" ") for form in corpus.stream[corpus.starts[:-1]].tolist()]
    lower += sum(start[0].islower() for start in starts)
    upper += sum(start[0].isupper() for start in starts)

    titles, others = set(), set()
    for word, (dotted, before_lower, before_mark, before_name) in evidence.items():
        spellings = {word, word.title(), word.upper()}
        total = sum(use_of.get(space + form, 0) for form in spellings for space in ("", " "))
        if dotted < _DOTTED_SHARE * total:
            continue
        habit = (lower - before_lower) / max(1, lower - before_lower + upper)
        if len(word) <= _LONGEST_TITLE and before_name >= max(
            _FEWEST_TITLES, _DOTTED_SHARE * total
        ):
            titles.add(word)
        elif 2 * (before_lower + before_mark) >= dotted and (
            (before_mark and before_mark + before_lower > 1)
            or (upper and habit**before_lower <= _CHANCE)
        ):
            others.add(word)
    return Abbreviations(frozenset(titles), frozenset(others))


def _with_dots_changed(
    corpus: Corpus, forms: list[str], dots: _Dots, learned: Abbreviations
) -> Corpus:
    words, word_at = np.unique(dots.before, return_inverse=True)
    kinds, is_open = [], []
    for word in (forms[form].lstrip(" ") for form in words.tolist()):
        is_open.append(len(word) > 1 and word.isalpha() and not COMMON_ABBREVIATIONS.of_word(word))
        kinds.append(learned.of_word(word) * is_open[-1])
    kind = np.array(kinds, dtype=int)[word_at]
    forms = forms + [dot for dot in (".", ABBREVIATION_DOT) if dot not in forms]
    full_stop, abbreviation = forms.index("."), forms.index(ABBREVIATION_DOT)
    was_abbreviation = corpus.stream[dots.at] == abbreviation
    changed = np.array(is_open, dtype=bool)[word_at] & (was_abbreviation | (kind > 0))
    if not changed.any():
        return corpus

    at, _, after, has_break = (values[changed] for values in dots)
    kind, following = kind[changed], [forms[form] for form in after.tolist()]
    ends_chunk = np.array([form[0] == " " for form in following]) | (after == BREAK_FORM)
    goes_on = np.array([form[1:2].islower() or form[1:2].isdigit() for form in following])
    ends = ends_chunk & ((kind == Dot.FULL_STOP) | ((kind == Dot.MAY_END) & ~goes_on))
    ends |= has_break & (after == BREAK_FORM)
    stream = corpus.stream[:].astype(np.uint32)
    stream[at] = np.where(kind > 0, abbreviation, full_stop)
    repeats = np.ones(len(stream), dtype=np.uint8)
    dropped, added = at[has_break & ~ends] + 1, at[ends & ~has_break]
    repeats[dropped], repeats[added] = 0, 2
    stream = stream.repeat(repeats)

    def moved(positions: Ints) -> Ints:
        shifted: Ints = positions + added.searchsorted(positions) - dropped.searchsorted(positions)
        return shifted

    stream[moved(added) + 1] = BREAK_FORM
    return Corpus(Strings.pack(forms), PackedInts.pack(stream, np.uint16), moved(corpus.starts))
