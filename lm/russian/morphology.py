"""The lemmas and grammatical tags of Russian words, from the OpenCorpora dictionary of pymorphy3.

pymorphy3 parses a word at a time, which would take a minute for a lexicon. This reads the same
files with numpy, and a test holds its answers equal to pymorphy3's.
"""

import json
from importlib.resources import files
from pathlib import Path
from string import ascii_lowercase, ascii_uppercase, digits
from typing import NamedTuple

import numpy as np

from lm.arrays import Floats, Ints, Mask, Strings, run_starts
from lm.russian.dawg import Dawg

_SEPARATOR = 1  # between a word and its record: a paradigm and a place in it, in base 64
_RECORD_DIGITS = 6
_BASE_64 = np.zeros(256, dtype=np.int64)
_BASE_64[list(f"{ascii_uppercase}{ascii_lowercase}{digits}+/".encode())] = np.arange(64)


class Parses(NamedTuple):
    """One row for each reading of each word that the dictionary has."""

    words: Ints  # an index into the words asked for
    tags: Ints  # an index into `Morphology.tags`
    paradigms: Ints  # a paradigm and a stem make a lemma
    prefixes: Ints  # the stem is the word without this many first letters
    suffixes: Ints  # and this many last ones
    shares: Floats  # P(tag | word) in OpenCorpora's tagged text; 0 if that lacks the word

    def likeliest(self, probabilities: Floats) -> Ints:
        """The row of each word's likeliest parse."""
        order = np.argsort(self.words - probabilities / 2, kind="stable")
        rows: Ints = order[run_starts(self.words[order])]
        return rows

    def stems(self, words: list[str], rows: Ints) -> list[str]:
        cuts = (column[rows].tolist() for column in (self.words, self.prefixes, self.suffixes))
        return [words[word][start : -end or None] for word, start, end in zip(*cuts, strict=True)]


class Morphology:
    def __init__(self) -> None:
        folder = Path(str(files("pymorphy3_dicts_ru") / "data"))
        meta, tags, suffixes = (
            json.loads((folder / f"{name}.json").read_bytes())
            for name in ("meta", "gramtab-opencorpora-int", "suffixes")
        )
        self.words = Dawg(folder / "words.dawg")  # "word, separator, record"
        self.tag_shares = Dawg(folder / "p_t_given_w.intdawg")  # "word:tag", in millionths
        self.tags: list[str] = tags  # such as "NOUN,inan,femn sing,gent"
        self.prefixes: list[str] = dict(meta)["compile_options"]["paradigm_prefixes"]
        self.suffixes: list[str] = suffixes
        # A count of paradigms, then each one's length, suffixes, tags and prefixes.
        numbers, at, paradigms = np.fromfile(folder / "paradigms.array", "<u2"), 1, []
        while at < len(numbers):
            end = at + 1 + numbers.item(at)
            paradigms.append(numbers[at + 1 : end].reshape(3, -1))
            at = end
        suffix, tag, prefix = np.concatenate(paradigms, axis=1)
        self.forms = np.column_stack([tag, prefix, suffix])  # a row for each form of each paradigm
        self.starts = np.cumsum([0, *(one.shape[1] for one in paradigms)])  # by paradigm

    def parse(self, words: list[str]) -> Parses:
        """Every reading of the lower-case words. An е may stand for ё, as it does in print."""
        spelled = Strings.pack(words)
        rows, nodes = _walk(self.words, spelled, yo=True)
        nodes = self.words.follow(nodes, _SEPARATOR)
        rows, nodes = rows[nodes >= 0], nodes[nodes >= 0]
        records = np.zeros(len(rows), dtype=np.int64)
        for _ in range(_RECORD_DIGITS):
            parents, labels, nodes = self.words.children(nodes)
            rows, records = rows[parents], records[parents] << 6 | _BASE_64[labels]
        paradigms, places = np.divmod(records >> 4, 1 << 16)
        tags, prefixes, suffixes = self.forms[self.starts[paradigms] + places].T
        cuts = np.char.str_len(self.prefixes)[prefixes], np.char.str_len(self.suffixes)[suffixes]
        return Parses(rows, tags, paradigms, *cuts, self._shares(spelled, rows, tags))

    def probabilities(self, parses: Parses) -> Floats:
        """P(parse | word): as in the tagged text or, for other words, as is usual for the tag."""
        usual = np.bincount(parses.tags, parses.shares, len(self.tags)) + 0.1
        usual /= np.bincount(parses.tags, parses.shares > 0, len(self.tags)) + 1
        usual[self.has("Surn", "Abbr", "Init", "Geox")] *= 0.3  # many words could be read so
        weights = parses.shares + 0.02 * usual[parses.tags]
        probabilities: Floats = weights / np.bincount(parses.words, weights)[parses.words]
        return probabilities

    def compounds(self, words: list[str]) -> list[str]:
        """The hyphenated words of the dictionary whose first part is one of these."""
        rows, nodes = _walk(self.words, Strings.pack(word + "-" for word in words))
        rests, found = np.zeros((len(rows), 0), dtype=np.uint8), []
        while len(rows):
            parents, labels, nodes = self.words.children(nodes)
            rows, rests, ended = rows[parents], rests[parents], labels == _SEPARATOR
            pairs = zip(rows[ended].tolist(), rests[ended], strict=True)
            found += [f"{words[row]}-{rest.tobytes().decode()}" for row, rest in pairs]
            rows, nodes = rows[~ended], nodes[~ended]
            rests = np.column_stack([rests, labels])[~ended]
        return found

    def has(self, *grammemes: str) -> Mask:
        """For each tag, whether it has any of these."""
        return np.array([any(grammeme in tag for grammeme in grammemes) for tag in self.tags])

    def _shares(self, words: Strings, rows: Ints, tags: Ints) -> Floats:
        found, nodes = _walk(self.tag_shares, words)
        after_word = np.full(len(words), -1)
        after_word[found] = self.tag_shares.follow(nodes, ord(":"))
        tagged = np.flatnonzero(after_word[rows] >= 0)
        starts = after_word[rows[tagged]]
        found, nodes = _walk(self.tag_shares, Strings.pack(self.tags), tags[tagged], starts)
        shares = np.zeros(len(rows))
        shares[tagged[found]] = self.tag_shares.values(nodes) / 1e6
        return shares


def _walk(
    dawg: Dawg,
    keys: Strings,
    chosen: Ints | None = None,
    nodes: Ints | None = None,
    yo: bool = False,
) -> tuple[Ints, Ints]:
    """Follow each chosen key from its node. Returns those that the graph has, and their ends."""
    chosen = np.arange(len(keys)) if chosen is None else chosen.astype(np.intp)
    nodes = np.zeros(len(chosen), dtype=np.int64) if nodes is None else nodes
    text = np.append(keys.data, np.uint8(0))
    at, ends = keys.starts[chosen].astype(np.int64), keys.starts[chosen + 1] - 1
    rows, finished = np.arange(len(chosen)), [(chosen[:0], nodes[:0])]
    (e_first, e_second), (yo_first, yo_second) = "е".encode(), "ё".encode()
    while len(rows):
        done = at == ends[rows]
        finished.append((rows[done], nodes[done]))
        labels = text[at]
        following = dawg.follow(nodes, labels)
        going = np.flatnonzero(~done & (following >= 0))
        steps = [(rows[going], at[going] + 1, following[going])]
        if yo:
            e = np.flatnonzero((labels == e_first) & (text[at + 1] == e_second))
            dotted = dawg.follow(dawg.follow(nodes[e], yo_first), yo_second)
            e = e[dotted >= 0]
            steps.append((rows[e], at[e] + 2, dotted[dotted >= 0]))
        rows, at, nodes = map(np.concatenate, zip(*steps, strict=True))
    rows, nodes = map(np.concatenate, zip(*finished, strict=True))
    return rows, nodes
