"""Reads the sources that have changed, and takes the others from the stored text."""

import os
from collections.abc import Callable, Container, Sequence
from dataclasses import replace
from pathlib import Path

from lm.corpus.builder import CorpusBuilder
from lm.corpus.corpus import Corpus
from lm.corpus.stored_text import MarkedDocuments
from lm.errors import PredictorError
from lm.progress import Progress
from lm.text.chunks import MAX_TOKEN_LENGTH, TOO_LONG_RUN
from lm.text.tokenizer import Tokenizer
from predictor_app.documents import Document, UnreadableError, read_file
from predictor_app.documents.limits import OUT_OF_MEMORY
from predictor_app.library.journal import JournalEntry
from predictor_app.library.selection.mailboxes import AllMail
from predictor_app.library.sources import (
    CHANGES_TOO_LARGE,
    PIPED,
    RECOVERED,
    Changes,
    SourceTally,
    TrainingSource,
    digest_of,
)
from predictor_app.library.training.senders import MessageLedger, for_reading

MAX_WORDS = 100_000_000
_SAMPLES, _SAMPLE_SIZE = 64, 1024
_LARGE_TEXT = 10_000_000  # characters; a shorter file is never blamed for a lack of memory
_WORD_LENGTH = 6  # characters, with the space


class SourceReader:
    """Fills a `CorpusBuilder` with a model's sources, and records what became of each."""

    def __init__(
        self,
        tokenizer: Tokenizer,
        stored: Corpus | None,
        earlier: Sequence[TrainingSource],
        user: tuple[str, ...],
        progress: Progress,
        too_large: Container[str] = (),
    ) -> None:
        """`user` has the addresses whose mail is learned where no `--from` says.

        Files that are `too_large` are not read, and keep any text that they had.
        """
        self.builder = CorpusBuilder(tokenizer)
        self.stored = stored
        self.progress = progress
        self.sources: list[TrainingSource] = []
        self.tally = SourceTally()
        self.words = 0
        self._earlier = {old.path: (index, old) for index, old in enumerate(earlier) if old.words}
        self._ledger = MessageLedger()
        self._marked: MarkedDocuments | None = None
        self._too_large, self._user = too_large, user
        self._longest = (0, "")  # characters and path, of the files read

    def retokenize_stored(self) -> None:
        """Call first if an earlier release stored the text, to apply today's rules to it."""
        self._marked = MarkedDocuments(self.stored) if self.stored else None

    def read_sources(
        self, changes: Changes, piped: Document | None, fileless: Sequence[JournalEntry] = ()
    ) -> None:
        total = sum(source.signature[0] + 1 for _, source in changes.to_read)
        if total > 2 * MAX_WORDS:  # bytes; estimate the words first, to refuse a huge input quickly
            self._check_limit([(_estimate_words_in(path), s.path) for path, s in changes.to_read])
        done = 0
        for path, source in self._ledger.to_read(changes):
            size = source.signature[0] + 1
            total = max(total, done + size)
            self._read(path, source, _part_of(self.progress, done / total, size / total))
            done += size
        if piped is not None:
            source = TrainingSource(PIPED + digest_of(piped.text)[:12], None)
            if all(source.path != old.path for old in changes.unchanged):
                self._add(source, piped, self.progress)
        for entry in fileless:
            if entry.saved.path not in self._earlier:
                self.builder.add_stored(entry.corpus, 0)
                self.tally.added += 1
                source = TrainingSource(entry.saved.path, None, words=entry.words)
                self._record(replace(source, has_lines=entry.has_lines))
        fresh = {source.digest for source in self.sources if source.path not in self._earlier}
        for source in changes.unchanged:
            if source.path not in self._ledger.read_again:
                self._keep(source)
                self.tally.unchanged += bool(source.words)
        for source in changes.unreachable:
            # If a new source has the same text, the file was moved: don't keep it twice.
            if source.words and source.digest not in fresh and not self._ledger.has_all(source):
                self._keep(source)
                self.tally.unreachable.append(source.path)
        if any(source.path.startswith(RECOVERED) for source in self.sources):
            self._drop_recovered_copies()
        kept = {source.path for source in self.sources if source.words}
        self.tally.removed = sum(not p.startswith(RECOVERED) for p in self._earlier.keys() - kept)
        AllMail(source.mail for source in self.sources).forget_addresses()

    def oversized_file(self) -> str | None:
        """When memory has run out: the file just read that is a third of all the text, if any."""
        length, path = self._longest
        others = _WORD_LENGTH * sum(source.words for source in self.sources if source.path != path)
        return path if length >= max(_LARGE_TEXT, others / 2) else None

    def finish(self) -> Corpus:
        """The corpus. It and `sources` are put in order of path, however the model came about."""
        paths = [source.path for source in self.sources if source.words]
        self.sources.sort(key=lambda source: source.path)
        return self.builder.finish(sorted(range(len(paths)), key=paths.__getitem__))

    def _read(self, path: Path, source: TrainingSource, progress: Progress) -> None:
        progress("Reading", 0)
        old = self._earlier[source.path][1] if source.path in self._earlier else None
        if source.path in self._too_large:
            if old:
                self._keep(replace(old, signature=source.signature, left_out=(CHANGES_TOO_LARGE,)))
            else:
                self.sources.append(replace(source, skipped_because=OUT_OF_MEMORY))
            return
        try:
            options = for_reading(source.options, self._user)
            options = replace(options, known_messages=self._ledger.learned)
            document = read_file(path, options, progress)
            self._longest = max(self._longest, (len(document.text), source.path))
            self._add(source, document, progress)
        except UnreadableError as error:
            if old and not os.access(path, os.R_OK):
                self._keep(replace(old, signature=source.signature))
                self.tally.unreachable.append(source.path)
            elif old and (old.refused or (self._marked and old.signature == source.signature)):
                # An earlier release could learn it, and only the user may take it away.
                refused = old.refused or str(error)
                self._keep(replace(old, signature=source.signature, refused=refused))
            else:
                self.sources.append(replace(source, skipped_because=str(error), mail=error.mail))

    def _add(self, source: TrainingSource, document: Document, progress: Progress) -> None:
        text = document.text
        if len(text) > MAX_WORDS:
            estimate = _estimate_words(lambda at: text[at : at + _SAMPLE_SIZE], len(text))
            self._check_limit([(estimate, source.path)])
        words = self.builder.add_text(text, progress)
        digest = digest_of(text)
        reason = "" if words else "no words"
        if not words and TOO_LONG_RUN.search(text):
            reason = f"no words within the limit of {MAX_TOKEN_LENGTH:,} characters"
        if words and source.path not in self._earlier:
            self.tally.added += 1
        elif words and self._earlier[source.path][1].digest != digest:
            self.tally.changed += 1
        elif words:
            self.tally.unchanged += 1
        self._record(
            replace(
                source,
                digest=digest,
                words=words,
                has_lines=document.has_lines,
                skipped_because=reason,
                encoding=document.encoding,
                left_out=document.left_out,
                mail=document.mail,
            )
        )

    def _keep(self, source: TrainingSource) -> None:
        if source.words and self._marked:
            words = self.builder.add_marked(self._marked[self._earlier[source.path][0]])
            source = replace(source, words=words)
        elif source.words and self.stored:
            self.builder.add_stored(self.stored, self._earlier[source.path][0])
        self._record(source)

    def _drop_recovered_copies(self) -> None:
        """A text whose name was lost is kept only while no file has the same words."""
        sources, corpus = [source for source in self.sources if source.words], self.builder.finish()
        letters = ["".join(filter(str.isalnum, form)) for form in corpus.forms.unpack()]
        texts = [
            hash("".join(map(letters.__getitem__, corpus.document(index).tolist())))
            for index in range(len(sources))
        ]
        named = {texts[at] for at, one in enumerate(sources) if not one.path.startswith(RECOVERED)}
        self.builder = CorpusBuilder(self.builder.tokenizer)
        for index, source in enumerate(sources):
            if source.path.startswith(RECOVERED) and texts[index] in named:
                self.sources.remove(source)
                self.words -= source.words
                self.tally.unchanged -= 1
            else:
                self.builder.add_stored(corpus, index)

    def _record(self, source: TrainingSource) -> None:
        self.sources.append(source)
        self._ledger.add(source)
        self.words += source.words
        self._check_limit([])

    def _check_limit(self, coming: list[tuple[int, str]]) -> None:
        """`coming` has the estimated words and the path of sources that are yet to be read."""
        if self.words + sum(words for words, _ in coming) > MAX_WORDS:
            _, largest = max([*coming, *((source.words, source.path) for source in self.sources)])
            raise PredictorError(
                f"A model holds at most {MAX_WORDS:,} words, and these files have more. "
                f"The largest is {largest!r}. Train on a part of them, or use --exclude."
            )


def _part_of(progress: Progress, done: float, share: float) -> Progress:
    """For a step that begins at `done`, and is `share` of all the work."""
    return lambda stage, at: progress(stage, done + at * share)


def _estimate_words(sample_at: Callable[[int], str | bytes], length: int) -> int:
    """A low estimate for a text of `length`. Its start may have shorter words than the rest."""
    samples = [*map(sample_at, range(0, length, max(length // _SAMPLES, _SAMPLE_SIZE)))]
    words = sum(chunk[:1].isalpha() for sample in samples for chunk in sample.split())
    return int(0.9 * words * length / max(sum(map(len, samples)), 1))


def _estimate_words_in(path: Path) -> int:
    if path.suffix.lower() != ".txt":
        return 0
    try:
        with path.open("rb") as file:

            def sample_at(offset: int) -> bytes:
                file.seek(offset)
                return file.read(_SAMPLE_SIZE)

            return _estimate_words(sample_at, path.stat().st_size)
    except OSError:
        return 0
