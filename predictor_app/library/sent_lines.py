"""The lines typed at `predictor line`: one entry of the journal, which every model reads."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from lm.redaction import redact_chunk, redact_text
from predictor_app.documents import Document
from predictor_app.library.home import Home
from predictor_app.library.journal import LINES, JournalEntry
from predictor_app.library.manifest import Saved

MOST_LINES, LONGEST_LINE = 2_000, 1_000  # the oldest lines make way


class SentLines:
    def __init__(self, home: Home) -> None:
        self._home, self._path = home, home.path / "journal" / f"{LINES}.bin"

    def read(self) -> tuple[str, ...]:
        """The oldest first, with their secrets hidden."""
        return tuple(JournalEntry.read(self._path).lines) if self._path.exists() else ()

    def add(self, line: str, previous: str = "") -> None:
        """`previous` was sent just before, and may be the label of a secret in this one."""
        hidden = redact_text(f"{previous}\n{line}").split("\n")[previous.count("\n") + 1 :]
        line = " ".join(map(redact_chunk, " ".join(hidden).split()))
        if line and len(line) <= LONGEST_LINE:
            self._change(lambda lines: [*(one for one in lines if one != line), line])

    def erase(self, holding: str) -> int:
        """Returns how many lines had that text in them, in any case."""
        return self._change(lambda lines: [x for x in lines if holding.lower() not in x.lower()])

    def _change(self, change: Callable[[Sequence[str]], list[str]]) -> int:
        with self._home.lock(LINES):
            lines = change(earlier := self.read())[-MOST_LINES:]
            entry = JournalEntry.of(Saved("your lines"), Document("\n\n".join(lines), False))
            replace(entry, kind=LINES, lines=lines).write(self._home.folder("journal"), LINES)
        return len(earlier) - len(lines)
