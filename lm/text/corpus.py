"""The training text as an array of form ids. It is counted, stored for retraining, and quoted.

`lm.text.chunks` defines chunks and forms.
"""

import gc
import io
from array import array
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from typing import Self

import numpy as np

from lm.arrays import Arrays, Ints, PackedInts, Strings, bincount, from_group, ranges, to_group
from lm.child_process import ChildCall
from lm.progress import Progress, silent
from lm.text.chunks import ends_sentence
from lm.text.interning import ChunkNumbering, Numbering
from lm.text.lines import BREAK, NEWLINE
from lm.text.redaction import isolate_lines
from lm.text.tokenizer import Tokenizer, tokenizer_for
from lm.text.vocabulary import END, START

BREAK_FORM, NEWLINE_FORM = 0, 1
PARALLEL_CHARACTERS = 12_000_000  # a longer text is worth starting a second process for
_BLOCK = 1 << 18  # elements handled at a time, to stay in the processor's cache


@dataclass(frozen=True)
class Corpus:
    """All documents concatenated, as ids of forms. Each document ends with a BREAK."""

    forms: Strings  # BREAK, NEWLINE, then the most frequent first, so that most ids are small
    stream: PackedInts  # [position]: an index into `forms`
    starts: Ints  # [documents + 1]: where each document begins in `stream`, then its length

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Self:
        forms, stream = (
            Strings(**from_group("forms", arrays)),
            PackedInts(**from_group("stream", arrays)),
        )
        return cls(forms, stream, arrays["starts"])

    def arrays(self) -> Arrays:
        parts = to_group("forms", self.forms.arrays()) | to_group("stream", self.stream.arrays())
        return parts | {"starts": self.starts}

    def document(self, index: int) -> Ints:
        return self.stream[int(self.starts[index]) : int(self.starts[index + 1])]

    def tokens(self, tokenizer: Tokenizer) -> list[str]:
        """The token that each form is counted as."""
        return ["</s>", "<s>", *map(tokenizer.fold, self.forms.unpack()[2:])]

    def sentences(self) -> Ints:
        """Each sentence as `NEWLINE form ... BREAK`, which is the layout of `<s> ... </s>`."""
        blocks = [np.array([NEWLINE_FORM], dtype=np.uint32)]
        previous = BREAK_FORM
        for start in range(0, len(self.stream), _BLOCK):
            block = self.stream[start : start + _BLOCK].astype(np.uint32)
            block = np.append(np.uint32(previous), block[block != NEWLINE_FORM])
            previous = block[-1]
            block = block[1:][(block[1:] != BREAK_FORM) | (block[:-1] != BREAK_FORM)]
            blocks.append(np.insert(block, np.flatnonzero(block == BREAK_FORM) + 1, NEWLINE_FORM))
        return np.concatenate(blocks)[:-1]


def token_stream(sentences: Ints, token_of_form: Ints) -> Ints:
    """`Corpus.sentences` as token ids."""
    assert (token_of_form[BREAK_FORM], token_of_form[NEWLINE_FORM]) == (END, START)
    return token_of_form.astype(np.uint32)[sentences]


class CorpusBuilder:
    """Collects documents, from text or from an earlier corpus."""

    def __init__(self, tokenizer: Tokenizer, needs_words: bool = True) -> None:
        """Without `needs_words`, numbers and marks count as words."""
        self.tokenizer = tokenizer
        self._needs_words = needs_words
        self._documents: list[Ints] = []
        self.forms = Numbering(BREAK, NEWLINE)
        self._chunks = ChunkNumbering(BREAK, NEWLINE)
        # The forms of chunk c are _chunk_forms[_chunk_starts[c]:_chunk_starts[c + 1]].
        self._chunk_forms, self._chunk_starts = array("I"), array("q", [0])
        self._chunk_flags = array("B")
        self._is_word = array("B", [0, 0])
        self._renumbered: tuple[Corpus, Ints] | None = None

    def add_text(self, text: str, progress: Progress = silent) -> int:
        """Add a document, and return how many words it has. One without words is left out."""
        middle = text.find(self.tokenizer.paragraph_end, len(text) // 2)
        # A child process has only the standard tokenizers, and not a model's own.
        is_standard = self.tokenizer is tokenizer_for(self.tokenizer.tokenized)
        if middle < PARALLEL_CHARACTERS // 2 or not is_standard:
            return self._add(self.read(text, progress))
        middle += len(self.tokenizer.paragraph_end)
        child = ChildCall(_read_in_child, text[middle:], str(self.tokenizer.tokenized))
        with closing(child):
            first = self.read(text[:middle], progress)
            forms, second = _read_by(child)
        return self._add(np.concatenate([first, self.forms.ids(forms)[second]]))

    def add_marked(self, marked: str) -> int:
        """`add_text` for what `Tokenizer.mark` has already been applied to."""
        return self._add(self._forms_of(self._chunk_ids(marked)))

    def read(self, text: str, progress: Progress = silent) -> Ints:
        """The ids of a text's forms."""

        def pieces() -> Iterator[Ints]:
            for start, end in slices(text, self.tokenizer.paragraph_end):
                marked, done = self.tokenizer.mark(text[start:end]), start
                for ids in self._chunk_ids(marked):
                    yield ids
                    done = min(end, done + _BLOCK)
                    progress("Reading", done / len(text))

        return self._forms_of(pieces())

    def read_lines(self, text: str) -> Ints:
        """As `read`, with each line a paragraph. Every line ends with a BREAK."""
        marked = self.tokenizer.mark(isolate_lines(text))
        forms = self._forms_of(self._chunk_ids(marked))
        forms[np.flatnonzero(forms == NEWLINE_FORM)[::2]] = BREAK_FORM
        return forms

    def add_stored(self, corpus: Corpus, index: int) -> int:
        """Add a document of an earlier corpus, and return how many words it has."""
        if self._renumbered is None or self._renumbered[0] is not corpus:
            self._renumbered = corpus, self.forms.ids(corpus.forms.unpack())
        return self._add(self._renumbered[1][corpus.document(index)])

    def finish(self) -> Corpus:
        """The corpus, without forms that no document uses. The builder can't be used again."""
        starts = np.cumsum([0, *map(len, self._documents)])
        stream = np.concatenate([np.empty(0, np.uint32), *self._documents])
        forms = self.forms.since(0)
        del self._documents, self._chunks, self.forms  # counting needs their memory
        uses = bincount(stream, len(forms))
        uses[[BREAK_FORM, NEWLINE_FORM]] = len(stream) + 1
        kept = np.argsort(-uses, kind="stable")[: np.count_nonzero(uses)]
        new_ids = np.zeros(len(forms), dtype=np.uint32)
        new_ids[kept] = np.arange(len(kept))
        packed = PackedInts.pack(new_ids[stream], np.uint16)
        return Corpus(Strings.pack([forms[index] for index in kept.tolist()]), packed, starts)

    def _add(self, document: Ints) -> int:
        if self.tokenizer.tokenized or not self._needs_words:
            words = np.count_nonzero(document > NEWLINE_FORM)
        else:
            tokens = map(self.tokenizer.fold, self.forms.since(len(self._is_word)))
            self._is_word.extend(map(self.tokenizer.is_word, tokens))
            words = np.count_nonzero(np.frombuffer(self._is_word, dtype=bool)[document])
        if words:
            self._documents.append(document)
        return int(words)

    def _chunk_ids(self, marked: str) -> Iterator[Ints]:
        for first, last in slices(marked, " "):
            yield self._chunks.ids_in(marked[first:last])
            self._split_new_chunks()

    def _forms_of(self, pieces: Iterable[Ints]) -> Ints:
        """A document's form ids, from its chunk ids."""
        chunk_ids = np.concatenate([*pieces, np.array([BREAK_FORM], dtype=np.uint32)])
        self._split_new_chunks()
        return self._expand(self._with_breaks(chunk_ids))

    def _split_new_chunks(self) -> None:
        form_id = self.forms.id
        for chunk in self._chunks.since(len(self._chunk_flags)):
            forms, flags = self.tokenizer.split(chunk)
            self._chunk_forms.extend(map(form_id, forms))
            self._chunk_starts.append(len(self._chunk_forms))
            self._chunk_flags.append(flags)

    def _with_breaks(self, chunk_ids: Ints) -> Ints:
        """Put a BREAK after each chunk that ends a sentence. BREAK has one id as chunk and form."""
        if self.tokenizer.tokenized:
            return chunk_ids
        visible = chunk_ids != NEWLINE_FORM
        flags = np.frombuffer(self._chunk_flags, dtype=np.uint8)[chunk_ids[visible]]
        flags = np.append(flags, np.zeros(2, dtype=np.uint8))
        ends = np.zeros(len(chunk_ids), dtype=bool)
        ends[visible] = ends_sentence(flags[:-2], flags[1:-1], flags[2:])
        return np.insert(chunk_ids, np.flatnonzero(ends) + 1, BREAK_FORM)

    def _expand(self, chunk_ids: Ints) -> Ints:
        """Replace each chunk by the ids of its forms."""
        forms = np.frombuffer(self._chunk_forms, dtype=np.uint32)
        starts = np.frombuffer(self._chunk_starts, dtype=np.int64)
        blocks = []
        for at in range(0, len(chunk_ids), _BLOCK):
            block = chunk_ids[at : at + _BLOCK].astype(np.intp)
            first = starts[block]
            blocks.append(forms[ranges(first, starts[block + 1] - first)])
        return np.concatenate(blocks)


def corpus_of(texts: Iterable[str], tokenizer: Tokenizer, needs_words: bool = True) -> Corpus:
    builder = CorpusBuilder(tokenizer, needs_words)
    for text in texts:
        builder.add_text(text)
    return builder.finish()


def _read_in_child(text: str, progress: Progress, tokenized: str) -> bytes:
    """Read the second half of a long text. The result is its forms and their ids, as arrays."""
    gc.disable()  # reading makes many objects and no cycles
    builder = CorpusBuilder(tokenizer_for(tokenized == "True"))
    stream = builder.read(text)
    forms, buffer = Strings.pack(builder.forms.since(0)), io.BytesIO()
    for values in (forms.data, forms.starts, stream):
        np.save(buffer, values)
    return buffer.getvalue()


def _read_by(child: ChildCall) -> tuple[list[str], Ints]:
    """Wait for `_read_in_child`, and decode its result."""
    try:
        buffer = io.BytesIO(child.result())
    except ChildProcessError as error:
        raise ChildProcessError("the process reading half of the text was stopped") from error
    data, starts, stream = (np.load(buffer) for _ in range(3))
    return Strings(data, starts).unpack(), stream


def slices(text: str, separator: str) -> Iterator[tuple[int, int]]:
    """Slices of about a block, each of which ends with the separator or with the text."""
    start = 0
    while start < len(text):
        end = text.find(separator, start + _BLOCK)
        end = len(text) if end < 0 else end + len(separator)
        yield start, end
        start = end
