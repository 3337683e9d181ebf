"""Which general words take a capital, from the Hunspell dictionaries that `spylls` ships.

The frequency lists and CMU's model are all lower case, so they can't tell "monday" from "money".
"""

from collections.abc import Collection
from dataclasses import dataclass
from importlib.resources import files
from itertools import chain

from lm.russian.morphology import Morphology
from lm.spelling.hunspell import open_dictionary
from lm.text.case import has_inner_capital

# The dictionary has these both ways, but the name is what people nearly always mean.
_USUALLY_NAMES = (
    "I John China Japan French Google Twitter August Christian Smith Peter Tom Mike Martin Lee "
    "Harry Jack Tony Bob Wales Pacific Catholic Bible Soviet Dutch Oxford Charlie Jimmy Amazon "
    "Roman Ford Maria Josh Johnny Billy Rick Ted Ken Graham Carter Warren Nelson Welsh Congress "
    "Mrs Ms iPhone iPad iOS"
)
_RUSSIAN_ENDINGS = ("", "ой", "ей", "ом", "ем", "ым", *"аяыиеуюоьй")


@dataclass(frozen=True)
class Spellings:
    names: dict[str, str]  # lower case to the right spelling
    correct: frozenset[str]  # the words and names that the dictionary has, in lower case
    also_names: frozenset[str] = frozenset()  # words such as cruise, which are names too


def spellings(language: str, words: Collection[str]) -> Spellings:
    """For English or Russian."""
    return _english(words) if language == "en" else _russian(words)


def _english(words: Collection[str]) -> Spellings:
    dictionary = open_dictionary("en")
    assert dictionary
    names, correct, also_names = {}, set(), set()
    for word in words:
        if options := {form.spelling for form in dictionary.forms(word)}:
            correct.add(word)
            if word not in options:  # "Al" goes before "AL", which is only an abbreviation
                names[word] = max(options, key=lambda form: (not form.isupper(), form))
            elif word.title() in options or (word[-1] == "s" and word[:-1] in also_names):
                also_names.add(word)
    for name in _USUALLY_NAMES.split():
        names |= {name.lower(): name, f"{name.lower()}'s": f"{name}'s"}
    return Spellings(names, frozenset(correct | names.keys()), frozenset(also_names))


def _russian(words: Collection[str]) -> Spellings:
    """This dictionary does not inflect names, so a word is matched by what precedes its ending."""
    text = (files("spylls") / "hunspell" / "data" / "ru" / "ru.dic").read_text("koi8-r")
    stems = [line.partition("/")[0] for line in text.splitlines()[1:] if line]
    common = {stem for stem in stems if stem.islower()}
    exact = {stem.lower(): stem for stem in stems if not stem.islower()}
    common_bases = {stem.rstrip("аяоеьйыи") for stem in common} | common
    name_bases = {
        lower[:-1] if lower[-1] in "аяьй" else lower
        for lower, stem in exact.items()
        if len(stem) > 3 and not has_inner_capital(stem)
    }
    named = {base + ending for base in name_bases for ending in _RUSSIAN_ENDINGS} | exact.keys()
    names = {}
    for word in named.intersection(words) - common:
        bases = {word.removesuffix(ending) for ending in _RUSSIAN_ENDINGS}
        if exact.get(word, word).isupper() or bases.isdisjoint(common_bases):
            names[word] = exact.get(word, word.capitalize())
    morphology, listed = Morphology(), list(words)
    parses = morphology.parse(listed)
    known = parses.words[~morphology.has("Erro", "Dist", "Init")[parses.tags]]
    return Spellings(names, frozenset(chain(map(listed.__getitem__, known.tolist()), names)))
