"""Creates a model from files, or brings one up to date with them.

Finding that nothing has changed needs no engine, so numpy is imported only after that.
"""

import os
from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import TYPE_CHECKING

from lm.counts.conventions import USUAL, Conventions
from lm.counts.orders import DEFAULT_ORDER, check_order
from lm.errors import PredictorError
from lm.general.languages import parse_languages
from lm.progress import Progress, silent
from predictor_app.documents import Document
from predictor_app.library.damage import check_model
from predictor_app.library.home import Home
from predictor_app.library.manifest import MODEL_FORMAT, SAMPLE_MODEL, SAMPLE_ROOT, Manifest, Root
from predictor_app.library.read_options import parse_encoding, parse_senders
from predictor_app.library.saving import locked_model, remove_leftovers
from predictor_app.library.sources import (
    Changes,
    SourceTally,
    TrainingSource,
    find_changes,
    is_under,
)

if TYPE_CHECKING:
    from lm.general.cache import GeneralCache


@dataclass(frozen=True)
class Training:
    """A request to train. Where a field is None, the model keeps its earlier setting."""

    paths: Sequence[str] = ()
    include: Sequence[str] = ()
    exclude: Sequence[str] = ()
    order: int | None = None
    tokenized: bool | None = None
    language: str | None = None  # such as "en" or "en,ru", or "auto"
    drop: str | None = None  # a source, or a folder of them
    # These four are the fields of `Conventions`.
    closed_vocabulary: bool | None = None
    sentence_marks: bool | None = None
    min_count: int | None = None
    max_vocabulary: int | None = None
    # These two are kept with `paths`.
    encoding: str | None = None  # or "auto"
    senders: Sequence[str] = ()  # mail addresses, or "anyone"

    def check(self, earlier: Conventions = USUAL) -> None:
        """Refuse a bad request before anything is touched."""
        if self.order is not None:
            check_order(self.order)
        if self.language not in (None, "auto"):
            parse_languages(self.language or "")
        self.conventions(earlier)
        parse_encoding(self.encoding)
        parse_senders(self.senders)
        if "" in self.paths:
            raise PredictorError("A path can't be empty.")

    def conventions(self, earlier: Conventions = USUAL) -> Conventions:
        asked = {field.name: getattr(self, field.name) for field in fields(Conventions)}
        return replace(earlier, **{key: value for key, value in asked.items() if value is not None})

    def root(self, earlier: Root) -> Root:
        if self.include or self.exclude:
            earlier = replace(earlier, include=tuple(self.include), exclude=tuple(self.exclude))
        return replace(
            earlier,
            encoding=parse_encoding(self.encoding) or earlier.encoding,
            senders=parse_senders(self.senders) or earlier.senders,
        )


@dataclass(frozen=True)
class Summary:
    name: str
    manifest: Manifest
    tally: SourceTally
    rebuilt: bool  # False: nothing had changed
    hidden: int = 0  # secrets and addresses replaced by placeholders
    too_long: int = 0  # over-long tokens replaced by a placeholder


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
    with locked_model(home, name, progress) as folder:
        earlier = check_model(name, folder)
        plan = _plan(name, earlier.manifest, training)
        sources = earlier.sources.all() if earlier.sources else []
        is_outdated = earlier.manifest is not None and earlier.manifest.token_format < MODEL_FORMAT
        if is_outdated:  # without a signature, each file is read again as soon as it can be
            sources = [replace(source, signature=()) for source in sources]
        if training.paths:  # there may be more memory now; a mere refresh does not wait to see
            sources = [replace(s, signature=()) if s.lacked_memory else s for s in sources]
        if training.drop is not None:
            plan = _without(plan, sources, training.drop)
        changes = find_changes(plan.roots, plan.dropped, sources, progress)
        if earlier.is_whole and plan == earlier.manifest and not changes and piped is None:
            return Summary(name, plan, _unchanged_tally(changes), rebuilt=False)

        from lm.general.cache import GeneralCache
        from lm.text.tokenizer import tokenizer_for
        from predictor_app.library.building import build
        from predictor_app.library.source_reader import SourceReader
        from predictor_app.library.stored import StoredText, open_model

        stored = StoredText.load(plan.file(folder, "text")).corpus if sources else None
        cache = cache or GeneralCache(home.path / "general", progress=progress)
        old = open_model(name, folder) if earlier.is_whole and not is_outdated else None
        too_large: set[str] = set()
        while True:
            tokenizer = tokenizer_for(plan.tokenized)
            reader = SourceReader(tokenizer, stored, sources, progress, too_large)
            if is_outdated and not plan.tokenized:
                reader.retokenize_stored()
            try:
                reader.read_sources(changes, piped)
                reader.tally.add_notes(changes, reader.sources)
                if not reader.words:
                    raise _nothing_to_learn(name, reader.tally, had_words=bool(sources))
                manifest, hidden, too_long = build(home, name, plan, reader, cache, old)
                return Summary(name, manifest, reader.tally, True, hidden, too_long)
            except MemoryError:
                # It can run out at any stage, so start again without the file that is to blame.
                if not (path := reader.oversized_file()):
                    raise
                too_large.add(path)


def _plan(name: str, earlier: Manifest | None, training: Training) -> Manifest:
    """The earlier manifest with the request applied. Its counts are not yet updated."""
    built_in = (SAMPLE_ROOT,) if name == SAMPLE_MODEL else ()
    plan = earlier or Manifest("", DEFAULT_ORDER, bool(training.tokenized), roots=built_in)
    if plan.imported_from:
        raise PredictorError(f"Model {name!r} was imported, so it can't learn. Use another --name.")
    if training.tokenized not in (None, plan.tokenized):
        raise PredictorError(
            f"Model {name!r} was trained on prose, so it can't take --tokenized text. "
            "Use another --name, or remove the model first."
        )
    roots = {root.path: root for root in plan.roots}
    dropped = plan.dropped
    for path in map(os.path.abspath, training.paths):
        if path not in roots and not Path(path).exists():  # a known root may be unplugged
            raise PredictorError(f"There is no file or folder at {path!r}.")
        roots[path] = training.root(roots.get(path, Root(path)))
        # Naming a dropped source brings it back; naming the folder around it does not.
        dropped = tuple(place for place in dropped if place != os.path.realpath(path))
    plan = replace(plan, roots=tuple(roots.values()), dropped=dropped)
    plan = replace(plan, conventions=training.conventions(plan.conventions))
    if training.language == "auto":
        plan = replace(plan, languages_given=False)
    elif training.language:
        plan = replace(plan, languages=parse_languages(training.language), languages_given=True)
    return replace(plan, order=training.order or plan.order, token_format=MODEL_FORMAT)


def _without(plan: Manifest, sources: Sequence[TrainingSource], given: str) -> Manifest:
    named = [source.path for source in sources if given in (source.path, Path(source.path).name)]
    place = named[0] if len(named) == 1 else os.path.realpath(given)
    roots = tuple(r for r in plan.roots if not is_under(os.path.realpath(r.location), [place]))
    if roots == plan.roots and not any(is_under(source.path, [place]) for source in sources):
        problem = "Several sources are called" if named else "The model has no source"
        raise PredictorError(f"{problem} {given!r}. See their paths with: predictor models show")
    return replace(plan, roots=roots, dropped=(*plan.dropped, place))


def _unchanged_tally(changes: Changes) -> SourceTally:
    tally = SourceTally(
        unchanged=sum(bool(source.words) for source in changes.unchanged),
        unreachable=[source.path for source in changes.unreachable if source.words],
    )
    tally.add_notes(changes, changes.unchanged)
    return tally


def _nothing_to_learn(name: str, tally: SourceTally, had_words: bool) -> PredictorError:
    if note := tally.mail.no_match_note():
        return PredictorError(note)
    if had_words:
        return PredictorError(
            f"That would leave model {name!r} with no text, so it is unchanged. "
            "To delete it, use: predictor models remove"
        )
    reasons = "; ".join(f"{Path(path).name}: {reason}" for path, reason in tally.skipped[:3])
    if tally.mail.left_out and not reasons:
        reasons = f"messages: {tally.mail.reasons()}"
    return PredictorError(f"Found no text to learn from ({reasons or 'no files'}).")
