"""Finds the snippet whose short form has just been typed."""

import unicodedata
from collections.abc import Iterator, Mapping

import regex

from lm.explanation import SNIPPET, Explanation, SourceExplanation
from lm.suggest.offer import Offer
from lm.text.words import unfinished_word

_SEARCHED = 100  # characters before the cursor; enough for a short form with its accents apart
_WORD_CHARACTER = regex.compile(r"[\p{L}\p{N}\p{M}]")
_IN_NUMBER = regex.compile(r"(?<=\d[.,:])\d")
_LOWER_CASE_WORD = regex.compile(r"\p{Ll}[\p{Ll}\p{M}'’-]*+[,.:;!?…]*+(?:\s|\Z)")


def snippet_offer(snippets: Mapping[str, str], before: str) -> Offer | None:
    """For the longest short form that ends `before`. `snippets` has the texts by short form."""
    for typed in _endings(before) if snippets else ():
        short = unicodedata.normalize("NFC", typed)
        if short in snippets:
            return Offer(snippets[short], 1.0, typed, is_snippet=True)
        for uncapitalized in (short[0].lower() + short[1:], short.lower()):
            if uncapitalized in snippets:
                return Offer(_capitalized(snippets[uncapitalized]), 1.0, typed, is_snippet=True)
    return None


def with_snippet(snippet: Offer | None, words: list[Offer], k: int) -> list[Offer]:
    if snippet is None or k < 1:
        return words
    return [snippet, *(offer for offer in words if offer.word != snippet.word)][:k]


def snippet_explanation(snippet: Offer) -> Explanation:
    """Its `token` is the short form. No model takes part, so there is no backoff path."""
    source = SourceExplanation(SNIPPET, weight=1.0, probability=1.0, contribution=1.0, levels=())
    return Explanation(snippet.word, snippet.typed, 1.0, (), SNIPPET, True, True, (source,))


def _endings(before: str) -> Iterator[str]:
    """The ends of the last run without spaces, longest first, that don't begin inside a word."""
    if not before[-1:].strip():
        return
    run = before[-_SEARCHED:].rsplit(maxsplit=1)[-1]
    word_start = len(run) - len(unfinished_word(run))
    for start in range(len(run)):
        follows_word = start > word_start or (start and _WORD_CHARACTER.match(run[start - 1]))
        is_inside = follows_word and _WORD_CHARACTER.match(run[start])
        if not (is_inside or _IN_NUMBER.match(run, start)):
            yield run[start:]


def _capitalized(text: str) -> str:
    """An address, or a name such as iPhone, keeps its case."""
    return text[0].title() + text[1:] if _LOWER_CASE_WORD.match(text) else text
