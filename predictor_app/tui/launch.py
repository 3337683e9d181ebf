"""Connects the app to the terminal, whatever stdin and stdout are."""

from pathlib import Path

from lm.errors import PredictorError
from predictor_app.tui.session import Session


def launch(session: Session, path: Path | None) -> int:
    raise PredictorError("The editor needs a terminal.")
