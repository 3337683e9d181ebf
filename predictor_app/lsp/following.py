"""Opens the server's session, and again whenever its model, an option or a setting has changed."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from threading import RLock, Thread

from lm.errors import PredictorError, error_message
from predictor_app.editing.following import ModelFollower
from predictor_app.editing.offers.buffer import Buffer
from predictor_app.editing.session import Session
from predictor_app.library.models import Library
from predictor_app.library.preferences import Settings


class SessionFollower(ModelFollower):
    """A session is opened in a thread. If that fails, the earlier one stays."""

    def __init__(
        self,
        library: Library,
        lock: RLock,
        buffers: Callable[[], Sequence[Buffer]],
        on_opened: Callable[[], None],
        on_failure: Callable[[str], None],
    ) -> None:
        """The callbacks are called from threads, with `lock` held."""
        super().__init__(library, self._with_lock, buffers, on_failure)
        self._lock, self._on_opened = lock, on_opened
        self._open: Callable[[str | None], Session] | None = None
        self._is_opening = False
        self._opened_from: object = None  # the options and settings

    def follow(self, name: str | None, open_session: Callable[[str | None], Session]) -> None:
        """From now on the session is `open_session`'s, of the named or else the active model."""
        self._open, self._follows_active = open_session, name is None
        self._active = self._stamp("active.json")
        if name is None:
            self._choose_active()
        else:
            self._name = name
        self.check()

    def check(self) -> bool:
        """Whether a session is being opened. Call it with the lock held; it is a few `stat`s."""
        if self._open is None or self._is_opening:
            return self._is_opening
        state = self._open, self._stamp("settings.json"), self._stamp("neural", "neural.json")
        wanted = self.wanted()
        if state != self._opened_from or wanted != self._opened:
            self._opened_from, self._opened, self._is_opening = state, wanted, True
            name = None if self._follows_active else wanted.name
            Thread(target=self._reopen, args=(self._open, name), daemon=True).start()
        elif self._stamp("forgotten.json") != self._forgotten:
            self._reread_forgotten()
        return self._is_opening

    def stored_settings(self) -> Settings:
        """As they are now, which the session may not know yet."""
        with suppress(PredictorError, OSError):  # opening the session reports it
            return self.library.preferences.settings()
        return self.session.settings if self.session else Settings()

    def _with_lock(self, work: Callable[[], object]) -> None:
        with self._lock, suppress(BrokenPipeError):  # the client has gone
            work()

    def _reopen(self, open_session: Callable[[str | None], Session], name: str | None) -> None:
        session, problem = None, "The model could not be opened."
        try:
            session = open_session(name)
            Buffer(session).predictor.suggester.suggest("")  # so the first key finds all warm
        except PredictorError as error:
            session, problem = None, error.for_users
        except OSError as error:
            session, problem = None, f"{problem} {error_message(error)}"
        finally:
            with self._lock:
                self._is_opening = False
                if session is None:
                    self._on_failure(problem)
                else:
                    self.session = session
                self._on_opened()
