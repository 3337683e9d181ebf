"""Training in a child process. In a thread it would hold Python's lock and freeze the app."""

import asyncio
import json
import os
from contextlib import closing
from dataclasses import asdict
from pathlib import Path

from lm.child_process import ChildCall
from lm.errors import PredictorError, error_message
from lm.progress import Progress
from predictor_app.library.home import Home
from predictor_app.library.manifest import Manifest
from predictor_app.library.selection.mailboxes import MailTally
from predictor_app.library.sources import SourceTally
from predictor_app.library.training.run import Summary, Training, train

_NICENESS = 5  # the keys come first, but a busy machine still gets the training done


class TrainerStoppedError(PredictorError):
    """The process was killed or crashed, which says nothing against the request."""


async def train_in_background(name: str, training: Training, progress: Progress) -> Summary:
    """Cancelling the task stops the training, and leaves the earlier model as it was."""
    child = _start(name, training)
    try:
        while report := await asyncio.to_thread(child.next_progress):
            progress(*report)
        return _result(child, progress)
    finally:
        # Shielded, so that a second cancellation can't leave the child running.
        await asyncio.shield(asyncio.get_running_loop().run_in_executor(None, child.close))


def train_in_child(name: str, training: Training, progress: Progress) -> Summary:
    """For a caller without an event loop."""
    with closing(_start(name, training)) as child:
        return _result(child, progress)


def _start(name: str, training: Training) -> ChildCall:
    try:
        return ChildCall(_run_training, _request(name, training), new_session=True)
    except OSError as error:
        raise PredictorError(f"Training could not start: {error_message(error)}") from error


def _result(child: ChildCall, progress: Progress) -> Summary:
    try:
        values = json.loads(child.result(progress))
    except ChildProcessError as error:
        raise TrainerStoppedError(f"Training stopped unexpectedly: {error}") from error
    tally = SourceTally(**values["tally"] | {"mail": MailTally(**values["tally"]["mail"])})
    for pairs in (tally.skipped, tally.encodings, tally.left_out, tally.refused, tally.unwanted):
        pairs[:] = [(path, note) for path, note in pairs]
    values |= {"manifest": Manifest.from_values(values["manifest"]), "tally": tally}
    return Summary(**values)


def _request(name: str, training: Training) -> str:
    return json.dumps([str(Home.default().path), name, asdict(training)])


def _run_training(request: str, progress: Progress) -> bytes:
    if hasattr(os, "nice"):  # Windows lacks it
        os.nice(_NICENESS)
    home, name, training = json.loads(request)
    try:
        summary = train(Home(Path(home)), name, Training(**training), progress=progress)
    except OSError as error:
        raise PredictorError(f"Training failed: {error_message(error)}") from error
    except MemoryError as error:
        raise PredictorError(
            "Training ran out of memory. Train on fewer files, or at a lower order."
        ) from error
    return json.dumps(asdict(summary)).encode()
