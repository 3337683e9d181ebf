"""Puts a saved document into the journal, at a cost that depends on that document alone."""

import os
from dataclasses import replace
from pathlib import Path

from lm.corpus.builder import CorpusBuilder
from lm.errors import PredictorError
from lm.text.tokenizer import PROSE
from predictor_app.documents import Document, ReadOptions, UnreadableError, read_file
from predictor_app.library.home import Home
from predictor_app.library.journal import Journal, JournalEntry
from predictor_app.library.manifest import Saved
from predictor_app.library.selection.learnable import DROPPED, why_not_learned
from predictor_app.library.sources import SourceList, digest_of

# Every start reads the journal, so past this many words it is folded into the model.
FULL_JOURNAL = 40_000


class NotLearnedError(PredictorError):
    """Its message is the reason, in a few words."""


def why_not_recorded(home: Home, journal: Journal, path: Path) -> str:
    """In a few words; or nothing. The document is not read."""
    manifest, entry = journal.manifest(), journal.find(os.path.realpath(path))
    if manifest and manifest.imported_from:
        return "the model is imported"
    if manifest and manifest.tokenized:
        return "the model takes tokenized text"
    return DROPPED if entry and entry.kind == "dropped" else why_not_learned(path, manifest, home)


def record(home: Home, journal: Journal, path: Path, encoding: str | None) -> bool:
    """Returns whether a training is due."""
    saved, manifest = Saved.of(path, encoding or "", home.folder()), journal.manifest()
    document, problem = Document("", has_lines=True), ""
    try:
        document = read_file(path, ReadOptions(encoding or None))
    except UnreadableError as error:
        problem = str(error)
    # Only a training can tell whose mail it is.
    is_mail = document.mail is not None
    entry = entry_of(saved, Document("", has_lines=True) if is_mail else document)
    earlier = journal.find(saved.path)
    trained = manifest and SourceList.read(manifest.file(journal.own.parent, "sources"))
    source = trained.find(saved.path)[1] if trained else None
    if source.digest == entry.digest if source else not (entry.words or is_mail):
        if earlier:
            earlier.remove()
    elif not (earlier and (earlier.digest, earlier.saved) == (entry.digest, saved)):
        journal.write(entry)
    if not (entry.words or is_mail or source):
        raise NotLearnedError(problem or "no words")
    # The document in hand is not counted, or each save of a long one would start a training.
    others = [one for one in journal.entries() if journal.is_own(one) and one.saved != saved]
    is_full = sum(one.words for one in others) > FULL_JOURNAL
    return is_full or not entry.words or bool(manifest and not manifest.has_general_sources)


def entry_of(saved: Saved, document: Document) -> JournalEntry:
    builder = CorpusBuilder(PROSE)
    words = builder.add_text(document.text)
    entry = JournalEntry(saved, builder.finish().packed(), digest_of(document.text), words)
    return replace(entry, has_lines=document.has_lines)
