"""Reads a mail file message by message, and keeps what its senders wrote themselves."""

import hashlib
import io
from pathlib import Path
from typing import BinaryIO

from lm.progress import Progress, silent
from predictor_app.documents import limits
from predictor_app.documents.document import Document, ReadOptions, UnreadableError
from predictor_app.documents.mail import report as reasons
from predictor_app.documents.mail.body import BodyReader
from predictor_app.documents.mail.files import MailFile
from predictor_app.documents.mail.filing import SENT, filing_of_message, filing_of_path
from predictor_app.documents.mail.headers import Headers
from predictor_app.documents.mail.layout import MBOX_EXTENSIONS
from predictor_app.documents.mail.patches import without_patches
from predictor_app.documents.mail.replies import without_quotes_and_signature
from predictor_app.documents.mail.report import MailReport
from predictor_app.documents.mail.scanner import Scanner

_MOST_RECIPIENTS = 5  # counted for one message


def read(data: bytes, options: ReadOptions, named: Path | None = None) -> Document:
    return _MailReader(io.BytesIO(data), named, options, silent).read()


def read_path(path: Path, options: ReadOptions, progress: Progress) -> Document:
    """Unlike `read`, it never holds the whole file, and knows the folder that the mail is in."""
    with path.open("rb") as stream:
        return _MailReader(stream, path.absolute(), options, progress).read()


class _MailReader:
    def __init__(
        self, stream: BinaryIO, path: Path | None, options: ReadOptions, progress: Progress
    ) -> None:
        named_mbox = bool(path and path.suffix[1:].lower() in MBOX_EXTENSIONS)
        self._file = MailFile(stream, named_mbox, progress)
        self._filing = self._file.filing
        if path:
            self._filing |= filing_of_path(path, self._file.is_mbox)
        self._in_mailbox = self._file.is_mbox or bool(path and path.suffix.lower() != ".eml")
        self._options = options
        self._report = MailReport(wanted=list(options.senders))
        self._digests: set[str] = set()
        self._held_elsewhere: set[str] = set()
        self._encoding = ""

    def read(self) -> Document:
        report, texts, length = self._report, [], 0
        for message in self._file.messages():
            try:
                texts.append(self._own_text(message))
            except UnreadableError as error:
                report.leave_out(str(error))
            except (ValueError, LookupError):  # codecs have many ways to fail
                report.leave_out(reasons.DAMAGED)
            else:
                length += len(texts[-1])
                limits.check_file_size(length)
        report.learned = len(texts)
        report.digests = " ".join(sorted(self._digests))
        report.held_elsewhere = " ".join(sorted(self._held_elsewhere))
        if not texts:
            refusal = UnreadableError(_reason_for_file(report.left_out))
            refusal.mail = report
            raise refusal
        lost = tuple(
            f"{_messages(count)} ({reason})"
            for reason, count in report.left_out.items()
            if reason not in (*reasons.FILTERED, reasons.NO_TEXT)
        )
        return Document("\n\n".join(texts), False, self._encoding, left_out=lost, mail=report)

    def _own_text(self, message: Scanner) -> str:
        """Raises `UnreadableError` with the reason why the message is left out."""
        if not (headers := Headers(message)):
            raise UnreadableError(reasons.DAMAGED)
        filing = self._filing | filing_of_message(headers)
        for unwanted in (reasons.SPAM, reasons.DELETED, reasons.DRAFT):
            if unwanted in filing:
                raise UnreadableError(unwanted)
        senders = headers.addresses("from")
        # A redirected message lies among the sent ones, but keeps its author in `From`.
        self._count_addresses(headers, senders[:1], SENT in filing and not headers["resent-from"])
        if self._options.senders and set(senders).isdisjoint(self._options.senders):
            raise UnreadableError(reasons.OTHER_SENDER)
        body = BodyReader(self._options, headers, self._in_mailbox)
        own = without_quotes_and_signature(without_patches(body.read(headers, message), senders))
        if not (text := Document.from_paragraphs([own]).text):
            raise UnreadableError(reasons.NO_TEXT)
        self._refuse_repeat(headers, senders, text)
        self._encoding = body.guessed_encoding or self._encoding
        return text

    def _count_addresses(self, headers: Headers, sender: list[str], is_sent: bool) -> None:
        report = self._report
        report.count(report.senders, sender)
        recipients = headers.addresses("to")[:_MOST_RECIPIENTS]
        if is_sent and sender:
            report.count_sent(sender[0], recipients)
            return
        report.count(report.delivered, headers.addresses("delivered-to")[:1])
        if not headers["list-id"]:  # or it is addressed to the list
            report.count(report.addressed, recipients)

    def _refuse_repeat(self, headers: Headers, senders: list[str], text: str) -> None:
        if not (headers["message-id"] or headers["date"]):
            return  # nothing tells a copy from the same words sent again
        identity = headers["message-id"] or headers["date"] + headers["to"] + headers["subject"]
        # With the text in the digest, it makes no difference which copy is learned.
        content = "\n".join([identity, *senders, text]).encode(errors="replace")
        digest = hashlib.sha256(content).hexdigest()[:16]
        if digest in self._options.known_messages:
            self._held_elsewhere.add(digest)
        if digest in self._digests or digest in self._held_elsewhere:
            raise UnreadableError(reasons.REPEATED)
        self._digests.add(digest)


def _reason_for_file(left_out: dict[str, int]) -> str:
    if sum(left_out.values()) > 1:
        return ", ".join(f"{_messages(count)} {reason}" for reason, count in left_out.items())
    reason = next(iter(left_out), reasons.NO_TEXT)
    wordings = {reasons.NO_TEXT: "no prose in it", reasons.DAMAGED: "damaged mail file"}
    return wordings.get(reason, reason)


def _messages(count: int) -> str:
    return "1 message" if count == 1 else f"{count:,} messages"
