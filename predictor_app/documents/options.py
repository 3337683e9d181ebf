"""What the user has said about how to read a file."""

from collections.abc import Container
from dataclasses import dataclass


@dataclass(frozen=True)
class ReadOptions:
    encoding: str | None = None
    """A Python codec, used in place of a guess or a declaration."""
    senders: tuple[str, ...] = ()
    """Addresses in lower case. If there are any, mail from others is left out."""
    known_messages: Container[str] = ()
    """Digests of the mail that other files have given, which is left out too."""


NO_OPTIONS = ReadOptions()
