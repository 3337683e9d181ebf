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
from lm.redaction import PLACEHOLDERS, TOO_LONG, redact_chunk
from lm.text.abbreviations import ABBREVIATION_DOT, Abbreviations, Dot
from lm.text.lines import BREAK, NEWLINE
from lm.text.words import ASCII_WORD_OR_NUMBER, WORD_OR_NUMBER
from lm.weak import weakly

MAX_TOKEN_LENGTH = 1000
DASH = "—"
QUOTE_PAIRS = {"“": "”", "‘": "’", "«": "»", "(": ")", "[": "]", "{": "}"}
CLOSERS = frozenset(QUOTE_PAIRS.values())
STOPS = frozenset(".!?…。！？।؟")

# A chunk's bit flags, for finding sentence boundaries: it ends a sentence; it ends one unless the
# next chunk starts in lower case; it starts in lower case; it is a dash.
ENDS, ENDS_BEFORE_CAPITAL, STARTS_LOWER, IS_DASH = 1, 2, 4, 8

TOO_LONG_RUN = re.compile(rf"(?<!\w)\w{{{MAX_TOKEN_LENGTH + 1},}}+")
_MARKS = rf"{'|'.join(PLACEHOLDERS)}|\.{{2,}}|-{{2,}}"
_TOKEN = regex.compile(rf"{WORD_OR_NUMBER}|{_MARKS}|(?!_)\X", regex.VERBOSE)
_ASCII_TOKEN = re.compile(rf"{ASCII_WORD_OR_NUMBER}|{_MARKS}|[!-^`-~]", re.VERBOSE)
_INVISIBLE = regex.compile(r"[\p{Cc}\p{Cs}\p{Cf}--[\u200c\u200d]]", regex.V1)
_VARIANTS = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "ʼ": "'"})
_QUOTES = {**dict.fromkeys('"“”„', "“”"), **dict.fromkeys("'‘’", "‘’")}
_WORD_IN_MARKS = re.compile(r"""([("'\[{“«]{0,3})([A-Za-zА-яЁё]{2,19})([-.,;:!?)"'\]}”»…]{0,4})""")

Flags = TypeVar("Flags", int, Ints)


def ends_sentence(this: Flags, following: Flags, second: Flags) -> Flags:
    """Non-zero if a sentence ends after a chunk, given its flags and those of the next two."""
    # `flags // BIT` shifts that flag to the lowest bit, for integers and arrays alike.
    # A dash and a lower-case word continue the sentence after speech: — Почему? — спросил он.
    speech_tag = (following // IS_DASH) & (second // STARTS_LOWER)
    before_capital = (this // ENDS_BEFORE_CAPITAL) & ~(following // STARTS_LOWER)
    ends: Flags = (this | before_capital) & ~speech_tag & ENDS
    return ends


class ChunkSplitter:
    def __init__(self, abbreviations: Abbreviations) -> None:
        self.abbreviations = abbreviations
        self._marks_around = lru_cache(maxsize=1 << 12)(weakly(self._split_marks))

    def split(self, chunk: str) -> tuple[list[str], int]:
        """The forms in a chunk, and its flags."""
        found = _WORD_IN_MARKS.fullmatch(chunk)
        if not found or ("." in found[3] and self.abbreviations.of_word(found[2])):
            return self.split_any(chunk)
        # Fast path for a plain word in punctuation: the punctuation splits the same way around
        # any word, so its result is cached.
        word = found[2]
        before, after, flags = self._marks_around(found[1], found[3])
        if before:
            return [*before, word, *after], flags
        return [" " + word, *after], flags | STARTS_LOWER * word[0].islower()

    def split_any(self, chunk: str) -> tuple[list[str], int]:
        """`split` without its fast path."""
        if chunk in (BREAK, NEWLINE):
            return [chunk], 0
        if len(chunk) > MAX_TOKEN_LENGTH:  # first, so that the slower patterns never see such a run
            chunk = TOO_LONG_RUN.sub(TOO_LONG, chunk)
        if not chunk.isascii() or not chunk.isprintable():
            chunk = _INVISIBLE.sub("", chunk).translate(_VARIANTS)
        chunk = redact_chunk(chunk)
        forms = (_ASCII_TOKEN if chunk.isascii() else _TOKEN).findall(chunk)
        if not forms:
            return [], 0
        if len(chunk) > MAX_TOKEN_LENGTH:
            forms = [TOO_LONG if len(form) > MAX_TOKEN_LENGTH else form for form in forms]
        forms = [DASH] if forms == ["-"] else self._normalize_punctuation(forms)
        goes_on = forms[0][0].islower() or forms[0][0].isdigit()  # as after "vol."
        flags = self._ending_flags(forms) | STARTS_LOWER * goes_on | IS_DASH * (forms == [DASH])
        forms[0] = " " + forms[0]
        return forms, flags

    def _split_marks(self, opening: str, closing: str) -> tuple[list[str], list[str], int]:
        forms, flags = self.split_any(f"{opening}Wordless{closing}")
        at = [form.lstrip(" ") for form in forms].index("Wordless")
        return forms[:at], forms[at + 1 :], flags

    def _normalize_punctuation(self, forms: list[str]) -> list[str]:
        """Give each kind of quote, dash and dot one spelling, and split sentences run together."""
        normalized: list[str] = []
        for index, form in enumerate(forms):
            if form[0].isalnum():
                pass
            elif form == "»" and not index and forms[1:2] and forms[1][0].isalnum():
                form = "“"  # German has them »this way«
            elif form == "«" and index and not "".join(forms[index + 1 : index + 2]).isalnum():
                form = "”"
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
            elif form == "." and self.abbreviations.at(forms, index):
                form = ABBREVIATION_DOT
            normalized.append(form)
        return normalized

    def _ending_flags(self, forms: list[str]) -> int:
        if forms[-1] == ABBREVIATION_DOT:
            dot = self.abbreviations.at(forms, len(forms) - 1)
            return ENDS_BEFORE_CAPITAL if dot == Dot.MAY_END else 0
        mark = _last_mark(forms)
        if mark not in STOPS:
            return 0
        if forms[1:] == ["."] and len(forms[0]) < 3 and forms[0].isdigit():
            return ENDS_BEFORE_CAPITAL  # an ordinal, as in "der 3. große Sieg"
        return ENDS_BEFORE_CAPITAL if mark == "…" or (mark != "." and mark != forms[-1]) else ENDS


def _last_mark(forms: list[str]) -> str:
    for form in reversed(forms):
        if form not in CLOSERS:
            return form
    return ""
