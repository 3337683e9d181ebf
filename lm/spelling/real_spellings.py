"""Gives the words of a case-folded list their real spellings: Straße for strasse."""

from collections import defaultdict
from collections.abc import Mapping

from lm.spelling.hunspell import Dictionary, WordForm

_SHORTEST_TAIL = 5  # a shorter word ends too many others by chance
_NOUN_EVIDENCE = 0.07  # the least that a noun's other forms and compounds have of its frequency
# The dictionaries have these in lower case too, but the name or noun is what people mostly mean.
_USUALLY_NAMES = {
    "de": "frage angst rolle nähe erde sonne stelle folge stimme beginn ehe kosten",
    "es": "españa francia china argentina chile colombia",
    "fr": "paris france chine japon marie",
    "it": "italia roma milano",
    "pl": "polsce warszawa warszawy warszawie",
    "tr": "ırak ahmet ali",
}
_USUALLY_NOT_NOUNS = {"falls", "rechts", "halt", "fest"}


def real_spellings(
    frequencies: Mapping[str, float], dictionary: Dictionary
) -> dict[str, list[str]]:
    """For each word that the dictionary has, its spellings: masse gives Masse and Maße.

    Of spellings that differ only in case, the one with the fewest capitals is kept.
    """
    forms = {word: found for word in frequencies if (found := dictionary.forms(word))}
    nouns = set(_USUALLY_NAMES.get(dictionary.language, "").split())
    if dictionary.language == "de":
        nouns |= _usually_nouns(frequencies, forms) - _USUALLY_NOT_NOUNS
    spellings = {}
    for word, found in forms.items():
        options = {form.spelling for form in found}
        if len(options) > 1:
            ranked = sorted((_capitals(s) != (word in nouns), _capitals(s), s) for s in options)
            options = set({s.lower(): s for _, _, s in reversed(ranked)}.values())
        spellings[word] = sorted(options)
    return spellings


def guess_spelling(language: str, word: str, spellings: Mapping[str, list[str]]) -> str:
    """For a word that the dictionary lacks, from the `spellings` of those that it has."""
    if language == "tr" and "'" in word:  # only a name has an apostrophe before its endings
        return {"i": "İ"}.get(word[0], word[0].upper()) + word[1:]
    return _guess_german(word, spellings) if language == "de" else word


def _guess_german(word: str, spellings: Mapping[str, list[str]]) -> str:
    """A compound that the dictionary lacks is spelled like its last part: Friedrichstraße."""
    for at in range(3, len(word) - _SHORTEST_TAIL + 1):
        if word[at:] in spellings:
            tail = spellings[word[at:]][0]
            head = spellings.get(word[:at], [word[:at]])[0]
            return (head + tail).lower() if tail.islower() else (head + tail).capitalize()
    return word


def _capitals(spelling: str) -> int:
    return sum(map(str.isupper, spelling))


def _usually_nouns(frequencies: Mapping[str, float], forms: dict[str, list[WordForm]]) -> set[str]:
    """Of the German words that are right in either case, those that are more often nouns.

    Relatives that have only one case decide: Häuser and Rathaus for Haus, hauste for haus.
    """
    by_stem: dict[str, float] = defaultdict(float)
    by_tail: dict[str, float] = defaultdict(float)
    either = {}
    for word, found in forms.items():
        cases = {form.spelling.islower() for form in found}
        if len(cases) == 2:
            either[word] = found
            continue
        for stem in {form.stem for form in found}:
            if stem.islower() in cases:
                by_stem[stem] += frequencies[word]
        if False in cases:
            for at in range(3, len(word) - 2):
                if word[:at] in forms or word[: at - 1] in forms:
                    by_tail[word[at:]] += frequencies[word]
    nouns = set()
    for word, found in either.items():
        stems = {form.stem for form in found}
        # A noun's other forms count only as far as compounds agree: Wege says little of wegen.
        other_forms = sum(by_stem[stem] for stem in stems if not stem.islower())
        as_noun = by_tail[word] + min(other_forms, 3 * by_tail[word])
        as_other = sum(by_stem[stem] for stem in stems if stem.islower())
        if as_noun > max(as_other, _NOUN_EVIDENCE * frequencies[word]):
            nouns.add(word)
    return nouns
