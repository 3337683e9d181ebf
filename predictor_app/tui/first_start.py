"""A start with no model: the editor works at once, and the sample model is built meanwhile."""

import asyncio
from collections.abc import Callable

from textual.widgets import Static

from lm.errors import PredictorError, error_message
from predictor_app.editing.session import Session
from predictor_app.tui.internals.notes import NotesApp

TOPIC = "first start"
_BUILDING, _FAILED = "Building the model…", "No model: F12 tries again"


class WaitingView(Static):
    """Stands in for a screen that needs the model."""

    def __init__(self) -> None:
        super().__init__("This screen opens when the model is built. F6 goes back to writing.")

    def focus_default(self) -> None:
        pass


class FirstStart:
    def __init__(
        self,
        app: NotesApp,
        session: Session,
        tell: Callable[[str], None],
        on_ready: Callable[[], None],
    ) -> None:
        """`on_ready` gets the files that were saved in the meantime."""
        self._app, self._session, self._tell, self._on_ready = app, session, tell, on_ready
        self._is_building = False

    def start(self) -> None:
        if not self._is_building:
            self._is_building = True
            self._tell(_BUILDING)
            self._app.run_worker(self._run, group=TOPIC)  # type: ignore[arg-type]

    async def _run(self) -> None:
        try:
            self._session.begin_with(await asyncio.to_thread(self._session.build_first))
        except (PredictorError, OSError) as error:
            self._tell(_FAILED)
            message = (
                f"There are no offers, as the model could not be built. {error_message(error)}"
            )
            self._app.answer(TOPIC, message, "error")
        else:
            self._tell("")
            self._app.withdraw(TOPIC)
            self._on_ready()
        finally:
            self._is_building = False
