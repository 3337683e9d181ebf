"""The journal as one open model reads it."""

import os
from pathlib import Path

from lm.mixture.recent import SavedText
from predictor_app.library.journal import Journal, JournalEntry
from predictor_app.library.quotes import Quotable
from predictor_app.library.selection.changes import is_deleted
from predictor_app.library.stored import StoredModel


class RecentTexts:
    def __init__(self, journal: Journal | None, stored: StoredModel) -> None:
        self._journal, self._stored = journal, stored
        self._entries: tuple[JournalEntry, ...] = ()
        self.texts: dict[JournalEntry, SavedText] = {}
        self._quotable: dict[JournalEntry, Quotable] = {}
        self._chosen: dict[Path | None, tuple[SavedText, ...]] = {}

    def follow(self, journal: Journal) -> None:
        self._journal = journal

    def current(self, without: Path | None = None) -> tuple[SavedText, ...]:
        """`without` is the open document, which must not count twice."""
        if self._journal and (entries := self._journal.all_entries()) is not self._entries:
            texts = {entry: self.texts.get(entry) or self._text_of(entry) for entry in entries}
            self.texts = {entry: text for entry, text in texts.items() if text}
            self._entries, self._chosen = entries, {}
        if (chosen := self._chosen.get(without)) is None:
            path = without and os.path.realpath(without)
            chosen = tuple(text for entry, text in self.texts.items() if entry.saved.path != path)
            self._chosen[without] = chosen
        return chosen

    def quotable(self) -> list[Quotable]:
        known = self._quotable
        self._quotable = {one: known.get(one) or Quotable.of_entry(one) for one in self.texts}
        return list(self._quotable.values())

    def _text_of(self, entry: JournalEntry) -> SavedText | None:
        index, source = self._stored.sources.find(entry.saved.path)
        is_folded = source is not None and source.digest == entry.digest
        if is_folded or not entry.words or (entry.kind == "saved" and is_deleted(entry.saved)):
            return None
        return SavedText(Path(entry.saved.path).name, entry.corpus, index)
