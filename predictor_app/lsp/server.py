"""The server's state, and its life from the first message to the last."""

import gc
import os
import sys
import time
from contextlib import closing, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from threading import Event, Thread, Timer
from typing import Any, BinaryIO

from lsprotocol import types
from pygls.exceptions import FeatureRequestError
from pygls.io_ import StdoutWriter, run
from pygls.lsp.server import LanguageServer

from lm.errors import PredictorError
from lm.storage.atomic import may_be_running
from predictor_app.editing.learning import COMMIT_MESSAGE, Learner
from predictor_app.editing.offers.buffer import Buffer
from predictor_app.editing.offers.completion import Completion
from predictor_app.editing.session import Session
from predictor_app.editing.upkeep import Upkeep
from predictor_app.library.dictionary_notes import new_dictionary_note
from predictor_app.lsp.documents import OpenDocument
from predictor_app.lsp.following import SessionFollower
from predictor_app.lsp.options import ServerOptions
from predictor_app.lsp.progress import WorkProgress
from predictor_app.lsp.protocol import NotReadyError, PredictorProtocol
from predictor_app.process import tune_for_threads
from predictor_app.version import VERSION
from predictor_app.views.text import safe

_WATCH_SECONDS = _SETTINGS_SECONDS = 0.5
_RESOLVABLE = 32  # lists whose items can still be resolved


class PredictorServer(LanguageServer):
    protocol: PredictorProtocol

    def __init__(self, flags: ServerOptions) -> None:
        super().__init__("predictor", VERSION, protocol_cls=PredictorProtocol)
        self.flags = self.options = flags  # the client's configuration overrides the flags
        self.library = flags.library()
        self.follower = SessionFollower(
            self.library, self.protocol.lock, self._buffers, self._opened, self.show_error
        )
        self.training = Learner(
            self.follower,
            on_status=lambda status: None,
            on_refusal=self._tell_refusal,
            on_failure=lambda problem: self.show_error(f"Nothing was learned. {problem}"),
        )
        self.last_forgotten = ""
        self.completions: dict[int, Completion] = {}
        self._is_started = False
        self._noted: set[str] = set()  # languages
        self._refusals: set[str] = set()  # the reasons that the user has been shown
        self._listened_to: Session | None = None

    def show(self, message: str, kind: types.MessageType = types.MessageType.Info) -> None:
        self.window_show_message(types.ShowMessageParams(kind, _one_line(message)))

    def show_error(self, message: str) -> None:
        self.show(message, types.MessageType.Error)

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

    def learn(self, document: OpenDocument) -> None:
        """Call after every save. One made before a model is open is learned too."""
        if document.path is None:
            return
        self.start()
        settings = self.follower.stored_settings()
        if reason := self.training.switched_off(settings) or COMMIT_MESSAGE * document.is_commit:
            self._tell_refusal(document.path, reason, is_expected=True)
        elif document.is_mail:  # a passing file, which quotes other people
            self._tell_refusal(document.path, "a mail draft")
        elif reason := self.training.learn(document.path, settings):
            self._tell_refusal(document.path, reason)

    def capability(self, path: str) -> Any:
        """One of the client's, such as "workspace.configuration"; None if it names none."""
        value: Any = self.client_capabilities
        for name in path.split("."):
            value = getattr(value, name, None)
        return value

    def remember(self, completion: Completion) -> int:
        number = next(reversed(self.completions), 0) + 1
        self.completions[number] = completion
        self.completions.pop(number - _RESOLVABLE, None)
        return number

    def serve(self) -> None:
        """Run until the client leaves. It needs no event loop, which would open a socket pair."""
        tune_for_threads()
        self.protocol.set_writer(StdoutWriter(_take_stdout()))
        try:
            run(Event(), sys.stdin.buffer, self.protocol, error_handler=self.report_server_error)
        except SystemExit as stop:
            self._exit(stop.code if isinstance(stop.code, int) else 1)
        except (BrokenPipeError, KeyboardInterrupt):
            self._exit(1)
        self._exit(0)

    def _buffers(self) -> list[Buffer]:
        return [one.buffer for one in self.protocol.documents.values() if one.buffer]

    def _tell_refusal(self, path: Path, reason: str, is_expected: bool = False) -> None:
        """It goes to the client's log. Each reason that the user won't expect is shown once."""
        message = f"{path.name} is not learned: {reason}."
        self.window_log_message(types.LogMessageParams(types.MessageType.Info, _one_line(message)))
        if not is_expected and reason not in self._refusals:
            self._refusals.add(reason)
            self.show(message)

    def _exit(self, code: int) -> None:
        self.training.close()
        os._exit(code)  # a thread may be building a model, which is safe to cut short

    def _follow(self) -> None:
        self.follower.follow(self.options.model, partial(self._open_session, self.options))

    def _open_session(self, options: ServerOptions, name: str | None) -> Session:
        with closing(WorkProgress(self, self.show)) as progress:
            return Session.open(replace(options, model=name), progress, library=self.library)

    def _opened(self) -> None:
        if session := self.follower.session:
            while session.problems:
                self.show(session.problems.pop(), types.MessageType.Warning)
            if session is not self._listened_to:
                self._listened_to = session
                session.subscribe(self._release_old_model)
                self._release_old_model()
        if not gc.get_freeze_count():
            gc.freeze()  # or each full collection walks all that start-up made, and a key is late
        self.protocol.answer_waiting()

    def _release_old_model(self) -> None:
        """Idle documents and earlier lists would each keep a model, with its deleted files."""
        session = self.follower.session
        assert session
        for document in self.protocol.documents.values():
            if document.buffer and document.buffer.session is session:
                document.buffer.release_old_model()
            else:
                document.buffer = None
        if self.completions:  # the client may still show the last list, and ask about its items
            number, last = self.completions.popitem()
            self.completions.clear()
            self.completions[number] = replace(last, predictor=Buffer(session).predictor)

    def _watch(self) -> None:
        """Pick up a new model before a key asks for it, and end if the client has died."""
        # A client in a sandbox gives an id that means nothing here, and is not watched.
        client = self.process_id if self.process_id and may_be_running(self.process_id) else None
        upkeep = Upkeep(self.follower, self.training)
        while client is None or may_be_running(client):
            with self.protocol.lock, suppress(BrokenPipeError):
                if not self.follower.check():
                    self._note_missing_dictionaries()
                    self.protocol.answer_waiting()  # a language may have been loaded
            upkeep.step()
            time.sleep(_WATCH_SECONDS)
        self._exit(1)

    def _note_missing_dictionaries(self) -> None:
        session = self.follower.session
        if session and (new := set(session.predictor.languages) - self._noted):
            self._noted |= new
            if note := new_dictionary_note(sorted(new), self.library):
                self.show(note)


def _one_line(message: str) -> str:
    return "predictor: " + " ".join(map(safe, message.split("\n")))


def _take_stdout() -> BinaryIO:
    """The protocol gets standard output to itself, and any stray print goes to standard error."""
    sys.stdout.flush()
    protocol = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    return protocol
