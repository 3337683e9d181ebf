"""Puts a saved document into the journal, at a cost that depends on that document alone."""

import os
from pathlib import Path

from lm.errors import PredictorError
from predictor_app.documents import ReadOptions, UnreadableError, read_file
from predictor_app.library.home import Home
from predictor_app.library.journal import NO_TEXT, Journal, JournalEntry
from predictor_app.library.manifest import Saved
from predictor_app.library.selection.learnable import DROPPED, Rule
from predictor_app.library.sources import SourceList

# Every start reads the journal, so past this many words it is folded into the model.
FULL_JOURNAL = 40_000


class NotLearnedError(PredictorError):
    """Its message is the reason, in a few words."""


def why_not_recorded(home: Home, journal: Journal, path: Path) -> str:
    """Why a save of it would not be learned, in a few words, or "". The file is not read."""
    manifest, entry = journal.manifest(), journal.find(os.path.realpath(path))
    if manifest and manifest.imported_from:
        return "the model is imported"
    if manifest and manifest.tokenized:
        return "the model takes tokenized text"
    return DROPPED if entry and entry.kind == "dropped" else Rule(manifest, home).of_save(path)


def record(home: Home, journal: Journal, path: Path, encoding: str | None) -> bool:
    """Put a saved file into the journal, and return whether a training is due."""
    saved, manifest = Saved.of(path, encoding or "", home.folder()), journal.manifest()
    document, problem = NO_TEXT, ""
    try:
        document = read_file(path, ReadOptions(encoding or None))
    except UnreadableError as error:
        problem = str(error)
    # Only a training can tell whose mail it is.
    is_mail = document.mail is not None
    entry = JournalEntry.of(saved, NO_TEXT if is_mail else document)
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
