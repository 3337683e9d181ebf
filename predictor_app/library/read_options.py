"""`--encoding` and `--from`: kept with the paths they were given for, and applied to each file."""

import codecs
import os
import re
from collections.abc import Sequence

from lm.errors import PredictorError
from predictor_app.documents import ReadOptions
from predictor_app.library.manifest import Root

AUTO, ANYONE = "auto", "anyone"
_ADDRESS = re.compile(r'[^\s<>,;:"@]+@[^\s<>,;"@]+')


def parse_encoding(name: str | None) -> str:
    """The codec's own name, AUTO, or "" if none is given."""
    if name is None or name.lower() == AUTO:
        return AUTO if name else ""
    from predictor_app.documents.text import checked_encoding

    return codecs.lookup(checked_encoding(name)).name


def parse_senders(given: Sequence[str]) -> tuple[str, ...]:
    """The addresses in texts such as `Ann <ann@example.org>, ann@work.example`, or ANYONE alone."""
    senders: set[str] = set()
    for text in given:
        if text.strip().lower() == ANYONE:
            return (ANYONE,)
        if not (addresses := _ADDRESS.findall(text.lower())):
            raise PredictorError(
                f"{text!r} is not a mail address. Give one like ann@example.org, or {ANYONE}."
            )
        senders.update(addresses)
    return tuple(sorted(senders))


def read_options(encoding: str, senders: Sequence[str]) -> ReadOptions:
    return ReadOptions(
        None if encoding in ("", AUTO) else encoding, tuple(s for s in senders if s != ANYONE)
    )


class OptionsByPath:
    """The innermost root that has a setting decides. Elsewhere, all the model's addresses hold."""

    def __init__(self, roots: Sequence[Root]) -> None:
        places = [(os.path.realpath(r.location), r) for r in roots if r.encoding or r.senders]
        self._places = sorted(places, key=lambda each: -len(each[0]))
        self._senders = sorted({sender for root in roots for sender in root.senders})

    def of(self, path: str, found_under: Root) -> ReadOptions:
        around = [
            root
            for place, root in self._places
            # A link may lead out of the root that it was found under.
            if root == found_under or (path + os.sep).startswith(place.rstrip(os.sep) + os.sep)
        ]
        return read_options(
            next((root.encoding for root in around if root.encoding), ""),
            next((root.senders for root in around if root.senders), self._senders),
        )
