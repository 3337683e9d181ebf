"""The training text as an array of form ids. It is counted, stored for retraining, and quoted.

`lm.text.chunks` defines chunks and forms.
"""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from lm.arrays import (
    Ints,
    PackedInts,
    PackedIntsBuffer,
    Storable,
    Strings,
    bincount,
    look_up,
    sort_with_order,
)
from lm.corpus.blocks import BLOCK
from lm.text.token_index import Spans
from lm.text.tokenizer import Tokenizer
from lm.text.vocabulary import END, START

BREAK_FORM, NEWLINE_FORM = 0, 1


@dataclass(frozen=True)
class Corpus(Storable):
    """All documents concatenated, as ids of forms. Each document ends with a BREAK."""

    forms: Strings  # BREAK, NEWLINE, then the others
    stream: PackedInts  # [position]: an index into `forms`
    starts: Ints  # [documents + 1]: where each document begins in `stream`, then its length

    def packed(self) -> Self:
        """Without unused forms, and with the commonest first, so that most ids fit two bytes.

        The numbering depends on the text alone, and not on the order in which it was read.
        """
        uses = bincount(self.stream.unpack(), len(self.forms))
        uses[[BREAK_FORM, NEWLINE_FORM]] = len(self.stream) + 2, len(self.stream) + 1
        by_hash = Spans.of(self.forms).hashes().argsort()
        kept = by_hash[sort_with_order(uses.max() - uses[by_hash])[1]][: np.count_nonzero(uses)]
        new_ids = np.zeros(len(uses), np.uint32)
        new_ids[kept] = np.arange(len(kept))
        stream = PackedIntsBuffer(len(self.stream), np.uint16)
        for start in range(0, len(self.stream), BLOCK):
            ids = new_ids.take(self.stream.unpack(start, start + BLOCK))
            stream.append(PackedInts.pack(ids, np.uint16))
        return replace(self, forms=self.forms.take(kept), stream=stream.packed())

    def document(self, index: int) -> Ints:
        return self.stream[int(self.starts[index]) : int(self.starts[index + 1])]

    def tokens(self, tokenizer: Tokenizer) -> Strings:
        """The token that each form is counted as."""
        forms = self.forms.text()[int(self.forms.starts[2]) :]
        return Strings.of_lines(f"</s>\n<s>\n{tokenizer.fold_lines(forms)}")

    def sentences(self) -> Ints:
        """Each sentence as `NEWLINE form ... BREAK`, which is the layout of `<s> ... </s>`."""
        # Pages that are never written take no memory.
        sentences = np.empty(len(self.stream) * 3 // 2 + 3, np.uint32)
        sentences[0], size, is_open = NEWLINE_FORM, 1, 0
        for start in range(0, len(self.stream), BLOCK):
            block = self.stream.unpack(start, start + BLOCK)
            is_form = block > NEWLINE_FORM
            # A BREAK counts if the last thing before it, line ends aside, is a form.
            marks = np.flatnonzero(~is_form)
            breaks = np.flatnonzero(block[marks] == BREAK_FORM)
            forms_before = marks[breaks] - breaks
            ends = forms_before[np.diff(forms_before, prepend=-is_open) > 0]
            forms = block[is_form]
            is_open = int(len(forms) > (forms_before[-1] if len(breaks) else -is_open))
            ends += 2 * np.arange(len(ends))
            part = sentences[size : size + len(forms) + 2 * len(ends)]
            is_form = np.ones(len(part), bool)
            is_form[ends] = is_form[ends + 1] = False
            part[is_form], part[ends], part[ends + 1] = forms, BREAK_FORM, NEWLINE_FORM
            size += len(part)
        return sentences[: size - 1]


def token_stream(sentences: Ints, token_of_form: Ints, in_place: bool = False) -> Ints:
    """`Corpus.sentences` as token ids."""
    assert (token_of_form[BREAK_FORM], token_of_form[NEWLINE_FORM]) == (END, START)
    return look_up(token_of_form.astype(np.uint32), sentences, sentences if in_place else None)
