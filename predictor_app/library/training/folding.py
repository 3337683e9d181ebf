"""What a training takes from the journal, and what it leaves there."""

import os
from collections.abc import Sequence
from pathlib import Path

from lm.errors import PredictorError
from predictor_app.library.damage import ModelCondition
from predictor_app.library.home import Home
from predictor_app.library.journal import Journal, JournalEntry
from predictor_app.library.manifest import SAMPLES, Saved, real_path
from predictor_app.library.selection.changes import is_deleted
from predictor_app.library.selection.learnable import Rule
from predictor_app.library.sources import TrainingSource


def fileless(
    entries: Sequence[JournalEntry], rule: Rule, drops_refused: bool
) -> list[JournalEntry]:
    """The entries whose text must come from the journal. The others are read from their files."""

    def is_needed(path: Path) -> bool:
        if rule.of_choices(path):
            return False
        return not drops_refused if rule.of_save(path) else not os.access(path, os.R_OK)

    return [one for one in entries if one.kind == "moved" and is_needed(Path(one.saved.path))]


def clear(
    journal: Journal, entries: Sequence[JournalEntry], rule: Rule, sources: Sequence[TrainingSource]
) -> None:
    """Call once the model is stored, with the entries that were read before the training."""
    known = {source.path for source in sources}
    for entry in entries:
        path = entry.saved.path
        if entry.kind == "dropped":
            is_done = journal.is_own(entry)
        elif rule.of_choices(Path(path)) or (entry.kind == "saved" and is_deleted(entry.saved)):
            is_done = True
        elif entry.kind == "saved" and not os.access(path, os.R_OK):
            is_done = False  # its drive is unplugged, so this is the only copy of its latest text
        else:
            is_done = journal.is_own(entry) or path in known
        if is_done:
            entry.remove()


def drop_saves(home: Home, journal: Journal, given: str | None) -> None:
    """For a user without a model yet. Without a path, what today's rule would refuse goes."""
    place, rule = real_path(given or ""), Rule(None, home)

    def is_meant(path: Path) -> object:
        return given == path.name or path.is_relative_to(place) if given else rule.of_save(path)

    meant = [entry.saved for entry in journal.entries() if is_meant(Path(entry.saved.path))]
    if given and not meant:
        raise PredictorError(f"No saved document is called {given!r}. See: predictor models show")
    for saved in meant:
        journal.drop(saved)


def move_from_samples(journal: Journal, earlier: ModelCondition) -> None:
    """Earlier releases taught the sample model itself. What it learned goes to the journal."""
    from lm.corpus.builder import CorpusBuilder
    from lm.corpus.stored_text import MarkedDocuments
    from lm.text.tokenizer import PROSE

    if not (earlier.manifest and earlier.sources and (stored := earlier.corpus())):
        return
    marked = MarkedDocuments(stored)
    for index, source in enumerate(earlier.sources.all()):
        if source.words and source.root != SAMPLES and not journal.find(source.path):
            builder = CorpusBuilder(PROSE)
            words = builder.add_marked(marked[index])
            saved, corpus = Saved(source.path), builder.finish().packed()
            journal.write(JournalEntry(saved, corpus, "", words, source.has_lines, "moved"))
    for place in earlier.manifest.dropped:
        journal.drop(Saved(place))
