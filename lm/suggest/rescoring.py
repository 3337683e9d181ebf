"""Hands a prediction to a slow source, the neural one, and takes it back when it is ready."""

from collections import OrderedDict
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future
from contextlib import contextmanager
from dataclasses import dataclass
from threading import Condition, Lock
from typing import NamedTuple, Protocol
from weakref import WeakValueDictionary

from lm.errors import PredictorError
from lm.mixture.document import NextToken
from lm.mixture.engine import Engine
from lm.mixture.interpolation import MixedPrediction
from lm.mixture.top_k import TopK
from lm.suggest.truecasing import opens_sentence

# A result holds arrays as long as the lexicon, so the whole process keeps only the latest few,
# enough for a word and its phrase.
_KEPT = 7
_latest: OrderedDict[Future[NextToken], None] = OrderedDict()
_latest_lock = Lock()


def drop_latest_results() -> None:
    """Each holds the model that it was made with. One that is asked for again is made again."""
    with _latest_lock:
        _latest.clear()


class Query(NamedTuple):
    """All that a slow source reads, in a form that further typing leaves alone."""

    text: str  # up to the word, with the space before it
    language: str
    mixed: MixedPrediction
    top_k: TopK
    new: list[str]  # the tokens past the lexicon
    opens_sentence: bool

    @classmethod
    def of(cls, at: NextToken, text: str, language: str) -> "Query":
        assert isinstance(at.top_k, TopK)
        context = at.mixed.context
        new = list(context.words.new)
        return cls(text, language, at.mixed, at.top_k, new, opens_sentence(context))


class SlowSource(Protocol):
    problem: str  # why it failed; the counts answer from then on

    @property
    def worker(self) -> Executor:
        """Has one thread, on which every stage is made and called."""

    def stage(self, engine: Engine) -> Callable[[Query], NextToken]:
        """For one document. It may take seconds, and raise a PredictorError."""


@dataclass
class Rescoring:
    """How one document uses the slow source. Its user may change and read these between calls."""

    source: SlowSource | None = None
    waits: bool = True  # if not, the counts answer until the source is ready
    is_paused: bool = False  # the counts answer, and no work is started
    pending: Future[NextToken] | None = None  # set when an answer had to do without the source

    @property
    def is_active(self) -> bool:
        return not (self.source is None or self.is_paused or self.source.problem)

    def require_source(self) -> None:
        """For a caller to whom the counts' answer is of no use: raises why the source failed."""
        if self.source and self.source.problem:
            raise PredictorError(self.source.problem)

    @contextmanager
    def asking(self, is_paused: bool = False) -> Iterator[None]:
        """Afterwards, `pending` tells whether an answer given within had to do without."""
        self.pending, self.is_paused = None, is_paused
        try:
            yield
        finally:
            self.is_paused = False


class Rescorer:
    """Follows one document on one engine. Call it with the engine's lock held."""

    def __init__(self, engine: Engine, rescoring: Rescoring) -> None:
        self._engine, self._rescoring = engine, rescoring
        self._stage: Callable[[Query], NextToken] | None = None
        self._jobs = WeakValueDictionary[tuple[object, str, str], Future[NextToken]]()
        self._done = Condition(engine.lock)

    def rescored(self, at: NextToken, text: str, language: str) -> NextToken:
        """The prediction `at`, for the word after `text`, with the slow source mixed in."""
        rescoring = self._rescoring
        if rescoring.source is None or not rescoring.is_active:
            return at
        job = self._job(rescoring.source, at, text, language)
        if rescoring.waits:
            self._done.wait_for(job.done)  # this lets go of the lock, which the source needs too
        elif not job.done():
            rescoring.pending = job
            return at
        try:
            return job.result()
        except PredictorError as error:
            rescoring.source.problem = error.for_users
            return at

    def _job(
        self, source: SlowSource, at: NextToken, text: str, language: str
    ) -> Future[NextToken]:
        key = at.top_k, text, language
        job = self._jobs.pop(key, None)
        if job is None or job.cancelled():
            for earlier in [*self._jobs.values()][:-2]:
                earlier.cancel()  # if it has not begun: the typist has moved on
            job = source.worker.submit(self._rescore, source, Query.of(at, text, language))
            job.add_done_callback(self._notify)
        self._jobs[key] = job  # the latest last
        with _latest_lock:
            _latest[job] = None
            _latest.move_to_end(job)
            if len(_latest) > _KEPT:
                _latest.popitem(last=False)
        return job

    def _rescore(self, source: SlowSource, query: Query) -> NextToken:
        self._stage = self._stage or source.stage(self._engine)
        return self._stage(query)

    def _notify(self, job: Future[NextToken]) -> None:
        with self._done:
            self._done.notify_all()
