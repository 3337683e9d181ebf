"""The server's state, and its life from the first message to the last."""

import gc
import os
import sys
import time
from collections import OrderedDict
from contextlib import suppress
from functools import partial
from threading import Event, Thread, Timer
from typing import Any, BinaryIO

from lsprotocol import types
from pygls.exceptions import FeatureRequestError
from pygls.io_ import StdoutWriter, run
from pygls.lsp.server import LanguageServer

from lm.errors import PredictorError
from lm.storage.atomic import may_be_running
from predictor_app.editing.buffer import Buffer
from predictor_app.editing.completion import Completion
from predictor_app.editing.following import SessionFollower
from predictor_app.editing.session import Session
from predictor_app.library.dictionary_notes import new_dictionary_note
from predictor_app.lsp.learning import SaveLearner
from predictor_app.lsp.options import ServerOptions
from predictor_app.lsp.protocol import NotReadyError, PredictorProtocol
from predictor_app.lsp.reporting import WorkProgress, show
from predictor_app.version import VERSION

_WATCH_SECONDS = _SETTINGS_SECONDS = 0.5
_RESOLVABLE = 32  # lists whose items can still be resolved


class PredictorServer(LanguageServer):
    protocol: PredictorProtocol

    def __init__(self, flags: ServerOptions, private: bool) -> None:
        super().__init__("predictor", VERSION, protocol_cls=PredictorProtocol)
        self.flags = self.options = flags  # the client's configuration overrides the flags
        self.private = private
        self.follower = SessionFollower(self.protocol.lock, self._opened, self.show_error)
        self.learner = SaveLearner(self.follower, self._buffers, self.show_error)
        self.last_forgotten = ""
        self.completions: OrderedDict[int, Completion] = OrderedDict()
        self._is_started = False
        self._noted: set[str] = set()  # languages

    def show_error(self, message: str) -> None:
        show(self, message, types.MessageType.Error)

    def report_server_error(self, error: Exception, source: object) -> None:
        if source is not FeatureRequestError:  # a request's error is in its response
            self.show_error(f"A message could not be handled: {error}")

    def configure(self, settings: object) -> bool:
        """Apply a client's settings, and say whether they had any of ours."""
        try:
            options = self.flags.configured(settings)
        except PredictorError as error:
            self.show_error(str(error))
            return True
        if options is not None and options != self.options:
            self.options = options
            if self._is_started:
                self._follow()
        return options is not None

    def start_soon(self) -> None:
        """The client's settings may name another model, so they get a moment to arrive."""
        timer = Timer(_SETTINGS_SECONDS, self.start)
        timer.daemon = True
        timer.start()

    def start(self) -> None:
        with self.protocol.lock:
            if not self._is_started:
                self._is_started = True
                self._follow()
                Thread(target=self._watch, daemon=True).start()

    def session(self) -> Session | None:
        """For a request, which waits if a model is being opened. None if there is no model."""
        if not self._is_started or self.follower.check():
            raise NotReadyError
        return self.follower.session

    def capability(self, path: str) -> Any:
        """One of the client's, such as "workspace.configuration"; None if it names none."""
        value: Any = self.client_capabilities
        for name in path.split("."):
            value = getattr(value, name, None)
        return value

    def remember(self, completion: Completion) -> int:
        number = next(reversed(self.completions), 0) + 1
        self.completions[number] = completion
        if len(self.completions) > _RESOLVABLE:
            self.completions.popitem(last=False)
        return number

    def serve(self) -> None:
        """Run until the client leaves. It needs no event loop, which would open a socket pair."""
        self.protocol.set_writer(StdoutWriter(_take_stdout()))
        code: object = 0
        try:
            run(Event(), sys.stdin.buffer, self.protocol, error_handler=self.report_server_error)
        except SystemExit as stop:
            code = stop.code
        except (BrokenPipeError, KeyboardInterrupt):
            code = 1
        self._exit(code if isinstance(code, int) else 1)

    def _buffers(self) -> list[Buffer]:
        return [one.buffer for one in self.protocol.documents.values() if one.buffer]

    def _exit(self, code: int) -> None:
        self.learner.detach()
        os._exit(code)  # a thread may be building a model, which is safe to cut short

    def _follow(self) -> None:
        self.follower.follow(self.options.model, partial(self._open_session, self.options))

    def _open_session(self, options: ServerOptions) -> Session:
        progress = WorkProgress(self, "Building the model")
        try:
            return Session.open(
                options.model,
                options.smoothing,
                options.order,
                options.alone,
                self.private,
                progress,
                options.neural,
            )
        finally:
            progress.end()

    def _opened(self) -> None:
        if session := self.follower.session:
            while session.problems:
                show(self, session.problems.pop(), types.MessageType.Warning)
        if not gc.get_freeze_count():
            gc.freeze()  # or each full collection walks all that start-up made, and a key is late
        self.protocol.answer_waiting()

    def _watch(self) -> None:
        """Pick up a new model before a key asks for it, and end if the client has died."""
        # A client in a sandbox gives an id that means nothing here, and is not watched.
        client = self.process_id if self.process_id and may_be_running(self.process_id) else None
        while client is None or may_be_running(client):
            with self.protocol.lock, suppress(BrokenPipeError):
                if not self.follower.check():
                    self._note_missing_dictionaries()
                    self.protocol.answer_waiting()  # a language may have been loaded
            time.sleep(_WATCH_SECONDS)
        self._exit(1)

    def _note_missing_dictionaries(self) -> None:
        session = self.follower.session
        if session and (new := set(session.predictor.languages) - self._noted):
            self._noted |= new
            if note := new_dictionary_note(sorted(new), self.private):
                show(self, note, types.MessageType.Info)


def _take_stdout() -> BinaryIO:
    """The protocol gets standard output to itself, and any stray print goes to standard error."""
    sys.stdout.flush()
    protocol = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    return protocol
