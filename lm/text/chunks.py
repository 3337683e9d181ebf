"""Splits a chunk, which is a run of text without spaces, into forms.

A form is a token as it was written: in its own case, and with a leading space if it had one.
The chunk `(Hello,` has the forms " (", "Hello" and ",". Chunks repeat a great deal, so training
splits each distinct chunk only once.
"""

import re
from functools import lru_cache
from typing import TypeVar

import regex

from lm.arrays import Ints
from lm.text.lines import BREAK, NEWLINE
from lm.text.redaction import PLACEHOLDERS, TOO_LONG, redact_chunk

MAX_TOKEN_LENGTH = 1000
DASH = "—"
ABBREVIATION_DOT = "․"  # U+2024: counted apart from the full stop, as the sentence goes on
QUOTE_PAIRS = {"“": "”", "‘": "’", "«": "»", "(": ")", "[": "]", "{": "}"}
CLOSERS = frozenset(QUOTE_PAIRS.values())
STOPS = frozenset(".!?…。！？।؟")
APOSTROPHES = "'’ʼ"

# A chunk's bit flags, for finding sentence boundaries: it ends a sentence; it ends one unless the
# next chunk starts in lower case; it starts in lower case; it is a dash.
ENDS, ENDS_BEFORE_CAPITAL, STARTS_LOWER, IS_DASH = 1, 2, 4, 8

LETTERS = r"\p{L}[\p{L}\p{M}\u200c\u200d]*+"
_ALPHANUMERIC = r"[\p{L}\p{N}][\p{L}\p{N}\p{M}\u200c\u200d]*+"
_TOKEN = regex.compile(
    rf"{_ALPHANUMERIC}(?:(?:['’](?=\p{{L}})|(?<=\d)[.,:](?=\d)){_ALPHANUMERIC})*+"
    rf"|{'|'.join(PLACEHOLDERS)}|\.{{2,}}|-{{2,}}|(?!_)\X"
)
_ASCII_TOKEN = re.compile(
    r"[A-Za-z0-9]++(?:(?:'(?=[A-Za-z])|(?<=\d)[.,:](?=\d))[A-Za-z0-9]++)*+"
    rf"|{'|'.join(PLACEHOLDERS)}|\.{{2,}}|-{{2,}}|[!-^`-~]"
)
TOO_LONG_RUN = re.compile(rf"(?<!\w)\w{{{MAX_TOKEN_LENGTH + 1},}}+")
_WORD = regex.compile(rf"{LETTERS}(?:'{LETTERS})*+")
_INVISIBLE = regex.compile(r"[\p{Cc}\p{Cs}\p{Cf}--[\u200c\u200d]]", regex.V1)
_LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "ʼ": "'"})
_QUOTES = {**dict.fromkeys('"“”„', "“”"), **dict.fromkeys("'‘’", "‘’")}
# Abbreviations that never end a sentence, and those that may.
_NEVER_LAST = frozenset(
    """
    mr mrs ms dr prof st mt messrs rev hon capt col lt sgt vs cf e.g i.e
    ул проф акад тов св т.е т.к т.н
    """.split()
)
_SOMETIMES_LAST = frozenset(
    """
    etc jr sr inc ltd co corp approx vol pp a.m p.m feb aug sept oct nov dec
    г гг т д е п др пр см стр руб коп тыс млн млрд т.д т.п
    """.split()
)
_ABBREVIATIONS = _NEVER_LAST | _SOMETIMES_LAST
_WORD_IN_MARKS = re.compile(r"""([("'\[{“«]{0,3})([A-Za-zА-яЁё]{2,19})([-.,;:!?)"'\]}”»…]{0,4})""")

Flags = TypeVar("Flags", int, Ints)


def fold(form: str) -> str:
    """The token that a form is counted as."""
    token = form.lstrip(" ").lower()
    if token.isascii() or len(token) == 1:
        return token
    return token.replace("’", "'").replace("i\u0307", "i")


def is_word(token: str) -> bool:
    """Whether a token is letters with their marks and inner apostrophes."""
    if token.isascii() and "'" not in token:
        return token.isalpha()
    return token.isalpha() or _WORD.fullmatch(token) is not None


def ends_sentence(this: Flags, following: Flags, second: Flags) -> Flags:
    """Non-zero if a sentence ends after a chunk, given its flags and those of the next two."""
    # `flags // BIT` shifts that flag to the lowest bit, for integers and arrays alike.
    # A dash and a lower-case word continue the sentence after speech: — Почему? — спросил он.
    speech_tag = (following // IS_DASH) & (second // STARTS_LOWER)
    before_capital = (this // ENDS_BEFORE_CAPITAL) & ~(following // STARTS_LOWER)
    ends: Flags = (this | before_capital) & ~speech_tag & ENDS
    return ends


def split_chunk(chunk: str) -> tuple[list[str], int]:
    """The forms in a chunk, and its flags."""
    if (found := _WORD_IN_MARKS.fullmatch(chunk)) and found[2].lower() not in _ABBREVIATIONS:
        # Fast path for a plain word in punctuation: the punctuation splits the same way around
        # any word, so its result is cached.
        word = found[2]
        before, after, flags = _marks_around(found[1], found[3])
        if before:
            return [*before, word, *after], flags
        return [" " + word, *after], flags | STARTS_LOWER * word[0].islower()
    return _split_any(chunk)


@lru_cache(maxsize=1 << 12)
def _marks_around(opening: str, closing: str) -> tuple[list[str], list[str], int]:
    forms, flags = _split_any(f"{opening}Word{closing}")
    at = [form.lstrip(" ") for form in forms].index("Word")
    return forms[:at], forms[at + 1 :], flags


def _split_any(chunk: str) -> tuple[list[str], int]:
    if chunk in (BREAK, NEWLINE):
        return [chunk], 0
    if len(chunk) > MAX_TOKEN_LENGTH:  # first, so that the slower patterns never see such a run
        chunk = TOO_LONG_RUN.sub(TOO_LONG, chunk)
    if not chunk.isascii() or not chunk.isprintable():
        chunk = _INVISIBLE.sub("", chunk).translate(_LIGATURES)
    chunk = redact_chunk(chunk)
    forms = (_ASCII_TOKEN if chunk.isascii() else _TOKEN).findall(chunk)
    if not forms:
        return [], 0
    if len(chunk) > MAX_TOKEN_LENGTH:
        forms = [TOO_LONG if len(form) > MAX_TOKEN_LENGTH else form for form in forms]
    forms = [DASH] if forms == ["-"] else _normalize_punctuation(forms)
    flags = (
        _ending_flags(forms) | STARTS_LOWER * forms[0][0].islower() | IS_DASH * (forms == [DASH])
    )
    forms[0] = " " + forms[0]
    return forms, flags


def _normalize_punctuation(forms: list[str]) -> list[str]:
    """Give each kind of quote, dash and dot one spelling, and split sentences run together."""
    normalized: list[str] = []
    for index, form in enumerate(forms):
        if form[0].isalnum():
            pass
        elif form in _QUOTES:
            opens = not normalized or (
                (normalized[-1] in QUOTE_PAIRS or normalized[-1] in (DASH, BREAK, ":"))
                and index + 1 < len(forms)
                and forms[index + 1][0].isalnum()
            )
            if not opens and normalized[-1] == BREAK:
                normalized.insert(-1, _QUOTES[form][1])
                continue
            form = _QUOTES[form][not opens]
        elif form.startswith("--") or form in "—–―":
            form = BREAK if _last_mark(normalized) in STOPS else DASH
        elif form.startswith(".."):
            form = "…"
        elif form == "." and _abbreviation(forms, index):
            form = ABBREVIATION_DOT
        normalized.append(form)
    return normalized


def _abbreviation(forms: list[str], dot: int) -> int:
    """0 if no abbreviation stands before `dot`; 1 if one that can end a sentence; else 2."""
    if not dot or not (word := forms[dot - 1]).isalpha():
        return 0
    dotted = dot > 2 and forms[dot - 2] in (".", ABBREVIATION_DOT) and len(forms[dot - 3]) == 1
    name = f"{forms[dot - 3]}.{word}".lower() if dotted else word.lower()
    if name in _NEVER_LAST:
        return 2
    if len(word) == 1 and dot + 1 < len(forms) and forms[dot + 1].isalpha():
        return 2
    is_initial = len(word) == 1 and (dotted or (word.isupper() and word not in "IЯ"))
    if name in _SOMETIMES_LAST and (dotted or not is_initial):
        return 1
    return 2 * is_initial


def _last_mark(forms: list[str]) -> str:
    for form in reversed(forms):
        if form not in CLOSERS:
            return form
    return ""


def _ending_flags(forms: list[str]) -> int:
    if forms[-1] == ABBREVIATION_DOT:
        return ENDS_BEFORE_CAPITAL * (_abbreviation(forms, len(forms) - 1) == 1)
    mark = _last_mark(forms)
    if mark not in STOPS:
        return 0
    return ENDS_BEFORE_CAPITAL if mark == "…" or (mark != "." and mark != forms[-1]) else ENDS
