"""Which general words take a capital, from the Hunspell dictionaries that `spylls` ships.

The frequency lists and CMU's model are all lower case, so they can't tell "monday" from "money".
"""

from collections.abc import Collection
from dataclasses import dataclass
from importlib.resources import files
from itertools import chain, compress
from typing import Any

from lm.general.inflection import is_inflected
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


def spellings(language: str, words: Collection[str]) -> Spellings:
    """For English or Russian."""
    return _english() if language == "en" else _russian(words)


def _entries(name: str, encoding: str) -> list[tuple[str, str, str]]:
    """(stem, "/", affix flags) for each line of a dictionary."""
    text = (files("spylls") / "hunspell" / "data" / f"{name}.dic").read_text(encoding)
    return [line.partition("/") for line in text.splitlines()[1:] if line]


def _affixes(name: str) -> Any:
    from spylls.hunspell import readers

    rules = files("spylls") / "hunspell" / "data" / f"{name}.aff"
    return readers.read_aff(readers.FileReader(str(rules)))[0]


def _english() -> Spellings:
    affixes = _affixes("en/en_US")
    forms: list[str] = []
    for stem, _, flags in _entries("en/en_US", "utf-8"):
        inflected = [stem] + [
            stem.removesuffix(suffix.strip) + suffix.add
            for flag in flags
            for suffix in affixes.SFX.get(flag, ())
            if suffix.cond_regexp.search(stem)
        ]
        prefixes = ["", *(prefix.add for flag in flags for prefix in affixes.PFX.get(flag, ()))]
        forms += [prefix + form for prefix in prefixes for form in inflected]
    common = {form for form in forms if form.islower()}
    # All-capital forms sort first, so that "Al" overrides "AL", which is only an abbreviation.
    cased = sorted(set(forms) - common, key=lambda form: (not form.isupper(), form))
    names = {form.lower(): form for form in cased if form.lower() not in common}
    for name in _USUALLY_NAMES.split():
        names |= {name.lower(): name, f"{name.lower()}'s": f"{name}'s"}
    return Spellings(names, frozenset(common | names.keys()))


def _russian(words: Collection[str]) -> Spellings:
    """This dictionary does not inflect names, so a word is matched by what precedes its ending."""
    entries = _entries("ru/ru", "koi8-r")
    stems = [stem for stem, _, _ in entries]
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
    with_yo = [word for word in words if "ё" in word]  # the dictionary has many with е alone
    asked = [*words, *(word.replace("ё", "е") for word in with_yo)]
    flags, suffixes = [flags for _, _, flags in entries], _affixes("ru/ru").SFX
    known = is_inflected(asked, "\n".join(stems).lower().split("\n"), flags, suffixes)
    return Spellings(names, frozenset(chain(compress([*words, *with_yo], known.tolist()), names)))
