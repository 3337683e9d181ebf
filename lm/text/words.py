"""What a word is: letters and digits, and the marks that join them (SOC2, AT&T, sign-off)."""

import re

import regex

APOSTROPHES = "'’ʼ"
HYPHENS = "-‐‑"
LETTERS = r"\p{L}[\p{L}\p{M}\u200c\u200d]*+"
ALPHANUMERIC = r"[\p{L}\p{N}][\p{L}\p{N}\p{M}\u200c\u200d]*+"
_JOINER = r"""
    ['’ʼ&·״](?=\p{L})               # don't, AT&T, col·lecció
    | (?<=[\p{L}\p{M}])[-‐‑] | [-‐‑](?=\p{L})     # sign-off, COVID-19, 10-year; but not 1993-2000
    | (?<=\d)[.,:](?=\d)            # 3.50
    | (?<=[A-Za-z\d_]{2})\.(?=(?:[a-z]{2,4}|[ch])\b)      # Node.js, main.c
    | (?<=[A-Za-z\d])_{1,2}(?=[A-Za-z\d])                 # flush_drafts
"""
_SUFFIX = r"(?:(?<=[A-Za-z])(?:\+\+|\#)(?![\w+\#]))?"  # C++, C#
# Matches a word or a number. Compile it with the VERBOSE flag.
WORD_OR_NUMBER = rf"{ALPHANUMERIC}(?:(?:{_JOINER}){ALPHANUMERIC})*+{_SUFFIX}"
# The same for ASCII text, which the standard library's engine matches twice as fast.
ASCII_WORD_OR_NUMBER = (
    WORD_OR_NUMBER.replace(ALPHANUMERIC, "[A-Za-z0-9]++")
    .replace(r"[\p{L}\p{M}]", "[A-Za-z]")
    .replace(r"\p{L}", "[A-Za-z]")
)

_WORD = regex.compile(rf"(?=.*\p{{L}}){WORD_OR_NUMBER}", regex.VERBOSE)
_CHARACTER = r"[\p{L}\p{N}\p{M}\u200c\u200d]"
_REST = regex.compile(rf"(?:(?:{_JOINER})?{_CHARACTER})*+{_SUFFIX}", regex.VERBOSE)
# Matched backwards from the cursor. The word may end in a joiner that has nothing after it yet.
_UNFINISHED = regex.compile(
    rf"""(?r)(?:{_CHARACTER}++(?:{_JOINER} | (?<=[A-Za-z\d_]{{2}})\.(?=[a-z]$)))*
    {_CHARACTER}++(?:(?<=[\p{{L}}\p{{M}}])[-‐‑&'’ʼ·] | (?<=[A-Za-z])(?:\+\+?|\#|_))?""",
    regex.VERBOSE,
)
_LAST_PART = re.compile(r"[^-‐‑&.]*$")
# French, Italian and Catalan words that lose their vowel before another: l'hôpital, dell'anno.
_ELIDED = re.compile(
    r"(?:[cdjlmnstv]|\w*qu|un|(?:[adns]|da|co|que|be)[eu]?ll|quest|\w+un|sant|tutt|anch|dov|com)"
    rf"[{APOSTROPHES}]",
    re.IGNORECASE,
)
_LONGEST_UNFINISHED = 100
_LAST_APOSTROPHE = regex.compile(r"(?r)(?<=\p{L})['’](?=\p{L}|\Z)")
_INNER_APOSTROPHE = re.compile("’(?:(?=.)|(?<=.’))")
_STYLE_CHARACTERS = 5000


def is_word(token: str) -> bool:
    """Whether a token may be offered. It needs a letter, so numbers and marks are not words."""
    return token.isalpha() or _WORD.fullmatch(token) is not None


def is_identifier(token: str) -> bool:
    """A name from a program, or of a file. It has one spelling, wherever it stands."""
    return "_" in token or "." in token


def fold(form: str) -> str:
    """The token that a form is counted as."""
    token = form.lstrip(" ").lower()
    if token.isascii() or len(token) == 1:
        return token
    return token.replace("’", "'").replace("i\u0307", "i")


def fold_lines(forms: str) -> str:
    """`fold` for a form a line, many times faster than a call for each."""
    tokens = forms.removeprefix(" ").replace("\n ", "\n").lower().replace("i\u0307", "i")
    return _INNER_APOSTROPHE.sub("'", tokens) if "’" in tokens else tokens


def unfinished_word(text: str) -> str:
    """The word that is being typed at the end of `text`, or ""."""
    tail = text[-_LONGEST_UNFINISHED:]
    last = tail.rpartition(" ")[2]
    if last.isalpha():
        return last
    found = _UNFINISHED.match(tail)
    word = found[0] if found else ""
    while word and not word[0].isalnum():  # an accent or a joiner that belongs to an emoji
        word = word[1:]
    return word if any(map(str.isalpha, word)) else ""


def rest_of_word(line: str, column: int) -> str:
    """What follows `column` of the word that it is in, or that begins there."""
    if not line[max(0, column - 1) : column].isalnum() and not line[column : column + 1].isalnum():
        return ""
    found = _REST.match(line, column)
    return found[0] if found else ""


def split_head(typed: str) -> tuple[str, str]:
    """An unfinished word as the parts that are finished, with their joiner, and the last part."""
    if typed.isalpha():
        return "", typed
    last = _LAST_PART.search(typed)
    at = last.start() if last else 0
    if elided := _ELIDED.match(typed, at):
        at = elided.end()
    return typed[:at], typed[at:]


def apostrophe_in_use(before: str, after: str) -> str:
    """The last apostrophe inside a word before the cursor, or else one after it, or else "'"."""
    found = _LAST_APOSTROPHE.search(before[-_STYLE_CHARACTERS:])
    found = found or _LAST_APOSTROPHE.search(after[:_STYLE_CHARACTERS])
    return found[0] if found else "'"
