"""Makes a corpus from texts, and from what an earlier corpus already has of them."""

import gc
import io
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from typing import NamedTuple

import numpy as np

from lm.arrays import Ints, PackedInts, Strings
from lm.child_process import ChildCall
from lm.corpus.blocks import cut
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
    words: int = 0


class CorpusBuilder:
    def __init__(self, tokenizer: Tokenizer, needs_words: bool = True) -> None:
        """Without `needs_words`, numbers and marks count as words."""
        self.tokenizer = tokenizer
        self._needs_words = needs_words
        self._reader = FormReader(tokenizer)
        self._documents: list[list[_Piece]] = []

    def add_text(self, text: str, progress: Progress = silent) -> int:
        """Add a document, and return how many words it has. One without words is left out."""
        pieces = self._read(text, progress)
        words = sum(piece.words for piece in pieces)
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
        ids = corpus.stream.unpack(*corpus.starts[index : index + 2].tolist())
        self._documents.append([_Piece(ids, corpus.forms)])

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
        at, starts = 0, [0]
        for document in documents:
            for ids, table, _ in document:
                new_ids[id(table)].take(ids, out=stream[at : at + len(ids)], mode="clip")
                at += len(ids)
            starts.append(at)
        return Corpus(forms, PackedInts(stream, stream[:0], stream[:0]), np.array(starts))

    def _read(self, text: str, progress: Progress) -> list[_Piece]:
        tokenizer, middle = self.tokenizer, None
        # A child process has only the standard tokenizers, and not a model's own.
        if len(text) >= PARALLEL_CHARACTERS and tokenizer is tokenizer_for(tokenizer.tokenized):
            middle = tokenizer.block_end.search(text, len(text) // 2, len(text) - 1)
        if middle is None:
            return list(_read_blocks(self._reader, text, len(text), progress))
        child = ChildCall(_read_in_child, text[middle.end() :], str(tokenizer.tokenized))
        with closing(child):
            return [*_read_blocks(self._reader, text, middle.end(), progress), *_read_by(child)]


def corpus_of(texts: Iterable[str], tokenizer: Tokenizer, needs_words: bool = True) -> Corpus:
    builder = CorpusBuilder(tokenizer, needs_words)
    for text in texts:
        builder.add_text(text)
    return builder.finish()


def _read_blocks(reader: FormReader, text: str, stop: int, progress: Progress) -> Iterator[_Piece]:
    for first, end in cut(text, reader.tokenizer.block_end, stop):
        ids = reader.read_marked(reader.tokenizer.mark(text[first:end]))
        if end < len(text):  # drop the BREAKs that only the cut has made
            ids = ids[: np.flatnonzero(ids == NEWLINE_FORM)[-1] + 1]
        yield _Piece(ids, None, reader.count_words(ids))
        progress("Reading", end / stop)


def _read_in_child(text: str, progress: Progress, tokenized: str) -> bytes:
    """Read the second half of a long text. The result is its forms and pieces, as arrays."""
    gc.disable()  # reading makes many objects and no cycles
    reader = FormReader(tokenizer_for(tokenized == "True"))
    pieces = list(_read_blocks(reader, text, len(text), silent))
    forms, buffer = Strings.pack(reader.forms.since(0)), io.BytesIO()
    words = np.array([piece.words for piece in pieces])
    for values in (forms.data, forms.starts, words, *(piece.ids for piece in pieces)):
        np.save(buffer, values)
    return buffer.getvalue()


def _read_by(child: ChildCall) -> list[_Piece]:
    """Wait for `_read_in_child`, and decode its result."""
    try:
        buffer = io.BytesIO(child.result())
    except ChildProcessError as error:
        raise ChildProcessError("the process reading half of the text was stopped") from error
    forms = Strings(np.load(buffer), np.load(buffer))
    return [_Piece(np.load(buffer), forms, words) for words in np.load(buffer).tolist()]
