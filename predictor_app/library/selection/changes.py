"""Compares a model's sources with the disk and with today's rule. No file is read."""

import glob
import os
from collections.abc import Container, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from lm.progress import Progress, silent
from predictor_app.documents.folders import Skipped, walk
from predictor_app.library.home import Home
from predictor_app.library.manifest import MODEL_FORMAT, SAMPLES, Manifest, Root, Saved
from predictor_app.library.selection.learnable import DROPPED, EXCLUDED, UNREPORTED, Rule
from predictor_app.library.selection.mailboxes import AllMail
from predictor_app.library.selection.read_options import ANYONE, OptionsByPath
from predictor_app.library.sources import Changes, TrainingSource

OTHERS_MAIL = "has other people's mail"


def find_changes(
    manifest: Manifest, rule: Rule, sources: Sequence[TrainingSource], progress: Progress = silent
) -> Changes:
    changes = Changes()
    earlier = {source.path: source for source in sources}
    saved = {each.path: each for each in manifest.saved}
    options_by_path = OptionsByPath(manifest.roots)
    away = {root.path for root in manifest.roots if not _is_reachable(root.location, earlier)}
    seen: set[tuple[int, int]] = set()
    for root, found in _found(manifest, rule, away):
        progress("Looking for files", 0)
        if isinstance(found, Skipped):
            if found.reason in (EXCLUDED, DROPPED):
                changes.excluded += 1
            elif found.reason not in UNREPORTED and os.path.lexists(found.path):
                changes.skipped.append((str(found.path), found.reason))
                if found.is_out_of_reach:
                    away.add(os.path.realpath(found.path))
            continue
        path = os.path.realpath(found)
        try:
            status = found.stat()
        except OSError:
            continue
        # The same file may be reached through two roots or a link.
        if (identity := (status.st_dev, status.st_ino or hash(path))) in seen:
            continue
        seen.add(identity)
        signature = status.st_size, status.st_mtime_ns, status.st_ctime_ns
        options = options_by_path.of(path, root)
        if path in saved and saved[path].encoding:
            options = replace(options, encoding=saved[path].encoding)
        old, new = earlier.pop(path, None), TrainingSource(path, root.path, signature)
        if old and (old.signature, old.options.encoding) == (signature, options.encoding):
            changes.unchanged.append(replace(old, root=root.path, options=options))
        else:
            changes.to_read.append((found, replace(new, options=options)))
    for source in earlier.values():
        place = Path(source.path)
        if rule.of_choices(place) and not source.refused:
            changes.deleted.append(source)
        elif source.root is None or source.refused:
            changes.unchanged.append(source)
        elif source.path in saved:
            is_gone = is_deleted(saved[source.path]) or rule.of_save(place)
            (changes.deleted if is_gone else changes.unreachable).append(source)
        elif source.root in away or not away.isdisjoint(map(str, (place, *place.parents))):
            changes.unreachable.append(source)
        else:
            changes.deleted.append(source)
    return changes


def _found(
    manifest: Manifest, rule: Rule, away: Container[str]
) -> Iterator[tuple[Root, Path | Skipped]]:
    reachable = [root for root in manifest.roots if root.path not in away]
    for root in reachable:
        for found in walk(root.location, partial(rule.of_entry, root)):
            yield root, found
    for saved in manifest.saved:
        if os.path.isfile(saved.path) and not rule.of_save(Path(saved.path)):  # noqa: PTH113
            yield Root(saved.path), Path(saved.path)


def with_refusals(
    manifest: Manifest, sources: Sequence[TrainingSource], home: Home
) -> tuple[Manifest, list[TrainingSource]]:
    """Marks as `refused` what an earlier release learned and today's rule would not, and takes
    away the roots that would read it again. Its text stays until the user drops it.
    """
    if manifest.token_format == MODEL_FORMAT:
        return manifest, list(sources)
    # Those releases kept a saved file just like one that was named, so each is judged as a save.
    files = {s.root for s in sources if s.root and os.path.realpath(s.root) == s.path}
    folders = tuple(root for root in manifest.roots if root.path not in files)
    rule = Rule(replace(manifest, roots=folders), home)
    roots, options = {root.path: root for root in manifest.roots}, OptionsByPath(manifest.roots)
    user = AllMail(source.mail for source in sources).users_keys()

    def reason(source: TrainingSource) -> str:
        if not source.words or source.root == SAMPLES:
            return ""
        root = roots.get(source.root or "")
        if root and (refusal := rule.of_save(Path(source.path))):
            return refusal
        if not source.mail or source.mail.wanted or source.mail.senders.keys() <= user:
            return ""
        return "" if root and ANYONE in options.of(source.path, root).senders else OTHERS_MAIL

    marked = [replace(source, refused=reason(source)) for source in sources]
    unread = files & {s.root for s in marked if s.refused not in ("", OTHERS_MAIL)}
    return replace(manifest, roots=tuple(r for r in roots.values() if r.path not in unread)), marked


def is_deleted(saved: Saved) -> bool:
    """False while the file is there, or may be on an unplugged drive."""
    path = Path(saved.path)
    try:
        path.lstat()
    except (FileNotFoundError, NotADirectoryError):
        if saved.is_local:
            return not _has_moved(saved)
        # The folder that a drive was mounted on is missing, or else empty and on another drive.
        return _has_entries(path.parent) or os.path.ismount(path.parent)
    except OSError:
        pass
    return False


def _has_moved(saved: Saved) -> bool:
    """Whether a folder on the way to it has only been renamed."""
    path = Path(saved.path)
    for folder in path.parents[:-1]:
        if _has_entries(folder):
            break
        with suppress(OSError):
            namesakes = folder.parent.glob(f"*/{glob.escape(str(path.relative_to(folder)))}")
            if any(other.parent.stat().st_ino == saved.folder_inode for other in namesakes):
                return True
    return False


def _is_reachable(location: Path, sources: Container[str]) -> bool:
    """False if a root seems to be on an unplugged drive, so that its text should be kept.

    Such a drive leaves a missing or empty folder. A file counts as deleted only if its folder
    still has other entries.
    """
    try:
        if location.exists() and not location.is_dir():
            return True
        was_file = os.path.realpath(location) in sources and not location.is_symlink()
    except OSError:
        return False
    return _has_entries(location.parent if was_file else location)


def _has_entries(folder: Path) -> bool:
    try:
        with os.scandir(folder) as entries:
            return any(True for _ in entries)
    except OSError:
        return False
