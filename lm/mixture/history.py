"""The text being typed, as token ids. After an edit, only the changed end is tokenized again."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from lm.arrays import Floats, Ints, Mask
from lm.counts.casing import OPENERS
from lm.mixture.window import window_start
from lm.text.lines import BREAK
from lm.text.matching import match_key
from lm.text.tokenizer import Tokenizer
from lm.text.vocabulary import END, UNKNOWN, Vocabulary
from lm.weak import weakly

MAX_NEW_WORDS = 1 << 18
_LONGEST_SEGMENT = 1500


class OpenVocabulary:
    """A vocabulary, and after its last id the tokens that only the document has."""

    def __init__(self, vocabulary: Vocabulary, tokenizer: Tokenizer) -> None:
        self.vocabulary = vocabulary
        self.tokenizer = tokenizer
        self.size = len(vocabulary)
        self.new: dict[str, int] = {}
        self.capitalized: set[int] = set()  # ids ever seen with a capital in mid-sentence
        self._new_tokens: list[str] = []
        self._new_words_by_initial: dict[str, list[tuple[str, int]]] = {}
        self._known = lru_cache(maxsize=1 << 12)(vocabulary.id)
        self._token = lru_cache(maxsize=1 << 11)(vocabulary.tokens.__getitem__)
        self.describe = lru_cache(maxsize=1 << 13)(weakly(self._describe))

    def __getitem__(self, word: int) -> str:
        return self._token(word) if word < self.size else self._new_tokens[word - self.size]

    def id(self, token: str) -> int:
        return self._known(token) or self.new.get(token, UNKNOWN)

    def id_of_form(self, form: str) -> int:
        return self.id(self.tokenizer.fold(form))

    def is_word(self, word: int) -> bool:
        if word < self.size:
            return bool(self.vocabulary.is_word.item(word))
        return self.tokenizer.is_word(self[word])

    def new_words(self, key: str) -> list[int]:
        """The ids past the vocabulary whose match key begins with `key`."""
        groups = self._new_words_by_initial
        candidates = groups.get(key[0], ()) if key else (w for g in groups.values() for w in g)
        return [word for word_key, word in candidates if word_key.startswith(key)]

    def _describe(self, form: str) -> tuple[int, bool, int, int]:
        """A form's column in a `History`, without the type."""
        token = "</s>" if form == BREAK else self.tokenizer.fold(form)
        word, is_word = self.id(token), self.tokenizer.is_word(token)
        if word == UNKNOWN and token != "<unk>":
            word = self.new[token] = self.size + len(self.new)
            self._new_tokens.append(token)
            if is_word:
                key = match_key(token)
                self._new_words_by_initial.setdefault(key[:1], []).append((key, word))
        if not is_word or "-" not in token or self.tokenizer.tokenized:
            return word, is_word, UNKNOWN, UNKNOWN
        first, *_, last = token.split("-")
        return word, is_word, self._part(first), self._part(last)

    def _part(self, token: str) -> int:
        return self._known(token) if self.tokenizer.is_word(token) else UNKNOWN


class History:
    """Tokens in the order written, with END between sentences. `columns` is [5, position]."""

    def __init__(self, columns: Ints, forms: list[str]) -> None:
        self.columns = columns
        self.ids = columns[0]  # in the open vocabulary
        self.is_word: Mask = columns[1].astype(bool)
        self.parts = columns[2:4]  # the ids of a compound's first and last part, or UNKNOWN
        self.types = columns[4]  # from 0 as they first appear; tokens of one type have one id
        self.forms = forms  # each token as written; may be longer than the arrays

    def __len__(self) -> int:
        return len(self.ids)

    def until(self, end: int) -> "History":
        return History(self.columns[:, :end], self.forms)

    def __add__(self, other: "History") -> "History":
        columns = np.concatenate([self.columns, other.columns], axis=1)
        columns[4, len(self) :] += self.types.max() + 1
        return History(columns, self.forms[: len(self)] + other.forms)

    def tally(self, weights: Floats) -> tuple[Ints, Ints, Floats]:
        """Each type among the last `len(weights)` tokens: its id, uses, and summed weights."""
        types = self.types[-len(weights) :]
        uses = np.bincount(types)
        ids = np.empty(len(uses), dtype=np.intp)
        ids[types] = self.ids[-len(weights) :]
        used = (uses > 0).nonzero()[0]
        return ids[used], uses[used], np.bincount(types, weights)[used]


def is_mid_sentence(forms: list[str], at: int) -> bool:
    return forms[at - 1] != BREAK and forms[at - 1].lstrip(" ") not in OPENERS


class _Segment(NamedTuple):
    """A stretch of the text that can be tokenized by itself."""

    end: int
    certain_from: int  # edits from this offset on can't change its tokens
    tokens: int  # of the document, up to its end


class IncrementalReader:
    """Its result depends on the text alone, not on the edits that led to it."""

    def __init__(self, words: OpenVocabulary) -> None:
        self.words = words
        self._text = ""
        self._segments = [_Segment(0, 0, 1)]
        self._forms = [BREAK]
        self._columns = np.zeros((5, 1024), dtype=np.int64)  # as in a History
        self._columns[:4, 0] = words.describe(BREAK)
        self._types = {END: 0}  # by id, in order of first appearance

    def read(self, text: str, drop_last: bool = False) -> tuple[History, int]:
        """The tokens of `text`, and how many of the first are the same as in the last call.

        The next call overwrites the history's arrays.
        """
        tokenizer, segments = self.words.tokenizer, self._segments
        text = text[window_start(len(text)) :]
        while not text.startswith(self._text[: segments[-1].certain_from]):
            segments.pop()
        self._text = text
        kept, forms = segments[-1].tokens, []
        while True:
            start = segments[-1].end
            limit = start + _LONGEST_SEGMENT
            if sure := tokenizer.sure_start.search(text, start, limit):
                end, certain_from = sure.end(), sure.end() + 1
                if end == len(text):
                    break
            elif limit < len(text):
                end, certain_from = text.rfind(" ", start, limit) + 1 or limit, limit + 1
            else:
                break
            found = tokenizer.forms(text[start:end])
            forms += [*found, BREAK] if sure and found and found[-1] != BREAK else found
            segments.append(_Segment(end, certain_from, kept + len(forms)))
        tail = tokenizer.forms(text[start:])
        forms += tail[:-1] if drop_last else tail
        unchanged = self._replace(kept, forms)
        return History(self._columns[:, : len(self._forms)], self._forms), unchanged

    def _replace(self, start: int, forms: list[str]) -> int:
        """Put `forms` in place of the tokens from `start` on. Returns the first that changed."""
        same = 0
        for old, new in zip(self._forms[start : start + len(forms)], forms, strict=False):
            if old != new:
                break
            same += 1
        start, forms = start + same, forms[same:]
        types = self._types
        if start < len(self._forms):
            for _ in range(len(types) - 1 - self._columns[4, :start].max()):
                types.popitem()
        self._forms[start:] = forms
        if len(self._forms) > self._columns.shape[1]:
            self._columns = np.pad(self._columns, ((0, 0), (0, len(self._forms))))
        if described := list(map(self.words.describe, forms)):
            self._columns.T[start : len(self._forms)] = [
                (*entries, types.setdefault(entries[0], len(types))) for entries in described
            ]
        for at, (word, is_word, _, _) in enumerate(described, start):
            if is_word and not self._forms[at].islower() and is_mid_sentence(self._forms, at):
                self.words.capitalized.add(word)
        return start
