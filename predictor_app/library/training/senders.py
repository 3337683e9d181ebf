"""Decides whose messages each mail file gives, before any is read for its text."""

from dataclasses import replace
from pathlib import Path

from lm.progress import Progress
from predictor_app.documents import Document, ReadOptions, UnreadableError, read_bytes, read_file
from predictor_app.documents.mail.report import MailReport
from predictor_app.documents.reading import is_mail
from predictor_app.library.selection.mailboxes import NOBODY, tally_mail, users_addresses
from predictor_app.library.selection.read_options import ANYONE
from predictor_app.library.sources import Changes, TrainingSource

_HEADERS_ONLY = ReadOptions(senders=(NOBODY,))


def find_user(changes: Changes, progress: Progress) -> tuple[str, ...]:
    """The user's addresses, by the headers of all the mail that no `--from` applies to."""
    kept = [*changes.unchanged, *changes.unreachable]
    reports = [source.mail for source in kept if source.mail and not source.options.senders]
    for path, source in changes.to_read:
        progress("Looking for files", 0)
        if not source.options.senders and (report := _report_of_file(path, progress)):
            reports.append(report)
    return users_addresses(reports)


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
        user = users_addresses([error.mail])
        if not options.senders and user != (NOBODY,):
            return read_bytes(data, "stdin", for_reading(options, user))
        raise UnreadableError(tally_mail([error.mail]).note().rstrip(".") or str(error)) from error


def _report_of_file(path: Path, progress: Progress) -> MailReport | None:
    try:
        if path.suffix.lower() == ".gz" or is_mail(path):
            read_file(path, _HEADERS_ONLY, progress)
    except UnreadableError as error:
        return error.mail
    except OSError:  # reading it for its text reports that
        pass
    return None
