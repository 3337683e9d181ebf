"""What every reader takes, returns or raises."""

import re
from collections.abc import Container, Iterable
from dataclasses import dataclass, field
from typing import Self

from lm.errors import PredictorError
from predictor_app.documents.mail.report import MailReport

FORCED_BREAK = "\u2029"  # ends a paragraph without taking up a line
NOTE_MARK = re.compile(r"[\s\d,–*†‡()\[\]-]+")  # in superscript, such text is a footnote's mark
_SPACES = re.compile("  +")
_SURROGATE = re.compile("[\ud800-\udfff]")
_ESCAPE = re.compile(
    r"""\x1b (?:
        \[ [0-9:;<=>?]* [@-~]                   # colour and cursor movement
      | \] [^\x07\x1b\n]* (?: \x07 | \x1b\\ )   # window title and hyperlink
      | [()] [0AB]                              # character set, as in `tput sgr0`
    )?""",
    re.VERBOSE,
)


@dataclass(frozen=True)
class ReadOptions:
    encoding: str | None = None  # a Python codec, used in place of a guess or a declaration
    senders: tuple[str, ...] = ()  # in lower case; if there are any, mail from others is left out
    known_messages: Container[str] = ()  # digests of the mail that other files have given


NO_OPTIONS = ReadOptions()


class UnreadableError(PredictorError):
    """A file gives no prose. The message is the reason alone, without the path."""

    mail: MailReport | None = None  # if the file is mail, none of which is learned

    @classmethod
    def from_os_error(cls, error: OSError) -> Self:
        if isinstance(error, FileNotFoundError):
            return cls("not found")
        return cls((error.strerror or "cannot be read").lower())


@dataclass(frozen=True)
class Document:
    """Prose in which a blank line ends a paragraph and a single newline may be a hard wrap."""

    text: str
    has_lines: bool  # whether line N of `text` is line N of the file
    encoding: str = field(default="", compare=False)  # the codec that was used, unless UTF-8
    left_out: tuple[str, ...] = ()  # parts that were not read, such as "page 3 (damaged)"
    mail: MailReport | None = field(default=None, compare=False)

    @classmethod
    def from_paragraphs(cls, paragraphs: Iterable[str]) -> Self:
        """For formats where white space is layout and line numbers mean nothing."""
        text = clean(_SURROGATE.sub("", "\n\n".join(paragraphs)))
        lines = (line.strip() for line in _SPACES.sub(" ", text.replace("\t", " ")).split("\n"))
        return cls(re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip(), has_lines=False)


def clean(text: str) -> str:
    """Unify line ends; drop byte-order marks, NULs and terminal codes without splitting a word."""
    # Looking for one character is far quicker than a substitution that finds nothing.
    if "\ufeff" in text or "\0" in text:
        text = text.replace("\ufeff", "").replace("\0", "")
    if "\x1b" in text:
        text = _ESCAPE.sub("", text)
    if "\r" in text:
        # CR CR LF is what converting a Windows file to Windows line ends leaves.
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return text
