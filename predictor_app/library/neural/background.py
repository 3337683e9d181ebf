"""Installing in a child process. Converting would hold Python's lock, and keep much memory."""

import json
from pathlib import Path

from lm.child_process import ChildCall
from lm.errors import PredictorError
from lm.progress import Progress
from predictor_app.library.home import Home
from predictor_app.library.neural.installing import install


class Installation:
    """It starts at once, which may raise OSError."""

    def __init__(self, home: Home, source: str) -> None:
        self._child = ChildCall(_install, json.dumps([str(home.path), source]), new_session=True)

    def wait(self, progress: Progress) -> None:
        try:
            while report := self._child.next_progress():
                progress(*report)
            self._child.result()
        except ChildProcessError as error:
            raise PredictorError(f"The installation stopped unexpectedly: {error}") from error
        finally:
            self._child.close()

    def stop(self) -> None:
        """Returns at once. The child deletes what it has written, even if the app has closed."""
        self._child.process.terminate()


def _install(request: str, progress: Progress) -> bytes:
    home, source = json.loads(request)
    install(Home(Path(home)), source, progress)
    return b""
