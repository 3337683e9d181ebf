"""Which general words take a capital, from the Hunspell dictionaries that `spylls` ships.

The frequency lists and CMU's model are all lower case, so they can't tell "monday" from "money".
"""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from importlib.resources import files
from typing import Any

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


def spellings(language: str, words: Iterable[str]) -> Spellings:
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


def _russian(words: Iterable[str]) -> Spellings:
    """This dictionary does not inflect names, so a word is matched by what precedes its ending."""
    stems = [stem for stem, _, _ in _entries("ru/ru", "koi8-r")]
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
    return Spellings(names, frozenset(_russian_forms(words) | names.keys()))


def _russian_forms(words: Iterable[str]) -> set[str]:
    """Those of `words` that the dictionary has. Inflecting it all is quicker than look-ups."""
    stems_by_flag: dict[str, list[str]] = defaultdict(list)
    entries = _entries("ru/ru", "koi8-r")
    for stem, _, flags in entries:
        for flag in flags:
            stems_by_flag[flag].append(stem.lower())
    wanted = {*words}
    with_yo = {word: word.replace("ё", "е") for word in wanted if "ё" in word}
    wanted.update(with_yo.values())  # the dictionary spells many words with е alone
    found = wanted.intersection(stem.lower() for stem, _, _ in entries)
    for flag, suffixes in _affixes("ru/ru").SFX.items():
        # A condition looks only at the last few letters, which many stems share.
        reach = max(len(re.findall(r"\[.*?\]|.", suffix.condition)) for suffix in suffixes)
        by_ending: dict[str, list[str]] = defaultdict(list)
        for stem in stems_by_flag[flag]:
            by_ending[stem[-reach:]].append(stem)
        bases: dict[tuple[str, str], list[str]] = {}
        for suffix in suffixes:
            if (key := (suffix.condition, suffix.strip)) not in bases:
                endings = filter(suffix.cond_regexp.search, by_ending)
                bases[key] = [s.removesuffix(suffix.strip) for e in endings for s in by_ending[e]]
            add = suffix.add
            found |= wanted.intersection([base + add for base in bases[key]])
    return found | {word for word, plain in with_yo.items() if plain in found}
