"""Turns text into form ids. Each distinct chunk is split only once."""

from array import array
from itertools import chain

import numpy as np

from lm.arrays import Ints, ranges
from lm.corpus.blocks import BLOCK, slices
from lm.corpus.corpus import BREAK_FORM, NEWLINE_FORM
from lm.corpus.interning import ChunkNumbering, Numbering
from lm.redaction import isolate_lines
from lm.text.chunks import ends_sentence
from lm.text.lines import BREAK, NEWLINE
from lm.text.tokenizer import Tokenizer


class FormReader:
    def __init__(self, tokenizer: Tokenizer) -> None:
        self.tokenizer = tokenizer
        self.forms = Numbering(BREAK, NEWLINE)
        self._chunks = ChunkNumbering(BREAK, NEWLINE)
        self._chunk_forms = array("I")
        # [chunk]: where its forms begin in `_chunk_forms`, how many they are, and its flags.
        self._chunk_rows = array("I")
        self._is_word = array("B", [0, 0])  # [form]

    def read(self, text: str) -> Ints:
        """The ids of a text's forms, which end with a BREAK."""
        return self.read_marked(self.tokenizer.mark(text))

    def read_lines(self, text: str) -> Ints:
        """As `read`, with each line a paragraph. Every line ends with a BREAK."""
        forms = self.read(isolate_lines(text))
        forms[np.flatnonzero(forms == NEWLINE_FORM)[::2]] = BREAK_FORM
        return forms

    def read_marked(self, marked: str) -> Ints:
        """`read` for what `Tokenizer.mark` has already been applied to."""
        pieces = []
        for start, end in slices(marked, " ", 2 * BLOCK):
            pieces.append(self._chunks.ids_in(marked[start:end]))
            self._split_new_chunks()
        self._split_new_chunks()
        chunks = np.concatenate([*pieces, [BREAK_FORM]], dtype=np.intp)
        table = np.frombuffer(self._chunk_rows, np.uint32).reshape(-1, 3)
        rows = table.take(chunks, axis=0)
        if not self.tokenizer.tokenized:
            # BREAK has one id as a chunk and as a form, and so has NEWLINE.
            at = np.flatnonzero(chunks != NEWLINE_FORM)
            flags = np.append(rows[:, 2].astype(np.uint8)[at], np.zeros(2, np.uint8))
            ends = at[ends_sentence(flags[:-2], flags[1:-1], flags[2:]) > 0]
        else:
            ends = chunks[:0]
        firsts, sizes = rows[:, 0].astype(np.intp), rows[:, 1].astype(np.intp)
        sizes[ends] += 1  # room for a BREAK
        forms = np.frombuffer(self._chunk_forms, np.uint32).take(ranges(firsts, sizes), mode="clip")
        forms[sizes.cumsum()[ends] - 1] = BREAK_FORM
        return forms

    def count_words(self, forms: Ints) -> int:
        if self.tokenizer.tokenized:
            return int(np.count_nonzero(forms > NEWLINE_FORM))
        if new := self.forms.since(len(self._is_word)):
            tokens = self.tokenizer.fold_lines("\n".join(new)).split("\n")
            self._is_word.frombytes(self.tokenizer.are_words(tokens).tobytes())
        return int(np.count_nonzero(np.frombuffer(self._is_word, bool).take(forms)))

    def _split_new_chunks(self) -> None:
        chunks = self._chunks.since(len(self._chunk_rows) // 3)
        if not chunks:
            return
        forms, flags = zip(*map(self.tokenizer.split, chunks), strict=True)
        sizes = np.fromiter(map(len, forms), int, len(forms))
        firsts = len(self._chunk_forms) + sizes.cumsum() - sizes
        self._chunk_forms.frombytes(self.forms.ids(list(chain.from_iterable(forms))).tobytes())
        self._chunk_rows.frombytes(np.stack([firsts, sizes, flags], 1).astype(np.uint32).tobytes())
