"""Saved documents that the model is still learning. Meanwhile the cache models read them."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from threading import Lock, Thread

from lm.errors import PredictorError
from lm.mixture.window import JUST_SAVED
from lm.redaction import redact_text

_LARGEST_FILE = 500_000  # bytes; parsing a larger one in this process would slow the keys


@dataclass(eq=False)
class Save:
    model: str
    path: Path
    text: str = ""  # the end of its prose, once that has been read


class JustSaved:
    """Safe to use from any thread."""

    def __init__(self) -> None:
        self._saves: tuple[Save, ...] = ()  # the latest of each file, the oldest first
        self._lock = Lock()

    def add(self, model: str, path: Path, encoding: str | None = None) -> Save:
        """Returns at once, and reads the file in a thread."""
        save = Save(model, path)
        with self._lock:
            earlier = [one for one in self._saves if (one.model, one.path) == (model, path)]
            save.text = earlier[0].text if earlier else ""
            self._saves = (*(one for one in self._saves if one not in earlier), save)
        Thread(target=_read, args=(save, encoding), daemon=True).start()
        return save

    def remove(self, saves: Collection[Save]) -> None:
        """Call when a model that has them comes into use, or when their training has failed."""
        with self._lock:
            self._saves = tuple(one for one in self._saves if one not in saves)

    def text(self, model: str, without: Path | None) -> str:
        """The latest saves that fit. `without` is the open document, which must not count twice."""
        texts, room = [], JUST_SAVED
        for save in reversed(self._saves):
            if save.model == model and save.path != without and 0 < len(save.text) <= room:
                texts.append(save.text)
                room -= len(save.text)
        return "\n\n".join(reversed(texts))


def _read(save: Save, encoding: str | None) -> None:
    from predictor_app.documents import ReadOptions, read_file  # late, to keep it out of start-up

    text = ""
    with suppress(PredictorError, OSError):  # the training reports it
        if save.path.stat().st_size <= _LARGEST_FILE:
            document = read_file(save.path, ReadOptions(encoding=encoding))
            if document.mail is None:  # only the training can tell whose mail it is
                # Hidden before the cut, which could part a secret from its label.
                text = redact_text(document.text)
    if len(text) > JUST_SAVED:
        text = text[-JUST_SAVED:].partition(" ")[2]
    save.text = text
