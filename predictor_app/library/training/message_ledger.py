"""Gives a message that several files hold to the first of them by path, on a refresh as well."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from predictor_app.library.sources import Changes, TrainingSource


class MessageLedger:
    def __init__(self) -> None:
        self.learned: set[str] = set()  # digests of messages
        self.read_again: set[str] = set()  # paths of unchanged files that gain or lose a message

    def add(self, source: TrainingSource) -> None:
        self.learned |= _learned_from(source)

    def to_read(self, changes: Changes) -> Iterator[tuple[Path, TrainingSource]]:
        """The files to read. Each must be added before the next is asked for."""
        away = {digest for source in changes.unreachable for digest in _learned_from(source)}
        unchanged = {}
        for source in changes.unchanged:
            if source.root is None:  # piped in, so it can't be read again
                self.add(source)
            elif source.mail:
                unchanged[source.path] = Path(source.path), source
        files = [*changes.to_read, *unchanged.values()]
        for path, source in sorted(files, key=lambda each: each[1].path):
            if source.path not in unchanged:
                yield path, source
            elif self._still_holds(source, away):
                self.add(source)
            else:
                self.read_again.add(source.path)
                yield path, replace(source, digest="", words=0, encoding="", left_out=())

    def has_all(self, source: TrainingSource) -> bool:
        """Whether it is mail, and other files have given every message of it."""
        known = _learned_from(source) & self.learned
        return bool(source.mail and len(known) == source.mail.learned)

    def _still_holds(self, source: TrainingSource, away: set[str]) -> bool:
        left_to_others = set(source.mail.held_elsewhere.split() if source.mail else ())
        is_first = self.learned.isdisjoint(_learned_from(source))
        return is_first and left_to_others - away <= self.learned


def _learned_from(source: TrainingSource) -> set[str]:
    return set(source.mail.digests.split()) if source.mail else set()
