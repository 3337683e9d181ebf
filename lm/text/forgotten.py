"""Recognises a forgotten word in any case, and inside a possessive, an elision or a compound."""

import re
from collections.abc import Collection
from functools import lru_cache

import regex

from lm.text.vocabulary import Vocabulary
from lm.text.words import WORD_OR_NUMBER, fold

_WORD = regex.compile(WORD_OR_NUMBER, regex.VERBOSE)
_PART = regex.compile(r"[\p{L}\p{N}\p{M}\u200c\u200d]+")
# "Don" is not in "don't", nor "re" in "we're".
_CONTRACTION = re.compile(r"\w{1,6}n't\b|'(?:ll|re|ve)\b")
_HIDDEN = "…"


def holds_forgotten(word: str, forgotten: Collection[str]) -> bool:
    """`forgotten` has folded tokens."""
    return bool(forgotten) and any(part in forgotten for part in _parts(word))


def forgotten_ids(vocabulary: Vocabulary, forgotten: Collection[str]) -> list[int]:
    """The ids of all the tokens that hold one."""
    if not forgotten:
        return []
    lines, ids = fold(vocabulary.tokens.text()), set()
    for word in filter(None, forgotten):
        token_id = counted = 0
        for found in re.finditer(re.escape(word), lines):
            token_id, counted = token_id + lines.count("\n", counted, found.start()), found.start()
            ids.add(token_id)
    return [token_id for token_id in ids if holds_forgotten(vocabulary[token_id], forgotten)]


def without_forgotten(text: str, forgotten: Collection[str]) -> str:
    """`text` with an ellipsis for each word that holds one."""
    return _WORD.sub(lambda word: _HIDDEN if holds_forgotten(word[0], forgotten) else word[0], text)


@lru_cache(maxsize=1 << 12)
def _parts(word: str) -> tuple[str, ...]:
    """The word, and each run of its parts: l'ex-mari has ex, mari, ex-mari and l'ex."""
    token = fold(word).replace("ʼ", "'")
    if token.isalpha():
        return (token,)
    stem = _CONTRACTION.sub(" ", token)
    spans = [part.span() for part in _PART.finditer(stem)]
    runs = (stem[start:end] for at, (start, _) in enumerate(spans) for _, end in spans[at:])
    # A lone letter, as in e-mail or d'accord, is not the word that was forgotten.
    return fold(word), *(run for run in runs if len(run) > 1)
