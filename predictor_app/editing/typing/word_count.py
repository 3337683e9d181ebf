"""Counts words as a writer does: what stands between spaces, but for lone dashes and bullets."""

import re

_UNSPACED = "\u3041-\u30ff\u3400-\u9fff"  # kana and Han: each character counts as a word
_WORD = re.compile(rf"[{_UNSPACED}]|[^\W_][^\s{_UNSPACED}]*")


def count_words(text: str) -> int:
    return _WORD.subn("", text)[1]  # unlike `findall`, it makes no string for each word


def words_gained(before: str, old: str, new: str, after: str) -> int:
    """What replacing `old` adds to the count. Only the words that touch it are read."""
    left, right = before.rpartition(" ")[2], after.partition(" ")[0]
    return count_words(left + new + right) - count_words(left + old + right)
