"""Tells a mark that closes what stands before it from one that opens something new."""

import re

import regex

_CLOSING = regex.compile(r"[\p{Terminal_Punctuation}\p{Close_Punctuation}…%‰‱٪™®]")
_FINAL_QUOTE = regex.compile(r"\p{Final_Punctuation}")
_WIDE = regex.compile(r"[\p{East_Asian_Width=Wide}\p{East_Asian_Width=Fullwidth}]")
# For each quote, those that it can close. German closes „ with “, and » with «.
_OPENED_BY = {
    '"': '"„“', "'": "'", "”": "“„”", "“": "„", "’": "‘‚’", "‘": "‚",
    "»": "«»", "«": "»", "›": "‹›", "‹": "›",
}  # fmt: skip
# Languages in which a quotation may open with what Unicode calls a final quote.
_OPENS_IN = {"»": "de da cs sk sl sh hu pl sv fi", "›": "de da", "”": "sv fi"}
_EMPHASIS = "*_~`"
_PAIRED = re.compile(r"""\\.|([*_~`])\1*|["'“”„‘’‚«»‹›]""")
_BEFORE_OPENER = "([{—–-/*_~\"'“„‘«"


def closes(mark: str, before: str, language: str = "") -> bool:
    """Whether `mark` belongs to the end of `before`, which is its paragraph so far."""
    if mark in _EMPHASIS or mark in _OPENED_BY:
        if any(opener in _OPENED_BY.get(mark, mark) for opener in _still_open(before)):
            return True
        if mark == "’" or language in _OPENS_IN.get(mark, "").split():
            return False
    return bool(_CLOSING.match(mark) or _FINAL_QUOTE.match(mark))


def takes_space_after(mark: str) -> bool:
    """The marks of Chinese and Japanese have their space built in."""
    return not _WIDE.match(mark)


def _still_open(text: str) -> list[str]:
    """The quotes and the characters of Markdown's emphasis that nothing has closed yet."""
    opened: list[str] = []
    for found in _PAIRED.finditer(text):
        previous, following = text[found.start() - 1 : found.start()], text[found.end() :][:1]
        if found[0][0] == "\\" or (previous.isalnum() and following.isalnum()):
            continue  # escaped, or inside a word: don't, snake_case
        for mark in found[0]:
            openers = [opener for opener in opened if opener in _OPENED_BY.get(mark, mark)]
            if openers and (previous.strip() or (mark in "»›" and not following.isalnum())):
                opened.remove(openers[-1])
            elif previous.strip() in _BEFORE_OPENER and (following.strip() or mark in "«‹"):
                # A tilde before a number means "about".
                opened += [mark] * (mark != "~" or len(found[0]) == 2)
    return opened
