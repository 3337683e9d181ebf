"""Makes a corpus from texts, and from what an earlier corpus already has of them."""

import gc
import io
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from typing import NamedTuple

import numpy as np

from lm.arrays import Ints, PackedInts, Strings
from lm.child_process import ChildCall
from lm.corpus.blocks import TextBlock, checksum, cut, unchanged_ends
from lm.corpus.corpus import NEWLINE_FORM, Corpus
from lm.corpus.form_reader import FormReader
from lm.progress import Progress, silent
from lm.text.token_index import distinct
from lm.text.tokenizer import Tokenizer, tokenizer_for

PARALLEL_CHARACTERS = 12_000_000  # a longer text is worth starting a second process for


class _Piece(NamedTuple):
    """A block, or a whole document."""

    ids: Ints
    forms: Strings | None  # what the ids refer to; None for the builder's own forms
    block: TextBlock | None = None


class CorpusBuilder:
    def __init__(self, tokenizer: Tokenizer, needs_words: bool = True) -> None:
        """Without `needs_words`, numbers and marks count as words."""
        self.tokenizer = tokenizer
        self._needs_words = needs_words
        self._reader = FormReader(tokenizer)
        self._documents: list[list[_Piece]] = []

    def add_text(
        self, text: str, progress: Progress = silent, earlier: tuple[Corpus, int] | None = None
    ) -> int:
        """Add a document, and return how many words it has. One without words is left out.

        `earlier` is a corpus and the index in it of another version of this document.
        """
        old = _stored_pieces(*earlier) if earlier else []
        blocks = [piece.block for piece in old if piece.block]
        first, last = unchanged_ends(text, self.tokenizer.block_end, blocks)
        start = sum(block.characters for block in blocks[:first])
        stop = len(text) - sum(block.characters for block in blocks[len(blocks) - last :])
        pieces = [*old[:first], *self._read(text, start, stop, progress), *old[len(old) - last :]]
        words = sum(piece.block.words for piece in pieces if piece.block)
        if not self._needs_words:
            words = sum(int(np.count_nonzero(piece.ids > NEWLINE_FORM)) for piece in pieces)
        if words:
            self._documents.append(pieces)
        return words

    def add_marked(self, marked: str) -> int:
        """`add_text` for what `Tokenizer.mark` has already been applied to."""
        ids = self._reader.read_marked(marked)
        if words := self._reader.count_words(ids):
            self._documents.append([_Piece(ids, None)])
        return words

    def add_stored(self, corpus: Corpus, index: int) -> None:
        """Add a document of an earlier corpus."""
        self._documents.append(_stored_pieces(corpus, index))

    def finish(self, order: Sequence[int] | None = None) -> Corpus:
        """The documents, in that order if one is given. The builder can't be used again."""
        documents = [self._documents[at] for at in order] if order else self._documents
        own = Strings.pack(self._reader.forms.since(0))
        del self._documents, self._reader  # counting needs their memory
        pieces = [piece for document in documents for piece in document]
        tables = {id(piece.forms): piece.forms or own for piece in pieces} or {id(None): own}
        forms, merged = distinct(Strings.join(list(tables.values())))
        ends = np.cumsum([*map(len, tables.values())])
        new_ids = dict(zip(tables, np.split(merged.astype(np.uint32), ends), strict=False))

        stream = np.empty(sum(len(piece.ids) for piece in pieces), np.uint32)
        at, starts, blocks = 0, [0], []
        for document in documents:
            for ids, table, block in document:
                new_ids[id(table)].take(ids, out=stream[at : at + len(ids)], mode="clip")
                if block and len(document) > 1:
                    blocks.append((at, *block))
                at += len(ids)
            starts.append(at)
        block_table = np.array(blocks, np.int64).reshape(-1, 4)
        return Corpus(forms, PackedInts.whole(stream), np.array(starts), block_table)

    def _read(self, text: str, start: int, stop: int, progress: Progress) -> list[_Piece]:
        tokenizer, middle = self.tokenizer, None
        # A child process has only the standard tokenizers, and not a model's own.
        if stop - start >= PARALLEL_CHARACTERS and tokenizer is tokenizer_for(tokenizer.tokenized):
            middle = tokenizer.block_end.search(text, (start + stop) // 2, stop - 1)
        if middle is None:
            return list(_read_blocks(self._reader, text, start, stop, progress))
        # With one more character, the child sees that the text does not end at `stop`.
        request = text[middle.end() : stop + 1]
        arguments = str(tokenizer.tokenized), str(stop - middle.end())
        with closing(ChildCall(_read_in_child, request, *arguments)) as child:
            del request
            first = list(_read_blocks(self._reader, text, start, middle.end(), progress))
            return first + _read_by(child)


def corpus_of(texts: Iterable[str], tokenizer: Tokenizer, needs_words: bool = True) -> Corpus:
    builder = CorpusBuilder(tokenizer, needs_words)
    for text in texts:
        builder.add_text(text)
    return builder.finish()


def _stored_pieces(corpus: Corpus, index: int) -> list[_Piece]:
    start, end = corpus.starts[index : index + 2].tolist()
    ids = corpus.stream.unpack(start, end)
    rows = corpus.blocks[slice(*corpus.blocks[:, 0].searchsorted([start, end]))]
    if not len(rows):
        return [_Piece(ids, corpus.forms)]
    parts = zip(np.split(ids, rows[1:, 0] - start), rows[:, 1:].tolist(), strict=True)
    return [_Piece(part, corpus.forms, TextBlock(*row)) for part, row in parts]


def _read_blocks(
    reader: FormReader, text: str, start: int, stop: int, progress: Progress = silent
) -> Iterator[_Piece]:
    for first, end in cut(text, reader.tokenizer.block_end, start, stop):
        part = text[first:end]
        ids = reader.read(part)
        if end < len(text):  # drop the BREAKs that only the cut has made
            ids = ids[: np.flatnonzero(ids == NEWLINE_FORM)[-1] + 1]
        yield _Piece(ids, None, TextBlock(len(part), checksum(part), reader.count_words(ids)))
        progress("Reading", (end - start) / (stop - start))


def _read_in_child(text: str, progress: Progress, tokenized: str, stop: str) -> bytes:
    """Read the second half of a long text. The result is its forms and pieces, as arrays."""
    gc.disable()  # reading makes many objects and no cycles
    reader = FormReader(tokenizer_for(tokenized == "True"))
    pieces = list(_read_blocks(reader, text, 0, int(stop)))
    forms, buffer = Strings.pack(reader.forms.since(0)), io.BytesIO()
    blocks = np.array([piece.block for piece in pieces])
    for values in (forms.data, forms.starts, blocks, *(piece.ids for piece in pieces)):
        np.save(buffer, values)
    return buffer.getvalue()


def _read_by(child: ChildCall) -> list[_Piece]:
    """Wait for `_read_in_child`, and decode its result."""
    try:
        buffer = io.BytesIO(child.result())
    except ChildProcessError as error:
        raise ChildProcessError("the process reading half of the text was stopped") from error
    forms = Strings(np.load(buffer), np.load(buffer))
    return [_Piece(np.load(buffer), forms, TextBlock(*row)) for row in np.load(buffer).tolist()]
