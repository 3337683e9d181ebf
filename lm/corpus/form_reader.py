"""Turns text into form ids. Each distinct chunk is split only once."""

from array import array
from collections import defaultdict
from collections.abc import Sequence
from itertools import chain, count, islice

import numpy as np

from lm.arrays import Ints, ranges
from lm.corpus.blocks import cut
from lm.corpus.corpus import BREAK_FORM, NEWLINE_FORM
from lm.redaction import isolate_lines
from lm.text.chunks import ends_sentence
from lm.text.lines import BREAK, NEWLINE
from lm.text.token_index import Spans
from lm.text.tokenizer import Tokenizer

_SHORT_TEXT = 1 << 14  # below this, setting up the arrays costs more than they save
_SLOT_BITS = 19
_HASH_MULTIPLIERS = np.uint64(0x9E3779B97F4A7C15), np.uint64(0xC2B2AE3D27D4EB4F)


class Numbering:
    """Gives each string the next number when it is first asked for."""

    def __init__(self, *first: str) -> None:
        numbers = count()
        # defaultdict and count are written in C, so neither a hit nor a miss runs Python code.
        self._ids = defaultdict(numbers.__next__, zip(first, numbers, strict=False))
        self.id = self._ids.__getitem__

    def __len__(self) -> int:
        return len(self._ids)

    def ids(self, strings: Sequence[str]) -> Ints:
        return np.fromiter(map(self.id, strings), np.uint32, len(strings))

    def since(self, known: int) -> list[str]:
        """The strings numbered from `known` on."""
        return list(islice(reversed(self._ids), len(self._ids) - known))[::-1]


class ChunkNumbering(Numbering):
    """Numbers the chunks of a long text, mostly without making a Python string of each.

    A direct-mapped cache in numpy answers for chunks of up to 15 bytes; only its misses reach the
    dictionary.
    """

    def __init__(self, *first: str) -> None:
        super().__init__(*first)
        # [slot, 3]: a chunk's first 8 bytes; its next 7 bytes and its length; its id.
        self._slots = np.zeros((1 << _SLOT_BITS, 3), dtype=np.uint64)

    def ids_in(self, text: str) -> Ints:
        """The id of each space-separated chunk of `text`."""
        if len(text) < _SHORT_TEXT:
            return self.ids([chunk for chunk in text.split(" ") if chunk])
        data = f" {text}{' ' * 17}".encode(errors="surrogatepass")
        is_space = np.frombuffer(data, np.uint8) == ord(" ")
        edges = np.flatnonzero(is_space[1:] != is_space[:-1]) + 1
        starts, sizes = edges[::2], edges[1::2] - edges[::2]
        spans = Spans(data, starts, sizes)
        head, tail = spans.heads, spans.word(slice(None), 8)
        tail |= np.minimum(sizes, 16).astype(np.uint64) << np.uint64(56)
        hashes = (head ^ tail * _HASH_MULTIPLIERS[1]) * _HASH_MULTIPLIERS[0]
        slots = (hashes >> np.uint64(64 - _SLOT_BITS)).view(np.int64)

        cached = self._slots.take(slots, axis=0)
        ids: Ints = cached[:, 2].astype(np.uint32)
        missed = np.flatnonzero((cached[:, 0] != head) | (cached[:, 1] != tail) | (sizes > 15))
        spaced = np.frombuffer(data, np.uint8).take(ranges(starts[missed], sizes[missed] + 1))
        ids[missed] = self.ids(spaced.tobytes().decode(errors="surrogatepass").split(" ")[:-1])
        self._slots[slots[missed]] = np.stack([head[missed], tail[missed], ids[missed]], axis=1)
        return ids


class FormReader:
    def __init__(self, tokenizer: Tokenizer) -> None:
        self.tokenizer = tokenizer
        self.forms = Numbering(BREAK, NEWLINE)
        self._chunks = ChunkNumbering(BREAK, NEWLINE)
        self._chunk_forms = array("I")
        # [chunk]: where its forms begin in `_chunk_forms`, how many they are, and its flags.
        self._chunk_rows = array("I")
        self._is_word = array("B", [0, 0])  # [form]

    def read_lines(self, text: str) -> Ints:
        """The ids of a text's forms, with each line a paragraph that ends with a BREAK."""
        forms = self.read_marked(self.tokenizer.mark(isolate_lines(text)))
        forms[np.flatnonzero(forms == NEWLINE_FORM)[::2]] = BREAK_FORM
        return forms

    def read_marked(self, marked: str) -> Ints:
        """The ids of the forms in a result of `Tokenizer.mark`. They end with a BREAK."""
        pieces = []
        for start, end in cut(marked, " ", len(marked), blocks=2):
            pieces.append(self._chunks.ids_in(marked[start:end]))
            self._split_new_chunks()
        self._split_new_chunks()
        chunks = np.concatenate([*pieces, [BREAK_FORM]], dtype=np.intp)
        rows = np.frombuffer(self._chunk_rows, np.uint32).reshape(-1, 3).take(chunks, axis=0)
        ends = chunks[:0]  # the chunks after which a sentence ends
        if not self.tokenizer.tokenized:
            # BREAK has one id as a chunk and as a form, and so has NEWLINE.
            at = np.flatnonzero(chunks != NEWLINE_FORM)
            flags = np.append(rows[:, 2].astype(np.uint8)[at], np.zeros(2, np.uint8))
            ends = at[ends_sentence(flags[:-2], flags[1:-1], flags[2:]) > 0]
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
