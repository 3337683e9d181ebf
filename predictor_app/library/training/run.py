"""Creates a model from files, or brings one up to date with them.

Finding that nothing has changed needs no engine, so numpy is imported only after that.
"""

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from lm.errors import PredictorError
from lm.progress import Progress, silent
from predictor_app.documents import Document
from predictor_app.library.damage import ModelCondition, check_model, salvage
from predictor_app.library.home import MANIFEST, Home
from predictor_app.library.journal import Journal, JournalEntry
from predictor_app.library.manifest import MODEL_FORMAT, SAMPLE_MODEL, Manifest, real_path
from predictor_app.library.saving import locked_model, remove_leftovers
from predictor_app.library.selection.changes import find_changes, is_deleted, with_refusals
from predictor_app.library.selection.learnable import Rule
from predictor_app.library.sources import Changes, SourceTally, TrainingSource
from predictor_app.library.training.folding import clear, drop_saves, fileless, move_from_samples
from predictor_app.library.training.request import Training, planned
from predictor_app.library.training.senders import find_user, reread_for_senders

if TYPE_CHECKING:
    from lm.general.cache import GeneralCache

__all__ = ["Summary", "Training", "train"]


@dataclass(frozen=True)
class Summary:
    name: str
    manifest: Manifest
    tally: SourceTally
    rebuilt: bool  # False: nothing had changed
    hidden: int = 0  # secrets and addresses replaced by placeholders
    too_long: int = 0  # over-long tokens replaced by a placeholder

    def why_not_learned(self, path: Path) -> str:
        """For a file that was in the journal: a few words, or "" if it was learned."""
        real = os.path.realpath(path)
        if all(saved.path != real for saved in self.manifest.saved):
            return Rule(self.manifest, Home.default()).of_save(path) or "the file is gone"
        return dict([*self.tally.unwanted, *self.tally.skipped]).get(real, "")


def train(
    home: Home,
    name: str,
    training: Training,
    piped: Document | None = None,
    progress: Progress = silent,
    cache: "GeneralCache | None" = None,
) -> Summary:
    training.check()
    home.model_folder(name)
    remove_leftovers(home)
    journal = Journal(home, name)
    if name == SAMPLE_MODEL and (training.drop or training.drop_refused):
        if journal.manifest():
            return train(home, journal.model, training, piped, progress, cache)
        drop_saves(home, journal, training.drop)
    elif name == SAMPLE_MODEL and (piped or not training.is_refresh):
        raise PredictorError("The sample model never changes. Use another --name.")
    with locked_model(home, name, progress) as folder:
        earlier, entries = check_model(name, folder), journal.entries()
        was_tokenized = earlier.manifest and earlier.manifest.tokenized
        if name == SAMPLE_MODEL:
            training, entries = Training(), []
            if not earlier.manifest or earlier.manifest.token_format < MODEL_FORMAT:
                move_from_samples(journal, earlier)
                earlier = ModelCondition()
        elif training.tokenized or training.characters or was_tokenized:
            entries = []
        return _train(home, name, earlier, training, piped, progress, cache, entries)


def _train(
    home: Home,
    name: str,
    earlier: ModelCondition,
    training: Training,
    piped: Document | None,
    progress: Progress,
    cache: "GeneralCache | None",
    entries: Sequence[JournalEntry],
) -> Summary:
    manifest, sources = earlier.manifest, earlier.sources.all() if earlier.sources else []
    is_outdated = manifest is not None and manifest.token_format < MODEL_FORMAT
    if manifest:
        manifest, sources = with_refusals(manifest, sources, home)
    journal = Journal(home, name)
    plan, decided = planned(home, name, manifest, sources, training, journal, entries)
    rule = Rule(plan, home)
    moved = fileless([*filter(journal.is_own, entries)], rule, training.drop_refused)
    compared = [_as_compared(s, is_outdated or not earlier.text, training) for s in sources]
    changes = find_changes(plan, rule, [s for s in compared if s.path not in decided], progress)
    changes.deleted += [source for source in sources if source.path in decided]
    sources = [replace(s, refused="", signature=()) if s.path in decided else s for s in sources]
    plan = replace(plan, saved=tuple(saved for saved in plan.saved if not is_deleted(saved)))
    user = find_user(changes, progress)
    reread_for_senders(changes, user)
    unused = _unused_excludes(training, rule, changes)
    if earlier.is_whole and plan == earlier.manifest and not changes and not (piped or moved):
        clear(journal, entries, rule, sources)
        tally = _unchanged_tally(changes)
        return Summary(name, plan, replace(tally, unused_excludes=unused), rebuilt=False)
    if not (earlier.text and earlier.sources):
        sources = salvage(name, earlier, changes, training.discard_lost)

    from lm.general.cache import GeneralCache
    from lm.text.tokenizer import tokenizer_for
    from predictor_app.library.stored import open_model
    from predictor_app.library.training.building import build
    from predictor_app.library.training.source_reader import SourceReader

    stored = earlier.corpus()
    cache = cache or GeneralCache(home.path / "general", progress=progress)
    is_reusable = earlier.is_whole and not is_outdated
    old = open_model(name, home.model_folder(name)) if is_reusable else None
    too_large: set[str] = set()
    while True:
        tokenizer = tokenizer_for(plan.tokenized, plan.characters)
        reader = SourceReader(tokenizer, stored, sources, user, progress, too_large)
        if is_outdated and not plan.tokenized:
            reader.retokenize_stored()
        try:
            reader.read_sources(changes, piped, moved)
            reader.tally.add_notes(changes, reader.sources)
            reader.tally.unused_excludes = unused
            if not (reader.words or plan.roots or training.drop) and manifest and manifest.saved:
                (home.model_folder(name) / MANIFEST).unlink()
                raise PredictorError(f"Model {name!r} is removed, as all its saved files are gone.")
            if not reader.words:
                raise _nothing_to_learn(name, reader.tally, had_words=bool(sources))
            manifest, hidden, too_long = build(home, name, plan, reader, cache, old)
            clear(journal, entries, rule, reader.sources)
            return Summary(name, manifest, reader.tally, True, hidden, too_long)
        except MemoryError:
            # It can run out at any stage, so start again without the file that is to blame.
            if not (path := reader.oversized_file()):
                raise
            too_large.add(path)


def _as_compared(source: TrainingSource, is_stale: bool, training: Training) -> TrainingSource:
    """Without a signature, a file is read again as soon as it can be."""
    # There may be more memory now; a mere refresh does not wait to see.
    is_retried = source.lacked_memory and training.paths
    return replace(source, signature=()) if is_stale or is_retried else source


def _unused_excludes(training: Training, rule: Rule, changes: Changes) -> list[str]:
    for path in training.paths:  # a path that is itself excluded is not walked
        changes.excluded += bool(rule.of_choices(real_path(path)))
    used = {given for each, given in training.exclusions().items() if each in rule.matched}
    return [given for given in training.exclude if given not in used]


def _unchanged_tally(changes: Changes) -> SourceTally:
    tally = SourceTally(
        unchanged=sum(bool(source.words) for source in changes.unchanged),
        unreachable=[source.path for source in changes.unreachable if source.words],
    )
    tally.add_notes(changes, changes.unchanged)
    return tally


def _nothing_to_learn(name: str, tally: SourceTally, had_words: bool) -> PredictorError:
    if note := tally.mail.note():
        return PredictorError(note)
    if had_words:
        return PredictorError(
            f"That would leave model {name!r} with no text, so it is unchanged. "
            "To delete it, use: predictor models remove"
        )
    reasons = "; ".join(f"{Path(path).name}: {reason}" for path, reason in tally.skipped[:3])
    if tally.mail.left_out and not reasons:
        reasons = f"messages: {tally.mail.reasons()}"
    if tally.excluded and not reasons:
        reasons = f"{tally.excluded:,} excluded or dropped"
    return PredictorError(f"Found no text to learn from ({reasons or 'no files'}).")
