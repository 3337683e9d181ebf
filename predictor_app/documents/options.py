"""What the user has said about how to read a file."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ReadOptions:
    encoding: str | None = None
    """A Python codec, used in place of a guess."""
    senders: tuple[str, ...] = ()
    """Addresses in lower case. If there are any, mail from others is left out."""


NO_OPTIONS = ReadOptions()
