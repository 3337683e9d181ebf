"""A language's words and their frequencies, from `wordfreq`, cleaned for offering."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from lm.arrays import Arrays, Floats, Mask, Strings, from_group, to_group
from lm.general import junk
from lm.general.joined_words import elided_forms, elided_heads, hyphenated_words
from lm.general.proper_nouns import Spellings, spellings
from lm.languages.profanity import listed_obscenities, profanity_pattern
from lm.languages.wordfreq_files import frequent_words
from lm.russian.compounds import russian_compounds
from lm.spelling.dictionaries import BUNDLED
from lm.spelling.hunspell import open_dictionary
from lm.spelling.real_spellings import guess_spelling, real_spellings
from lm.text.words import fold

# wordfreq groups words by frequency, in steps of a hundredth of a power of ten.
_BANDS = 700  # down to one word in ten million
_FLOOR = 10 ** (-_BANDS / 100)


@dataclass(frozen=True)
class WordList:
    words: Strings  # cased as in mid-sentence, most frequent first
    frequencies: Floats  # [word]: its relative frequency; they sum to 1
    misspellings: Strings  # left out here, and to be left out of other general sources
    in_dictionary: Mask | None = None  # [word]; None if there was no dictionary to ask
    may_be_name: Mask | None = None  # [word]: in English, if it is a name too or unknown

    @classmethod
    def convert(cls, language: str) -> Self:
        listed = frequent_words(language, "best", _BANDS)
        known = spellings(language, listed) if language in BUNDLED else None
        cleaned = _clean_bundled(language, listed, known) if known else _clean(language, listed)
        frequencies, correct, wrong = cleaned
        is_profane = profanity_pattern(language).fullmatch
        obscene = listed_obscenities(language, listed)
        words = [w for w in frequencies if not (is_profane(w.lower()) or w.lower() in obscene)]
        words.sort(key=frequencies.__getitem__, reverse=True)
        may_be_name = None
        if known and language == "en":
            may_be_name = np.array([one in known.also_names or one not in correct for one in words])
        shares = np.array([frequencies[word] for word in words])
        return cls(
            Strings.pack(words),
            (shares / shares.sum()).astype(np.float32),
            Strings.pack(sorted(wrong)),
            np.array([word in correct for word in words]) if correct else None,
            may_be_name,
        )

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Self:
        words, wrong = (Strings(**from_group(name, arrays)) for name in ("words", "misspellings"))
        masks = arrays.get("in_dictionary"), arrays.get("may_be_name")
        return cls(words, arrays["frequencies"], wrong, *masks)

    def arrays(self) -> Arrays:
        arrays = {name: part for name, part in vars(self).items() if isinstance(part, np.ndarray)}
        arrays |= to_group("words", self.words.arrays())
        return arrays | to_group("misspellings", self.misspellings.arrays())


def _clean_bundled(
    language: str, listed: dict[str, float], known: Spellings
) -> tuple[dict[str, float], set[str], set[str]]:
    """Frequencies by real spelling, the spellings that the dictionary has, and the junk."""
    find_wrong = junk.misspellings if language == "en" else junk.fragments
    wrong = find_wrong(listed, known.correct)
    wrong |= junk.mixed_scripts(listed.keys() - known.correct)
    compounds: dict[str, float] = {}
    if language == "ru":
        compounds, bound_parts = russian_compounds(listed)
        wrong |= bound_parts
    frequencies = {known.names.get(w, w): share for w, share in listed.items() if w not in wrong}
    return frequencies | compounds, {*known.correct, *known.names.values(), *compounds}, wrong


def _clean(language: str, listed: dict[str, float]) -> tuple[dict[str, float], set[str], set[str]]:
    """Like `_clean_bundled`, with the system's dictionary if there is one."""
    dictionary = open_dictionary(language)
    elided = elided_forms(language, listed, dictionary, _FLOOR)
    listed = listed | elided
    known = real_spellings(listed, dictionary) if dictionary else {}
    wrong = junk.mixed_scripts(listed) | elided_heads(language, listed, set(known))
    if known:
        wrong |= junk.unmarked_spellings(listed, known) | junk.fragments(listed, known)
    elif language != "vi":  # where nearly every syllable is a word both with marks and without
        wrong |= junk.rare_unmarked_spellings(listed)
    frequencies = hyphenated_words(language, listed, dictionary, _FLOOR)
    correct = {spelling for options in known.values() for spelling in options}
    if dictionary and known:
        correct.update(word for word in frequencies if dictionary.accepts(fold(word)))
    for word, share in listed.items():
        if word not in wrong:
            options = known.get(word) or [guess_spelling(language, word, known)]
            frequencies |= dict.fromkeys(options, share / len(options))
    return frequencies, correct, wrong
