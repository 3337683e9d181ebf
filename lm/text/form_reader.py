"""Turns text into form ids. Each distinct chunk is split only once."""

from array import array
from itertools import chain, compress

import numpy as np

from lm.arrays import Ints, mask_of, ranges
from lm.text.blocks import BLOCK, slices
from lm.text.chunks import MAX_TOKEN_LENGTH, ends_sentence
from lm.text.corpus import BREAK_FORM, NEWLINE_FORM
from lm.text.interning import ChunkNumbering, Numbering
from lm.text.lines import BREAK, NEWLINE
from lm.text.redaction import isolate_lines
from lm.text.shapes import ShapeSplitter, Splits
from lm.text.tokenizer import ProseTokenizer, Tokenizer
from lm.text.vocabulary import SPECIAL_TOKENS

_MANY_CHUNKS = 200  # fewer are split more quickly one by one


class FormReader:
    def __init__(self, tokenizer: Tokenizer) -> None:
        self.tokenizer = tokenizer
        self.forms = Numbering(BREAK, NEWLINE)
        self._chunks = ChunkNumbering(BREAK, NEWLINE)
        self._by_shape = None
        if type(tokenizer) is ProseTokenizer:
            self._by_shape = ShapeSplitter(tokenizer.splitter, self.forms)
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
        rows = np.empty((len(chunks), 3), np.uint32)
        is_left = np.ones(len(chunks), bool)
        if self._by_shape and len(chunks) >= _MANY_CHUNKS:
            done, splits = self._by_shape.split(chunks)
            rows[done], is_left[done] = self._store(splits), False
        elif self.tokenizer.tokenized:  # most such chunks are forms as they stand
            is_left = np.fromiter(map(len, chunks), int, len(chunks)) > MAX_TOKEN_LENGTH
            is_left |= mask_of(SPECIAL_TOKENS.__contains__, chunks)
            ids = self.forms.ids(list(compress(chunks, (~is_left).tolist())))
            rows[~is_left] = self._store(Splits(ids, np.ones(len(ids), int), np.zeros_like(ids)))
        if chunks := list(compress(chunks, is_left.tolist())):
            forms, flags = zip(*map(self.tokenizer.split, chunks), strict=True)
            ids = self.forms.ids(list(chain.from_iterable(forms)))
            rows[is_left] = self._store(Splits(ids, np.array([*map(len, forms)]), np.array(flags)))
        self._chunk_rows.frombytes(rows.tobytes())

    def _store(self, splits: Splits) -> Ints:
        firsts = len(self._chunk_forms) + splits.sizes.cumsum() - splits.sizes
        self._chunk_forms.frombytes(splits.forms.tobytes())
        return np.stack([firsts, splits.sizes, splits.flags], axis=1)
