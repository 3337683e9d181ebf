"""How mail programs lay out their folders, and how mail begins where its name doesn't tell."""

import os
import re
from pathlib import Path

MBOX_EXTENSIONS = ("mbox", "mbx")

# The time of delivery, then anything: the host's name at the end can look like an extension.
_MAILDIR_NAME = re.compile(r"\d{9,}[._]")
_INDEX_OR_COPY = re.compile(
    r".*\.(?:msf|mozmsgs|emlxpart)|popstate\.dat|msgFilterRules\.dat|(?:filter|junk)log\.html"
)
_IN_MAILDIR = re.compile(r"tmp|maildirfolder|maildirsize|subscriptions|dovecot.*|courier.*")
_IN_APPLE_MAILBOX = ("Info.plist", "table_of_contents")

_HEADER_BLOCK = re.compile(rb"(?:[\w-]+:.*\n(?:[ \t].*\n)*+)++")
_ONLY_IN_MAIL = re.compile(
    rb"(?im)^(?:(?:Return-Path|Delivered-To|MIME-Version|Message-ID|X-Mozilla-Status):"
    rb"|Received: +(?:from|by) |From:(?:.|\n[ \t])*@)"
)
_DATED_MBOX_OPENING = re.compile(rb"From \S(?>.*?\d:\d\d).*\n[\w-]+:")
_BEFORE_HEADERS = re.compile(rb"(?:\d+ *\n|From .*\n)?")  # an emlx's length, or an mbox's opening


def begins_like_mail(start: bytes) -> bool:
    """Any header may come first, but "Title: Notes" at the top of a text does not make it mail."""
    start = start.lstrip().replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    block = _HEADER_BLOCK.match(_BEFORE_HEADERS.sub(b"", start, count=1))
    return bool(_DATED_MBOX_OPENING.match(start) or (block and _ONLY_IN_MAIL.search(block[0])))


def is_in_mail_store(path: Path) -> bool:
    """Whether its place shows a file to be mail, whatever its extension seems to say."""
    if _MAILDIR_NAME.match(path.name) and path.parent.name in ("cur", "new"):
        return _exists(path.parent.with_name("cur"))
    return _exists(f"{path}.msf")  # Thunderbird's index


def is_maildir_subfolder(path: Path) -> bool:
    """Such as `.Sent`. A whole store that is hidden, such as `~/.maildir`, stays so."""
    if not path.name.startswith(".") or path.name.lower() in (".mail", ".maildir"):
        return False
    return _exists(path / "cur")


def without_bookkeeping(folder: Path, names: list[str]) -> list[str]:
    """Leaves out indexes, unfinished deliveries, and attachments that are stored apart."""
    names = [name for name in names if not _INDEX_OR_COPY.fullmatch(name)]
    if "cur" in names and "new" in names:
        return [name for name in names if not _IN_MAILDIR.fullmatch(name)]
    if folder.suffix == ".mbox":
        return [name for name in names if name not in _IN_APPLE_MAILBOX]
    if any(part.endswith(".mbox") for part in folder.parts):
        return [name for name in names if name != "Attachments"]
    if re.fullmatch(r"V\d+", folder.name):
        return [name for name in names if name != "MailData"]
    return names


def _exists(path: Path | str) -> bool:
    """Unlike `Path.exists`, it takes a locked folder or an over-long name for a no."""
    return os.access(path, os.F_OK)
