"""Gives each word of a Russian lexicon its possible grammatical tags."""

from dataclasses import dataclass
from functools import cache
from typing import Self

import numpy as np

from lm.arrays import Arrays, Floats, Ints, Strings, from_group, run_starts, to_group
from lm.russian.morphology import Morphology, Parses
from lm.text.vocabulary import SPECIAL_TOKENS

# OpenCorpora's grammemes that bear on agreement, in the order that a tag's name has them.
_GRAMMEMES = {
    "nomn": "nominative", "gent": "genitive", "gen2": "genitive", "datv": "dative",
    "accs": "accusative", "acc2": "accusative", "ablt": "instrumental", "loct": "prepositional",
    "loc2": "locative", "1per": "first-person", "2per": "second-person", "3per": "third-person",
    "past": "past", "impr": "imperative", "masc": "masculine", "femn": "feminine",
    "neut": "neuter", "plur": "plural", "perf": "perfective", "anim": "animate",
    "Apro": "pronominal", "Name": "proper", "Surn": "proper", "Patr": "patronymic",
    "NOUN": "noun", "ADJF": "adjective", "ADJS": "short-adjective", "COMP": "comparative",
    "VERB": "verb", "INFN": "infinitive", "PRTF": "participle", "PRTS": "short-participle",
    "GRND": "gerund", "NUMR": "numeral", "ADVB": "adverb", "NPRO": "pronoun",
    "PRED": "predicative", "PREP": "preposition", "CONJ": "conjunction", "PRCL": "particle",
    "INTJ": "interjection",
}  # fmt: skip
_UNTAGGED = "word without a tag"
_WORDS_ALONE, _FEWEST_USES = 80, 8
READINGS = 4


@dataclass(frozen=True)
class Tagging:
    """Words with the same readings form a group. The commonest tokens are tags of their own."""

    group_of: Ints  # by lexicon id
    tags: Ints  # [reading, group], likeliest first
    shares: Floats  # [reading, group]: P(tag | word)
    names: Strings  # [tag]
    grammar: Strings  # [tag]: its name or, for a token alone, that of its likeliest reading

    @classmethod
    def build(
        cls, tokens: list[str], uses: Ints, parses: Parses, shares: Floats, morphology: Morphology
    ) -> Self:
        """`shares` is each parse's probability, given its word."""
        described = [_UNTAGGED, *map(_name, morphology.tags)]
        distinct, tag_of = np.unique(described, return_inverse=True)
        names, size = distinct.tolist(), len(distinct) + len(SPECIAL_TOKENS) + _WORDS_ALONE
        pairs = parses.words * len(names) + tag_of[1:][parses.tags]
        keys, rows = np.unique(pairs, return_inverse=True)
        (words, tags), shares = np.divmod(keys, len(names)), np.bincount(rows, shares)
        order = np.argsort(words - shares / 2, kind="stable")
        words, tags, shares = words[order], tags[order], shares[order]
        first = np.maximum.accumulate(np.arange(len(words)) * run_starts(words))
        # Shares are rounded to 1, 1/4 or 1/16 of the likeliest, which keeps the groups few.
        steps = np.rint(np.log(shares[first] / shares) / np.log(4)).astype(int)
        ranks = np.arange(len(words)) - first
        kept = (ranks < READINGS) & (steps < 3)
        readings = np.full((len(tokens), READINGS), 3 * size)
        readings[:, 0] = tag_of[0]
        readings[words[kept], ranks[kept]] = (steps * size + tags)[kept]

        commonest = np.argsort(-uses, kind="stable")[:_WORDS_ALONE]
        alone = np.union1d(commonest[uses[commonest] >= _FEWEST_USES], range(len(SPECIAL_TOKENS)))
        grammar = names + [names[tag] for tag in readings[alone, 0].tolist()]
        readings[alone] = 3 * size
        readings[alone, 0] = len(names) + np.arange(len(alone))
        names += [f"“{tokens[token]}”" for token in alone.tolist()]

        packed = readings @ (3 * size + 1) ** np.arange(READINGS)
        _, examples, group_of = np.unique(packed, return_index=True, return_inverse=True)
        steps, tags = np.divmod(readings[examples].T, size)
        shares = np.array([16, 4, 1, 0])[steps]
        used, tags = np.unique(np.where(shares, tags, tags[0]).ravel(), return_inverse=True)
        return cls(
            group_of.astype(np.int32),
            tags.reshape(READINGS, -1),
            shares / shares.sum(axis=0),
            Strings.pack(names[tag] for tag in used.tolist()),
            Strings.pack(grammar[tag] for tag in used.tolist()),
        )

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Self:
        tags, shares = (arrays[name].reshape(READINGS, -1) for name in ("tags", "shares"))
        names, grammar = (Strings(**from_group(name, arrays)) for name in ("names", "grammar"))
        return cls(arrays["group_of"], tags, shares, names, grammar)

    def arrays(self) -> Arrays:
        arrays = to_group("names", self.names.arrays()) | to_group("grammar", self.grammar.arrays())
        arrays |= {"tags": self.tags.ravel(), "shares": self.shares.ravel()}
        return arrays | {"group_of": self.group_of}

    def totals(self, frequencies: Floats) -> Floats:
        """Each tag's part of the words' frequencies."""
        of_group = np.bincount(self.group_of, frequencies)
        return np.bincount(self.tags.ravel(), (self.shares * of_group).ravel())


@cache
def _name(tag: str) -> str:
    """Such as "genitive feminine noun". The singular goes without saying."""
    has = set(tag.replace(" ", ",").split(","))
    if "plur" in has:
        has -= {"masc", "femn", "neut"}
    if "NOUN" not in has:
        has -= {"anim"}
    if has & {"PRTF", "PRTS", "GRND"}:
        has -= {"past", "perf"}
    name = " ".join(dict.fromkeys(name for key, name in _GRAMMEMES.items() if key in has))
    return name or _UNTAGGED
