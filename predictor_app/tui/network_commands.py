"""The palette's commands for the neural network. None of them makes typing wait."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import suppress
from functools import partial

from textual.app import SystemCommand

from lm.errors import PredictorError, error_message
from predictor_app.editing.session import Session
from predictor_app.library.neural.installing import Installation
from predictor_app.library.neural.store import (
    DEFAULT_DOWNLOAD,
    DEFAULT_NETWORK,
    NO_EXTRA,
    NetworkStore,
    has_extra,
    network_status,
)
from predictor_app.tui.dialogs.dialog import Question
from predictor_app.tui.internals.notes import NotesApp
from predictor_app.tui.widgets.background import in_thread
from predictor_app.views.network_status import status_lines

_NAME, _TOPIC = "the neural network", "network"


class NetworkCommands:
    def __init__(self, app: NotesApp, session: Session, tell: Callable[[str], None]) -> None:
        self._app, self._session, self._tell = app, session, tell
        self._store = NetworkStore(session.library.home)
        self._is_installing = False

    def commands(self) -> Iterator[SystemCommand]:
        yield SystemCommand(f"Show {_NAME}'s status", "", partial(self._start, self._show_status))
        if self._is_installing:
            stop = partial(self._app.workers.cancel_group, self._app, "installing")
            yield SystemCommand(f"Stop installing {_NAME}", "", stop)
            return
        is_installed = self._store.manifest.exists()
        if is_installed:
            is_on = self._session.predictor.neural is not None
            switch = partial(self._start, partial(self._switch, not is_on))
            yield SystemCommand(f"Turn {'off' if is_on else 'on'} {_NAME}", "", switch)
        if not self._session.is_private:
            about = f"One more source of offers; a download of {DEFAULT_DOWNLOAD}"
            yield SystemCommand(f"Install {_NAME}", about, self._ask_to_install)
            if is_installed:
                yield SystemCommand(f"Remove {_NAME}", "Delete its files", self._ask_to_remove)

    def _start(self, work: Callable[[], Awaitable[None]], group: str = "network") -> None:
        async def run() -> None:
            try:
                await work()
            except (PredictorError, OSError) as error:
                self._app.notify(error_message(error), severity="warning", timeout=30)

        self._app.run_worker(run, group=group)  # type: ignore[arg-type]

    def _ask(self, verb: str, message: str, then: Callable[[], None]) -> None:
        question = Question(f"{verb} {_NAME}?", message, "Cancel", verb)
        self._app.push_screen(question, lambda answer: then() if answer == verb else None)

    def _ask_to_install(self) -> None:
        if not has_extra():
            self._app.notify(NO_EXTRA, severity="warning", timeout=30)
            return
        message = (
            f"This downloads {DEFAULT_NETWORK} ({DEFAULT_DOWNLOAD}) from the Hugging Face hub"
            f"{', in place of the present network' * self._store.manifest.exists()}. "
            "None of your text is sent, and you can go on typing."
        )
        self._ask("Install", message, partial(self._start, self._install, "installing"))

    def _ask_to_remove(self) -> None:
        message = "Its files are deleted. Your models stay as they are."
        self._ask("Remove", message, partial(self._start, self._remove))

    async def _install(self) -> None:
        loop = asyncio.get_running_loop()

        def show(stage: str, done: float) -> None:
            if self._is_installing:
                # A file's name would crowd the rest out of the status line.
                self._tell(f"{stage.split()[0]}{f' {done:.0%}' if done else '…'}")

        def report(stage: str, done: float) -> None:
            with suppress(RuntimeError):  # the app has just closed
                loop.call_soon_threadsafe(show, stage, done)

        installation = Installation(self._store.home, DEFAULT_NETWORK)
        self._is_installing = True
        self._tell("Installing…")
        try:
            await in_thread(partial(installation.wait, report))
        finally:
            installation.stop()
            self._is_installing = False
            self._tell("")
        self._session.choose_network(None)
        await self._show_status()

    async def _switch(self, is_on: bool) -> None:
        if not self._session.is_private:
            await in_thread(partial(self._store.switch, is_on))
        self._session.choose_network(is_on if self._session.is_private else None)
        await self._show_status()

    async def _remove(self) -> None:
        await in_thread(self._store.remove)
        self._session.choose_network(None)
        self._app.answer(_TOPIC, "Removed the network.")

    async def _show_status(self) -> None:
        status = await in_thread(partial(network_status, self._store))
        lines, predictor = status_lines(status), self._session.predictor
        is_chosen = predictor.neural is not None
        if not status.is_installed:
            lines.append(f"To get one, press Ctrl+P and choose “Install {_NAME}”.")
        elif is_chosen != status.is_on and not status.problem:
            lines[0] = f"The network is {'on' if is_chosen else 'off'} for this run."
        if is_chosen and predictor.alone:
            lines.append("It is not asked while the n-gram model is alone.")
        self._app.answer(_TOPIC, "\n".join(lines))
