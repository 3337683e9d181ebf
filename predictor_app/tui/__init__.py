"""The editor and the screens around it."""

import gc
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from predictor_app.tui.session import Session


def run_editor(session: "Session", path: Path | None) -> int:
    """Run the app until the user leaves it, and return the exit code."""
    gc.disable()  # start-up makes no garbage to speak of; `launch` resumes after the first paint
    try:
        # Imported here, so that a module of this package that draws nothing does not load Textual.
        from predictor_app.tui.launch import launch

        return launch(session, path)
    finally:
        gc.enable()
