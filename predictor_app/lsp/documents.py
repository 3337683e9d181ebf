"""The client's open documents, as lists of lines.

pygls's own documents copy the whole text at each key, and also end a line at a form feed.
"""

import re
from collections.abc import Sequence
from pathlib import Path

from lsprotocol import types
from pygls.uris import to_fs_path

from lm.suggest.offer import Offer
from predictor_app.editing.offers.buffer import Buffer
from predictor_app.editing.offers.completion import Completion
from predictor_app.editing.offers.prose import comment_mark, is_commit_message
from predictor_app.editing.session import Session

_LINE_END = re.compile(r"\r\n?|\n")
# For each encoding that columns may be counted in: its codec, and the bytes of one unit.
_UNITS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}
# Eglot calls every kind of text "text", so the names that Mutt and Emacs give drafts count too.
_MAIL_DRAFT = re.compile(r"(?:neo)?mutt-.+-\d+-\d+-\w+|\*message\*-[\d-]+|.+\.eml")


class OpenDocument:
    def __init__(self, item: types.TextDocumentItem, encoding: str) -> None:
        self.lines, self.line_end = _LINE_END.split(item.text), "\n"
        self._note_line_end(item.text)
        path = to_fs_path(item.uri)
        self.path = Path(path) if path else None
        language = self._language = str(getattr(item.language_id, "value", item.language_id))
        self.is_commit = is_commit_message(path or "", language)
        is_draft = self.path and _MAIL_DRAFT.fullmatch(self.path.name)
        self.is_mail = language in ("mail", "message") or bool(is_draft)
        self._codec, self._unit = _UNITS[encoding]
        self.buffer: Buffer | None = None
        self._shown_by: object = None  # the request that got the offers for the latest cursor

    def apply(self, change: types.TextDocumentContentChangeEvent) -> None:
        if isinstance(change, types.TextDocumentContentChangeWholeDocument):
            self.lines = _LINE_END.split(change.text)
            self._note_line_end(change.text)
            return
        if len(self.lines) == 1:
            self._note_line_end(change.text)
        ends = change.range.start, change.range.end
        (first, start), (last, end) = sorted(map(self.cursor, ends))
        written = _LINE_END.split(change.text)
        written[0] = self.lines[first][:start] + written[0]
        written[-1] += self.lines[last][end:]
        self.lines[first : last + 1] = written

    def cursor(self, position: types.Position) -> tuple[int, int]:
        """A row, and a column in code points. A position past an end stands for that end."""
        if position.line >= len(self.lines):
            return len(self.lines) - 1, len(self.lines[-1])
        start = self.lines[position.line][: position.character]
        if not start.isascii():
            units = start.encode(self._codec, "replace")[: position.character * self._unit]
            start = units.decode(self._codec, "ignore")
        return position.line, len(start)

    def units(self, row: int, column: int) -> int:
        """A column as the client counts it."""
        start = self.lines[row][:column]
        if start.isascii():
            return len(start)
        return len(start.encode(self._codec, "replace")) // self._unit

    def range(self, row: int, start: int, end: int) -> types.Range:
        return types.Range(*(types.Position(row, self.units(row, at)) for at in (start, end)))

    def completion(self, session: Session, row: int, column: int, count: int) -> Completion:
        if self.buffer is None or self.buffer.session is not session:
            mark = comment_mark(self.lines) if self.is_commit else ""
            self.buffer = Buffer(session, mark, self.path, self._language)
        self._shown_by = None
        return self.buffer.completion(self.lines, row, column, count)

    def show(self, offers: Sequence[Offer], request: object) -> None:
        """Record that these, of the latest completion, go to the user in answer to `request`."""
        if self.buffer is not None:
            self.buffer.passed_over.show(offers)
            self._shown_by = request

    def cancel(self, request: object) -> None:
        """A client drops the answer to a request that it has cancelled, so nobody saw it."""
        if self.buffer is not None and request == self._shown_by:
            self.buffer.passed_over.retract()

    def _note_line_end(self, text: str) -> None:
        if found := _LINE_END.search(text):
            self.line_end = found[0]
