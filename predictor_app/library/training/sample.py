"""Builds the sample model in a child process, so that the editor need not wait for it."""

from pathlib import Path
from tempfile import TemporaryDirectory

from lm.child_process import ChildCall
from lm.errors import PredictorError, error_message
from lm.general.cache import GeneralCache
from lm.progress import Progress
from predictor_app.library.home import Home
from predictor_app.library.manifest import SAMPLE_MODEL
from predictor_app.library.models import Library
from predictor_app.library.stored import StoredModel


class SampleBuild:
    """A build under way. The caller must `close` it, which stops one that has not finished."""

    def __init__(self, library: Library) -> None:
        """A private build leaves the data directory alone, and uses a temporary folder."""
        self._library = library
        is_private = library.home.is_private
        self._scratch = TemporaryDirectory(ignore_cleanup_errors=True) if is_private else None
        scratch = self._scratch.name if self._scratch else ""
        self._child = ChildCall(_build, str(library.home.path), scratch, new_session=True)

    def wait(self) -> tuple[StoredModel, GeneralCache]:
        """Both are mapped into memory, so they outlast the temporary folder."""
        try:
            self._child.result()
        except MemoryError as error:
            raise PredictorError("Building ran out of memory.") from error
        except ChildProcessError as error:
            raise PredictorError(f"Building stopped unexpectedly: {error}.") from error
        if self._scratch is None:
            return self._library.open(SAMPLE_MODEL), self._library.cache()
        home, cache = Home(Path(self._scratch.name)), self._library.cache()
        cache.load_unstored(home.path / "general")
        return Library(home).open(SAMPLE_MODEL), cache

    def close(self) -> None:
        self._child.close()
        if self._scratch:
            self._scratch.cleanup()


def _build(home: str, progress: Progress, scratch: str) -> bytes:
    from predictor_app.library.training.run import Training, train

    target = Home(Path(scratch or home))
    cache = Library(Home(Path(home), is_private=bool(scratch))).cache()
    try:
        train(target, SAMPLE_MODEL, Training(), cache=cache)
        if scratch:
            cache.save_unstored(target.folder("general"))
    except OSError as error:
        raise PredictorError(error_message(error)) from error
    return b""
