"""What the user has saved since the last training, in the ids of one document's vocabulary."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from lm.arrays import Ints, mask_of
from lm.corpus.corpus import BREAK_FORM, NEWLINE_FORM, Corpus
from lm.counts.casing import OPENERS
from lm.mixture.history import OpenVocabulary
from lm.text.lines import BREAK


@dataclass(frozen=True, eq=False)
class SavedText:
    name: str  # for explanations
    corpus: Corpus  # of one document
    replaces: int | None = None  # the document of the trained model that is an older version of it


class _Read(NamedTuple):
    ids: Ints
    is_word: Ints
    forms: list[str]


class RecentWriting:
    """The texts end to end, with END before each sentence, as in a `History`."""

    _read: dict[SavedText, _Read]

    def __init__(
        self, words: OpenVocabulary, texts: tuple[SavedText, ...], earlier: Self | None = None
    ) -> None:
        """What an `earlier` one with the same `words` has read is not read again."""
        known = earlier._read if earlier else {}
        self.texts = texts
        self._read = {text: known.get(text) or _read(words, text.corpus) for text in texts}
        parts, nothing = self._read.values(), np.zeros(0, np.int64)
        self.ids = np.concatenate([nothing, *(part.ids for part in parts)])
        self.is_word = np.concatenate([nothing, *(part.is_word for part in parts)]) > 0
        self.forms = [form for part in parts for form in part.forms]
        self.replaced = {text.replaces for text in texts if text.replaces is not None}

    @cached_property
    def counts(self) -> tuple[Ints, Ints]:
        """Its different words, and how often it has each."""
        return np.unique(self.ids[self.is_word], return_counts=True)

    def name_at(self, place: int) -> str:
        ends = np.cumsum([len(part.ids) for part in self._read.values()])
        return self.texts[int(ends.searchsorted(place, "right"))].name


def _read(words: OpenVocabulary, corpus: Corpus) -> _Read:
    stream = np.append(BREAK_FORM, corpus.document(0))
    stream = stream[stream != NEWLINE_FORM]
    forms = corpus.forms.unpack()
    forms[NEWLINE_FORM] = BREAK
    ids, is_word, _, _ = np.array([*map(words.describe, forms)]).T
    opens = mask_of(lambda form: form == BREAK or form.lstrip(" ") in OPENERS, forms)
    has_capital = ~mask_of(str.islower, forms) & (is_word > 0)
    inner = stream[1:][~opens[stream[:-1]]]
    words.capitalized.update(ids[inner[has_capital[inner]]].tolist())
    return _Read(ids[stream], is_word[stream], [*map(forms.__getitem__, stream.tolist())])
