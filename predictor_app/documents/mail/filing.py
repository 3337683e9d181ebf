"""Whether a message is sent mail, spam or deleted, by its folder, labels and flags."""

import re
from collections.abc import Iterable
from pathlib import Path

from predictor_app.documents.mail.headers import Headers
from predictor_app.documents.mail.report import DELETED, SPAM

SENT = "sent"

# Mail programs, and Gmail's export, name folders in the user's language.
_NAMES = {
    SPAM: "spam, junk, junk e-mail, junk email, junk mail, bulk mail, спам, нежелательная почта, "
    "spamverdacht, junk-e-mail, courrier indésirable, indésirables, correo no deseado",
    DELETED: "trash, bin, deleted, deleted items, deleted messages, корзина, удаленные, удалённые, "
    "papierkorb, gelöschte elemente, corbeille, éléments supprimés, papelera, cestino, lixeira",
    SENT: "sent, sent items, sent mail, sent messages, sent-mail, отправленные, gesendet, "
    "gesendete elemente, envoyés, messages envoyés, éléments envoyés, enviados, posta inviata",
}
_BY_NAME = {name: kind for kind, names in _NAMES.items() for name in names.split(", ")}
_MAILDIR_FLAGS = re.compile(r"[:;!]2,([A-Za-z]*)$")  # Windows allows no colon in a name
_IMAP_UTF7 = re.compile(r"&([A-Za-z0-9+,]+)-")
_HEXADECIMAL = re.compile(r"[0-9a-fA-F]+")
# Thunderbird's nsMsgMessageFlags: Expunged and IMAPDeleted.
_MOZILLA_DELETED = {"x-mozilla-status": 0x8, "x-mozilla-status2": 0x200000}


def filing_of_path(path: Path, is_mbox: bool) -> set[str]:
    """Only mail folders count: a mailbox that lies in `~/junk` is not spam."""
    names = [part.rpartition(".")[0] for part in path.parts if part.endswith((".sbd", ".mbox"))]
    if path.parent.name in ("cur", "new"):
        names += path.parent.parent.name.split(".")  # as in `.INBOX.Trash`
        if (flags := _MAILDIR_FLAGS.search(path.name)) and "T" in flags[1]:
            names.append("trash")
    else:
        names.append(path.stem if is_mbox else path.parent.name)
    return _kinds(_IMAP_UTF7.sub(_from_utf7, name) for name in names)


def filing_of_message(headers: Headers) -> set[str]:
    kinds = _kinds(label.strip(' "\\') for label in headers.decoded("x-gmail-labels").split(","))
    if headers.keyword("x-spam-flag") == "yes":
        kinds.add(SPAM)
    if "D" in headers["x-status"]:
        kinds.add(DELETED)
    for name, bit in _MOZILLA_DELETED.items():
        if (status := _HEXADECIMAL.match(headers[name])) and int(status[0], 16) & bit:
            kinds.add(DELETED)
    return kinds


def _kinds(names: Iterable[str]) -> set[str]:
    return {kind for name in names if (kind := _BY_NAME.get(name.lower()))}


def _from_utf7(match: re.Match[str]) -> str:
    """IMAP servers write folder names in a variant of UTF-7 (RFC 3501)."""
    return f"+{match[1].replace(',', '/')}-".encode().decode("utf-7", "replace")
