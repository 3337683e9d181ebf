"""Prediction for one open document."""

import time
from dataclasses import replace
from pathlib import Path

from lm.suggest.passed_over import PassedOver
from predictor_app.documents.formats import MARKDOWN, written_format
from predictor_app.editing.offers.completion import OFFERS, Completion
from predictor_app.editing.offers.surroundings import LineScanner
from predictor_app.editing.session import Session
from predictor_app.predictor import Predictor


class Buffer:
    """Has a predictor of its own, because a predictor caches the tokens of the text it last saw.

    The session keeps no reference to a buffer, so closing one is a matter of dropping it.
    """

    def __init__(
        self, session: Session, comment_mark: str = "", path: Path | None = None, language: str = ""
    ) -> None:
        """`comment_mark` begins the comment lines of a commit message.

        `language` is an editor's name for the file's type.
        """
        self.format = written_format(path.name if path else "", language)
        self.scanner = LineScanner(comment_mark, self.format is MARKDOWN)
        if self.format.lexer:
            from predictor_app.editing.offers.marked_up import MarkupScanner

            self.scanner = MarkupScanner(self.format.lexer)
        self.session = session
        self.path = path  # of its file
        self.used_at = 0.0  # when it was last asked for offers
        self.passed_over = PassedOver()  # the client tells it which offers it has shown
        self._shared: Predictor | None = None
        self._own: Predictor | None = None
        self._prepared: Predictor | None = None
        self._last_place = "", ""  # the text on each side of the cursor

    @property
    def predictor(self) -> Predictor:
        """Made on first use, and again after the session's model or method has changed."""
        if self._own is None or self._shared is not self.session.predictor:
            self._shared = self.session.predictor
            self._own = self._take_prepared() or self._shared.using()
            # Typing goes on while another language loads, or the network works.
            self._own.suggester.waits = self._own.suggester.rescoring.waits = False
        self._own.phrases.has_marks = self.session.settings.phrase_marks
        self._own.suggester.use_saved(self._own.recent.current(without=self.path))
        return self._own

    def release_old_model(self) -> None:
        """Call when the session's model changes. An idle buffer would otherwise keep the old."""
        if self._shared is not self.session.predictor:
            self._shared = self._own = None
        if self._prepared and self._prepared.stored is not self.session.predictor.stored:
            self._prepared = None

    def prepare(self, shared: Predictor) -> None:
        """Read the document with a model that the session is about to use. Call it in a thread."""
        own, (before, after) = shared.using(), self._last_place
        own.suggester.use_saved(own.recent.current(without=self.path))
        with own.suggester.rescoring.asking(is_paused=True):
            own.suggester.suggest(before, OFFERS, after)
        self._prepared = own

    def _take_prepared(self) -> Predictor | None:
        """None if the session has changed in some other way."""
        own, shared = self._prepared, self.session.predictor
        if own is None or own.model is not shared.model:
            return None
        self._prepared = None
        is_same = own.alone == shared.alone and own.language == shared.language
        return own if is_same and own.neural == shared.neural else None

    def completion(
        self, lines: list[str], row: int, column: int, count: int = OFFERS
    ) -> Completion:
        """Up to `count` offers for the cursor at `row` and `column`, both counted from 0."""
        completion = Completion.at(self.predictor, self.scanner.at(lines, row, column), count)
        self._last_place, self.used_at = (completion.before, completion.after), time.monotonic()
        if not self.session.settings.fresh_offers:
            self.passed_over = PassedOver()
            return completion
        line, typed = lines[row], completion.typed
        # Typing changes neither side of the word, while moving the cursor through it does.
        place = row, line[: column - len(typed)], line[column:]
        return replace(completion, passed=self.passed_over.move_to(place, typed))
