"""Looks up case-folded words in a Hunspell dictionary, and gives back their real spellings.

`spylls` reads the affix rules, but its own look-up needs the spelling already, and takes minutes
for a frequency list. This one knows a prefix, two suffixes, and compounds marked by flags. It
leaves out COMPOUNDRULE and the checks at a compound's joints.
"""

import re
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from lm.errors import DamagedFileError
from lm.spelling.dictionaries import find_dictionary
from lm.text.words import fold
from lm.weak import weakly

_SHORTEST_PART = 3  # shorter parts make a compound of nearly any name
_MOST_PARTS = 4
_LONGEST_WORD = 60
_COMMENT = re.compile(r"\t.*| \w\w:.*")  # a line of a .dic file may end in notes on grammar

# spylls' rules by the letters that they add, those that they strip (both folded), and their flag.
_ByFlag: TypeAlias = dict[str, list[Any]]
_Rules: TypeAlias = dict[str, dict[str, _ByFlag]]


class WordForm(NamedTuple):
    spelling: str
    stem: str
    flags: frozenset[str]  # of the stem and the affixes
    is_whole: bool  # False if it needs another affix
    takes_prefix: bool = True


class Dictionary:
    def __init__(self, path: Path, language: str) -> None:
        from spylls.hunspell import readers

        self.language = language
        try:
            self._aff, context = readers.read_aff(readers.FileReader(path.with_suffix(".aff")))
            text = path.read_bytes().decode(context.encoding, "replace")
        except (OSError, ValueError, LookupError, TypeError, re.error) as error:
            raise DamagedFileError(f"{path} is not a Hunspell dictionary") from error
        if "\t" in text or ":" in text:
            text = _COMMENT.sub("", text)
        if context.ignore:
            text = text.translate(context.ignore.tr)
        self._to_inner, self._to_outer = _converter(self._aff.ICONV), _converter(self._aff.OCONV)
        self._parse_flags = context.parse_flags
        self._flags = cache(weakly(self._read_flags))
        self._lines = text.replace("’", "'").splitlines()[1:]  # the first is their number
        stems = [line.partition("/")[0].strip() for line in self._lines]
        keys = self.key("\n".join(stems)).split("\n") if stems else []
        # Lines with one key form a chain, which is far quicker to build than a list for each key.
        self._last: dict[str, int] = {}
        self._previous: dict[int, int] = {}
        for number, key in enumerate(keys):
            if key in self._last:
                self._previous[number] = self._last[key]
            self._last[key] = number

        prefixes = [rule for rules in self._aff.PFX.values() for rule in rules]
        suffixes = [rule for rules in self._aff.SFX.values() for rule in rules]
        continued = {flag for rule in suffixes for flag in rule.flags}
        self._prefixes, self._suffixes = self._index(prefixes), self._index(suffixes)
        self._inner = self._index([rule for rule in suffixes if self._aff.SFX.keys() & rule.flags])
        self._outer = self._index([rule for rule in suffixes if rule.flag in continued])
        self._endings = {add[at:] for add in self._suffixes for at in range(len(add) + 1)}
        self._beginnings = {add[:at] for add in self._prefixes for at in range(len(add) + 1)}
        # For l'eau, and then d'eau.
        self._unprefixed = lru_cache(1 << 8)(weakly(self._find_unprefixed))
        self._parts = lru_cache(1 << 16)(weakly(self._find_parts))

    def key(self, text: str) -> str:
        """`text` folded as wordfreq's lists are."""
        if self.language == "tr":
            text = text.replace("I", "ı").replace("İ", "i")
        return text.casefold().replace("’", "'")

    def forms(self, word: str) -> list[WordForm]:
        """Every word of the dictionary that folds to `word`, or failing that every compound."""
        # A dictionary may hold its words in a form of its own: ĳ for ij, or Korean in letters.
        found = self._inner_forms(inner := self._to_inner(word))
        found = found or (self._inner_forms(word) if inner != word else [])
        if not self._aff.OCONV:
            return found
        # The apostrophe is left to the document, which may have either kind.
        return [f._replace(spelling=self._to_outer(f.spelling).replace("’", "'")) for f in found]

    def _inner_forms(self, word: str) -> list[WordForm]:
        key, aff = self.key(word), self._aff
        found = self._unprefixed(key)
        if key[:1] in self._beginnings or "" in self._prefixes:
            found = [*found, *self._prefixed(key)]
        found = [f for f in found if f.is_whole and aff.ONLYINCOMPOUND not in f.flags]
        if not found and (aff.COMPOUNDFLAG or aff.COMPOUNDBEGIN) and len(key) <= _LONGEST_WORD:
            return self._compounds(key, aff.COMPOUNDBEGIN, _MOST_PARTS)
        if not aff.FORBIDDENWORD:
            return found
        forbidden = [form.spelling for form in found if aff.FORBIDDENWORD in form.flags]
        return [form for form in found if form.spelling not in forbidden]

    def accepts(self, token: str) -> bool:
        """Whether a lower-case token is a word or a name, or several with hyphens between."""
        if any(fold(form.spelling) == token for form in self.forms(token)):
            return True
        if self.language == "ru" and "ё" in token:  # the dictionary spells many with е alone
            return self.accepts(token.replace("ё", "е"))
        return "-" in token and all(map(self.accepts, token.split("-")))

    def hyphenated(self) -> list[str]:
        """The stems with a hyphen that are words as they stand."""
        keys = [key for key in self._last if "-" in key]
        return [form.spelling for key in keys for form in self.forms(key)[:1]]

    def _index(self, rules: list[Any]) -> _Rules:
        index: _Rules = {}
        for rule in rules:
            by_strip = index.setdefault(self.key(rule.add), {})
            by_strip.setdefault(self.key(rule.strip), {}).setdefault(rule.flag, []).append(rule)
        return index

    def _read_flags(self, written: str) -> frozenset[str]:
        try:
            return frozenset(self._parse_flags(written.split()[0]))
        except (LookupError, ValueError):  # no flags, or an alias that the .aff file lacks
            return frozenset()

    def _stems(self, key: str) -> list[WordForm]:
        found, number = [], self._last.get(key)
        while number is not None:
            stem, _, written = self._lines[number].partition("/")
            stem, flags = stem.strip(), self._flags(written)
            found.append(WordForm(stem, stem, flags, self._aff.NEEDAFFIX not in flags))
            number = self._previous.get(number)
        return found

    def _without_suffix(self, key: str, rules: _Rules) -> list[tuple[str, _ByFlag]]:
        """What `key` was before each suffix that it may have, and the rules for that suffix."""
        found: list[tuple[str, _ByFlag]] = []
        for at in range(len(key), -1, -1):
            if (ending := key[at:]) not in self._endings:
                break
            base, is_outer, stems = key[:at], rules is self._outer, self._last
            for strip, same in rules.get(ending, {}).items():
                if is_outer or base + strip in stems:
                    found.append((base + strip, same))
        return found

    def _suffixed(self, key: str, rules: _Rules) -> list[WordForm]:
        find = self._stems if rules is not self._outer else self._with_inner_suffix
        return [
            WordForm(
                form.spelling.removesuffix(rule.strip) + rule.add.replace("’", "'"),
                form.stem,
                form.flags | rule.flags if rule.flags else form.flags,
                self._aff.NEEDAFFIX not in rule.flags,
                rule.crossproduct,
            )
            for base, same in self._without_suffix(key, rules)
            for form in find(base)
            for flag in form.flags & same.keys()
            for rule in same[flag]
            if form.spelling.endswith(rule.strip) and rule.cond_regexp.search(form.spelling)
        ]

    def _with_inner_suffix(self, key: str) -> list[WordForm]:
        """Only a suffix's own flags allow a second suffix, so those of the stem are taken off."""
        found = []
        for form in self._suffixed(key, self._inner):
            own = {flag for stem in self._stems(self.key(form.stem)) for flag in stem.flags}
            found.append(form._replace(flags=form.flags - (own & self._aff.SFX.keys())))
        return found

    def _find_unprefixed(self, key: str) -> list[WordForm]:
        found = self._stems(key) + self._suffixed(key, self._suffixes)
        return found if found or not self._outer else self._suffixed(key, self._outer)

    def _prefixed(self, key: str) -> Iterator[WordForm]:
        for at in range(len(key)):
            if key[:at] not in self._beginnings:
                return
            for strip, rules in self._prefixes.get(key[:at], {}).items():
                for form in self._unprefixed(strip + key[at:]):
                    for rule in (r for flag in form.flags & rules.keys() for r in rules[flag]):
                        if (
                            form.takes_prefix
                            and (rule.crossproduct or form.spelling == form.stem)
                            and form.spelling.startswith(rule.strip)
                            and rule.cond_regexp.search(form.stem)
                        ):
                            spelling = rule.add.replace("’", "'") + form.spelling[len(rule.strip) :]
                            yield WordForm(spelling, form.stem, form.flags | rule.flags, True)

    def _find_parts(self, key: str, place: str | None) -> list[WordForm]:
        """The forms that may stand in a compound, at the place that this flag marks."""
        return [
            form
            for form in self._unprefixed(key)
            if form.is_whole
            and (place in form.flags or self._aff.COMPOUNDFLAG in form.flags)
            and self._aff.FORBIDDENWORD not in form.flags
        ]

    def _compounds(self, key: str, place: str | None, parts: int) -> list[WordForm]:
        for at in range(_SHORTEST_PART, len(key) - _SHORTEST_PART + 1):
            if heads := self._parts(key[:at], place):
                tails = self._parts(key[at:], self._aff.COMPOUNDEND)
                if not tails and parts > 2:
                    tails = self._compounds(key[at:], self._aff.COMPOUNDMIDDLE, parts - 1)
                if tails:
                    return [
                        tail._replace(spelling=head.spelling + tail.spelling.lower())
                        for head in heads
                        for tail in tails
                    ]
        return []


def _converter(table: Any) -> Callable[[str], str]:
    """For ICONV or OCONV. spylls' own tries each pair in turn, and Korean has 11,172."""
    pairs = {old: new for old, new in (table.pairs if table else ()) if "_" not in old}
    if not pairs:
        return str
    longest = max(map(len, pairs))

    def convert(word: str) -> str:
        converted, at = "", 0
        while at < len(word):
            size = next((n for n in range(longest, 1, -1) if word[at : at + n] in pairs), 1)
            piece, at = word[at : at + size], at + size
            converted += pairs.get(piece, piece)
        return converted

    return convert


def open_dictionary(language: str) -> Dictionary | None:
    """None if the language has no dictionary that can be read."""
    path = find_dictionary(language)
    try:
        return Dictionary(path, language) if path else None
    except DamagedFileError:
        return None
