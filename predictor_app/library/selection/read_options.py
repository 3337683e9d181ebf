"""`--encoding` and `--from`: kept with the paths they were given for, and applied to each file."""

import codecs
import os
import re
from collections.abc import Sequence
from pathlib import Path

from lm.errors import PredictorError
from predictor_app.documents import ReadOptions
from predictor_app.library.manifest import Root

AUTO, ANYONE = "auto", "anyone"
_ADDRESS = re.compile(r'[^\s<>,;:"@]+@[^\s<>,;"@]+')


def parse_encoding(name: str | None) -> str:
    """The codec's own name, AUTO, or "" if none is given."""
    if name is None or name.lower() == AUTO:
        return AUTO if name else ""
    try:
        "".encode(name)  # unlike `lookup`, it refuses codecs such as base64
    except (LookupError, ValueError):
        raise PredictorError(f"There is no encoding {name!r}. Try utf-8 or cp1251.") from None
    return codecs.lookup(name).name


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


class OptionsByPath:
    """The innermost root that has a setting decides. Elsewhere, all the model's addresses hold."""

    def __init__(self, roots: Sequence[Root]) -> None:
        self._roots = {os.path.realpath(r.location): r for r in roots if r.encoding or r.senders}
        self._senders = tuple(sorted({each for root in roots for each in root.senders} - {ANYONE}))

    def of(self, path: str, found_under: Root) -> ReadOptions:
        """Its `senders` are addresses, or ANYONE, or empty if the user has not said."""
        places = (path, *map(str, Path(path).parents)) if self._roots else ()
        around = [self._roots[place] for place in places if place in self._roots]
        around.append(found_under)  # a link may lead out of the root that it was found under
        encoding = next((root.encoding for root in around if root.encoding), AUTO)
        return ReadOptions(
            None if encoding == AUTO else encoding,
            next((root.senders for root in around if root.senders), self._senders),
        )
