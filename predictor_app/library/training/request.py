"""A request to train, and the manifest that it makes of the earlier one."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from itertools import product
from pathlib import Path

from lm.counts.conventions import DEFAULT_ORDER, USUAL, Conventions, check_order
from lm.errors import PredictorError
from lm.languages.names import parse_languages
from predictor_app.documents.folders import Globs
from predictor_app.library.home import Home
from predictor_app.library.journal import Journal, JournalEntry
from predictor_app.library.manifest import (
    MODEL_FORMAT,
    SAMPLE_MODEL,
    SAMPLE_ROOT,
    Exclusion,
    Manifest,
    Root,
    real_path,
)
from predictor_app.library.selection.learnable import Rule
from predictor_app.library.selection.read_options import parse_encoding, parse_senders
from predictor_app.library.sources import TrainingSource


@dataclass(frozen=True)
class Training:
    """A request to train. Where a field is None, the model keeps its earlier setting."""

    paths: Sequence[str] = ()
    include: Sequence[str] = ()
    exclude: Sequence[str] = ()
    order: int | None = None
    tokenized: bool | None = None
    characters: bool | None = None
    language: str | None = None  # such as "en" or "en,ru", or "auto"
    drop: str | None = None  # a source, or a folder of them
    drop_refused: bool = False  # the sources that today's rule would not have learned
    discard_lost: bool = False  # repair a model although some of its text can't be had again
    # These five are the fields of `Conventions`.
    closed_vocabulary: bool | None = None
    sentence_marks: bool | None = None
    min_count: int | None = None
    max_vocabulary: int | None = None
    listed: tuple[str, ...] | None = None
    # These two are kept with `paths`.
    encoding: str | None = None  # or "auto"
    senders: Sequence[str] = ()  # mail addresses, or "anyone"

    @property
    def is_refresh(self) -> bool:
        """Whether it asks for nothing new."""
        asked = (value for name, value in vars(self).items() if name != "discard_lost")
        return not any(asked) and self.sentence_marks is None

    def check(self, earlier: Conventions = USUAL) -> None:
        """Refuse a bad request before anything is touched."""
        if self.order is not None:
            check_order(self.order, characters=True)  # the model may have a lower limit
        if self.language not in (None, "auto"):
            parse_languages(self.language or "")
        self.conventions(earlier)
        parse_encoding(self.encoding)
        parse_senders(self.senders)
        if "" in (*self.paths, *self.exclude):
            raise PredictorError("A path can't be empty.")

    def conventions(self, earlier: Conventions = USUAL) -> Conventions:
        asked = {field.name: getattr(self, field.name) for field in fields(Conventions)}
        return replace(earlier, **{key: value for key, value in asked.items() if value is not None})

    def exclusions(self) -> dict[Exclusion, str]:
        """What each `--exclude` means for each path, with the glob as it was given."""
        found = {}
        for root, given in product(map(os.path.abspath, self.paths), self.exclude):
            exclusion, real = Exclusion.of(given, root, [Path.cwd()]), real_path(root)
            if len(self.paths) > 1 and Globs([given]).match(f"/{Path(root).name}"):
                exclusion = Exclusion.of_place(real)  # the shell has named it, as for `notes/*`
            if not Path(exclusion.folder).is_file():
                found[exclusion] = given
        return found

    def root(self, earlier: Root) -> Root:
        return replace(
            earlier,
            include=tuple(self.include) or earlier.include,
            encoding=parse_encoding(self.encoding) or earlier.encoding,
            senders=parse_senders(self.senders) or earlier.senders,
        )


def planned(
    home: Home,
    name: str,
    earlier: Manifest | None,
    sources: Sequence[TrainingSource],
    training: Training,
    journal: Journal,
    entries: Sequence[JournalEntry],
) -> tuple[Manifest, set[str]]:
    """The manifest with the request applied, and the `refused` sources that need not be kept."""
    plan = _with_settings(name, earlier, training)
    plan = _with_saves(home, _with_paths(plan, training), [*filter(journal.is_own, entries)])
    plan = _with_paths(plan, training)  # again, as a named file is neither saved nor dropped
    # What the user now leaves out goes, even if it was named before or is kept as `refused`.
    asked = Manifest("", plan.order, plan.tokenized, excluded=tuple(training.exclusions()))
    if training.drop is not None:
        paths = {*(source.path for source in sources), *(entry.saved.path for entry in entries)}
        asked = replace(asked, dropped=(_place_to_drop(plan, paths, training.drop),))
    is_out = Rule(asked, home).of_choices
    plan = replace(
        plan,
        roots=tuple(root for root in plan.roots if not is_out(real_path(root.location))),
        saved=tuple(saved for saved in plan.saved if not is_out(Path(saved.path))),
        excluded=tuple(dict.fromkeys((*plan.excluded, *asked.excluded))),
        dropped=tuple(dict.fromkeys((*plan.dropped, *asked.dropped))),
    )
    named = {real_path(path) for path in training.paths}

    def is_decided(source: TrainingSource) -> bool:
        path = Path(source.path)
        has_senders = source.mail and training.senders and not named.isdisjoint(path.parents)
        return bool(training.drop_refused or path in named or is_out(path) or has_senders)

    return plan, {source.path for source in sources if source.refused and is_decided(source)}


def _with_settings(name: str, earlier: Manifest | None, training: Training) -> Manifest:
    built_in = (SAMPLE_ROOT,) if name == SAMPLE_MODEL else ()
    tokenized, characters = bool(training.tokenized), bool(training.characters)
    new = Manifest("", DEFAULT_ORDER, tokenized or characters, roots=built_in)
    plan = earlier or replace(new, characters=characters)
    check_order(training.order or 1, plan.characters)
    if (characters and not plan.characters) or (tokenized and plan.characters):
        raise PredictorError(f"Model {name!r} has another kind of token. Use another --name.")
    if plan.imported_from:
        raise PredictorError(f"Model {name!r} was imported, so it can't learn. Use another --name.")
    if training.tokenized not in (None, plan.tokenized):
        raise PredictorError(
            f"Model {name!r} was trained on prose, so it can't take --tokenized text. "
            "Use another --name, or remove the model first."
        )
    plan = replace(plan, conventions=training.conventions(plan.conventions))
    if training.language == "auto":
        plan = replace(plan, languages_given=False)
    elif training.language:
        plan = replace(plan, languages=parse_languages(training.language), languages_given=True)
    return replace(plan, order=training.order or plan.order, token_format=MODEL_FORMAT)


def _with_paths(plan: Manifest, training: Training) -> Manifest:
    roots = {root.path: root for root in plan.roots}
    for path in map(os.path.abspath, training.paths):
        if path not in roots and not Path(path).exists():  # a known root may be unplugged
            raise PredictorError(f"There is no file or folder at {path!r}.")
        roots[path] = training.root(roots.get(path, Root(path)))
    # Naming a dropped source brings it back; naming the folder around it does not.
    named = set(map(os.path.realpath, training.paths))
    return replace(
        plan,
        roots=tuple(roots.values()),
        saved=tuple(each for each in plan.saved if each.path not in named),
        dropped=tuple(place for place in plan.dropped if place not in named),
    )


def _with_saves(home: Home, plan: Manifest, entries: Sequence[JournalEntry]) -> Manifest:
    dropped = [entry.saved.path for entry in entries if entry.kind == "dropped"]
    plan = replace(plan, dropped=tuple(dict.fromkeys((*plan.dropped, *dropped))))
    saved, rule = {each.path: each for each in plan.saved}, Rule(plan, home)
    for entry in entries:
        path = Path(entry.saved.path)
        if (entry.kind == "saved" or os.access(path, os.R_OK)) and not rule.of_save(path):
            saved[entry.saved.path] = entry.saved
    return replace(plan, saved=tuple(saved.values()))


def _place_to_drop(plan: Manifest, paths: set[str], given: str) -> str:
    named = [path for path in paths if given in (path, Path(path).name)]
    place = Path(named[0]) if len(named) == 1 else real_path(given)
    known = [*(real_path(root.location) for root in plan.roots), *map(Path, paths)]
    if not any(path.is_relative_to(place) for path in known):
        problem = "Several sources are called" if named else "The model has no source"
        raise PredictorError(f"{problem} {given!r}. See their paths with: predictor models show")
    return str(place)
