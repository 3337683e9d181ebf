"""Makes the general words follow the user's own spelling: British or US, Swiss or German."""

import re
from collections.abc import Iterable, Mapping

from lm.arrays import Strings

WITH_REGIONS = "en", "de"
_OUR = """arm behavi cand clam col demean endeav fav ferv flav harb hon hum lab neighb od parl ranc
rig rum sav savi splend tum val vap vig"""
_RE = "calib cent fib kilomet centimet millimet lit lust meag sab somb spect theat"
_LL = "cancel channel counsel dial duel equal fuel jewel label level marvel model signal travel"
_NOT_IZE = r"(?!(?:re|cap|down|over|under|out|up|super|mid)siz|belize)"
# For each convention: a US word, and its British form. Oxford writes -ize with the others' -our.
_BRITISH = {
    "-ise": [(rf"{_NOT_IZE}(\w{{3,}}[iy])z(e[sdr]?|ers|ing|able|ation(?:s|al)?)", r"\1s\2")],
    "-our": [
        (
            rf"((?:un|dis|mis)?(?:{'|'.join(_OUR.split())}))or"
            r"(|s|'s|ed|ing|ings|ful|less|abl[ey]|ites?|hoods?|ers?|y|(?<=vior)al)",
            r"\1our\2",
        ),
        (rf"({'|'.join(_RE.split())})er(|s|'s)", r"\1re\2"),
        (r"centered", "centred"),
        (rf"({'|'.join(_LL.split())})(ed|ing|ers?|ors?|ous)", r"\1l\2"),
        (r"(defen|offen|preten)se(s?)", r"\1ce\2"),
        (r"gray(|s|ish)", r"grey\1"),
    ],
}
_MAY_DIFFER = re.compile(r"[iy]z|or|er|el|al|nse|gray")
_FEWEST_USES = 3
_ALSO_WORDS = frozenset("masse massen busse bussen flosse flossen floss schoss dass".split())


def respellings(language: str, listed: Iterable[str], uses: Mapping[str, int]) -> dict[str, str]:
    """For the listed words, in lower case, that the user would spell otherwise. `uses` are theirs.

    Two spellings of an English word change places, so that the rarer one can still be completed.
    """
    if language == "de":
        return _swiss([word for word in listed if "ß" in word], uses)
    changes: dict[str, str] = {}
    for pairs in _british_pairs([word for word in listed if _MAY_DIFFER.search(word)]):
        if _prefers(pairs, uses):
            changes |= pairs | {british: us for us, british in pairs.items()}
    return changes


def respelled(words: Strings, changes: Mapping[str, str]) -> Strings:
    """A word keeps its first capital."""

    def changed(word: str) -> str:
        new = changes.get(word.lower())
        return word if new is None else new if word.islower() else new.capitalize()

    return Strings.pack(map(changed, words.unpack())) if changes else words


def _british_pairs(words: list[str]) -> Iterable[dict[str, str]]:
    lines = "\n".join(words)
    for rules in _BRITISH.values():
        yield {
            found[0]: found.expand(british)
            for us, british in rules
            for found in re.finditer(f"^{us}$", lines, re.MULTILINE)
        }


def _swiss(words: list[str], uses: Mapping[str, int]) -> dict[str, str]:
    pairs = {word: word.replace("ß", "ss") for word in words}
    telling = {word: swiss for word, swiss in pairs.items() if swiss not in _ALSO_WORDS}
    return pairs if _prefers(telling, uses) else {}


def _prefers(pairs: Mapping[str, str], uses: Mapping[str, int]) -> bool:
    """Whether the user mostly writes the second of each pair."""
    usual, other = (sum(uses.get(word, 0) for word in side) for side in (pairs, pairs.values()))
    return other >= _FEWEST_USES and other > 2 * usual
