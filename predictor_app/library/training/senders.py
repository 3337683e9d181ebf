"""Decides which messages each mail file gives: whose, and which of several copies."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from lm.progress import Progress
from predictor_app.documents import Document, ReadOptions, UnreadableError, read_bytes, read_file
from predictor_app.documents.reading import is_mail
from predictor_app.library.selection.mailboxes import NOBODY, AllMail
from predictor_app.library.selection.read_options import ANYONE
from predictor_app.library.sources import Changes, TrainingSource


def find_user(changes: Changes, progress: Progress) -> tuple[str, ...]:
    """The user's addresses, by the headers of all the mail that no `--from` applies to."""
    kept = [*changes.unchanged, *changes.unreachable]
    reports = [source.mail for source in kept if not source.options.senders]
    for path, source in changes.to_read:
        progress("Looking for files", 0)
        try:
            if not source.options.senders and (path.suffix.lower() == ".gz" or is_mail(path)):
                read_file(path, ReadOptions(senders=(NOBODY,)), progress)
        except UnreadableError as error:  # no message is from NOBODY, so only headers were read
            reports.append(error.mail)
        except OSError:  # reading it for its text reports that
            pass
    return AllMail(reports).users_addresses()


def for_reading(options: ReadOptions, user: tuple[str, ...]) -> ReadOptions:
    """What the readers need, for whom no senders means all."""
    return replace(options, senders=() if ANYONE in options.senders else options.senders or user)


def reread_for_senders(changes: Changes, user: tuple[str, ...]) -> None:
    """Have unchanged mail read again if it was last read for other senders."""

    def is_stale(source: TrainingSource) -> bool:
        if source.mail is None or source.root is None or source.refused:
            return False
        return tuple(source.mail.wanted) != for_reading(source.options, user).senders

    for source in filter(is_stale, changes.unchanged):
        unread = TrainingSource(source.path, source.root, source.signature, options=source.options)
        changes.to_read.append((Path(source.path), unread))
    changes.unchanged = [source for source in changes.unchanged if not is_stale(source)]


def read_piped(data: bytes, options: ReadOptions) -> Document:
    """Standard input is read once and for all, so its own headers must tell who the user is."""
    try:
        return read_bytes(data, "stdin", for_reading(options, (NOBODY,)))
    except UnreadableError as error:
        if error.mail is None:
            raise
        mail = AllMail([error.mail])
        user = mail.users_addresses()
        if not options.senders and user != (NOBODY,):
            return read_bytes(data, "stdin", for_reading(options, user))
        raise UnreadableError(mail.tally().note().rstrip(".") or str(error)) from error


class MessageLedger:
    """Gives a message that several files hold to the first by path, on a refresh as well."""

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
