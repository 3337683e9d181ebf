"""Trains a model in a process of its own, on behalf of the app.

It reads one request in JSON from stdin, and answers with a JSON object a line: any number of
{"stage", "done"}, then one {"summary"} or one {"error"}. SIGTERM makes it clean up and stop.
"""

import json
import signal
import sys
import time
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from types import FrameType
from typing import Any

from lm.errors import PredictorError
from predictor_app.library.home import Home
from predictor_app.library.manifest import Manifest
from predictor_app.library.sources import Tally
from predictor_app.library.training import Summary, Training, train

_REPORT_SECONDS = 0.05


def encode_request(home: Home, name: str, training: Training) -> bytes:
    return json.dumps({"home": str(home.path), "name": name, "training": asdict(training)}).encode()


def decode_summary(values: dict[str, Any]) -> Summary:
    tally = Tally(**values["tally"])
    tally.skipped = [(path, reason) for path, reason in tally.skipped]
    manifest = Manifest.from_values(values["manifest"])
    decoded: dict[str, Any] = {"manifest": manifest, "tally": tally}
    return Summary(**values | decoded)


class _Reporter:
    def __init__(self) -> None:
        self._stage, self._due = "", 0.0

    def __call__(self, stage: str, done: float) -> None:
        now = time.monotonic()
        if stage != self._stage or now >= self._due:
            self._stage, self._due = stage, now + _REPORT_SECONDS
            _send({"stage": stage, "done": float(done)})


def _send(message: dict[str, Any]) -> None:
    with suppress(BrokenPipeError):  # the app is gone, but the training is still worth having
        print(json.dumps(message), flush=True)


def _stop(number: int, frame: FrameType | None) -> None:
    signal.signal(number, signal.SIG_IGN)  # a second one must not cut the cleaning up short
    raise SystemExit(128 + number)


def main() -> int:
    signal.signal(signal.SIGTERM, _stop)
    request = json.load(sys.stdin.buffer)
    home, training = Home(Path(request["home"])), Training(**request["training"])
    try:
        summary = train(home, request["name"], training, progress=_Reporter())
    except PredictorError as error:
        _send({"error": str(error)})
    except OSError as error:
        place = f" ({error.filename})" if error.filename else ""
        _send({"error": f"Training failed: {error.strerror or error}{place}."})
    except MemoryError:
        _send({"error": "Training ran out of memory. Train on fewer files, or at a lower order."})
    else:
        _send({"summary": asdict(summary)})
        return 0
    return 1


if __name__ == "__main__":
    sys.exit(main())
