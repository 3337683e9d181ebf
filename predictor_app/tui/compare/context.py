"""The likeliest tokens under each method, for a context as it is typed."""

from collections.abc import Hashable, Sequence
from typing import ClassVar

from rich.text import Text
from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Input, Label

from lm.explanation import Explanation
from lm.model.sentence import Sentence, TokenScore
from lm.smoothing import METHODS
from lm.study.compare import every_method
from lm.suggest.suggester import Offer
from predictor_app.editing.session import Session
from predictor_app.study import offers_by_method
from predictor_app.tui.widgets.background import LatestRequest
from predictor_app.tui.widgets.focus import focus_now
from predictor_app.tui.widgets.forms import FormField, FormRow, Notice
from predictor_app.tui.widgets.inspector import Inspector
from predictor_app.tui.widgets.observer import ModelObserver
from predictor_app.tui.widgets.sentence_list import SentenceList
from predictor_app.views.comparison import offer_figure

_RANKS = 4
_KEPT_SPACE = "\xa0"  # the list would close up plain ones


class ContextPane(ModelObserver):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("down", "to_words", "Words")]

    def __init__(self, session: Session, *, id: str | None = None) -> None:
        super().__init__(session, id=id)
        self.field = FormField(placeholder="type a few words and a space")
        self.notice = Notice()
        self.inspector = Inspector("Likeliest by method", lambda _: ("bold", ""), gap=0)
        self._asking = LatestRequest(self, self.notice.complain)

    def compose(self) -> ComposeResult:
        yield FormRow(Label("Context"), self.field)
        yield self.notice
        yield self.inspector

    @on(SentenceList.LeftByTop)
    def focus_default(self) -> None:
        focus_now(self.field)

    @on(Input.Submitted)
    def action_to_words(self) -> None:
        focus_now(self.inspector.list)

    def depends_on(self) -> Hashable:
        return super().depends_on(), frozenset(self.session.predictor.forgotten)

    @on(Input.Changed)
    def follow(self) -> None:
        predictor, text = self.session.predictor.using(alone=True), self.field.value
        given = self.session.parameters.at_order(predictor.model.order)
        methods = every_method(predictor.model.table, given)

        def why(row: Sentence, word: TokenScore) -> Explanation:
            view = predictor.using(smoothing=row.tokens[0], parameters=methods[row.tokens[0]])
            return view.explain(text, row.tokens[word.index])

        def done(offers: dict[str, list[Offer]]) -> None:
            if not predictor.model.is_counted:
                self.notice.say("An imported model has no counts, so no methods to compare.")
            elif typed := predictor.stored.ngrams.tokenizer.typed(text):
                self.notice.say(f"Words that begin with “{typed}”. Add a space for the next word.")
            else:
                where = "comes next" if text.strip() else "starts a sentence"
                self.notice.say(f"What {where}, by the {predictor.model.order}-gram model alone.")
            self.inspector.show(predictor, [*map(_row, offers, offers.values())], Text(), why)

        self._asking.run(lambda _: offers_by_method(predictor, text, _RANKS, methods), done)


def _row(method: str, offers: Sequence[Offer]) -> Sentence:
    """As a sentence, so that the cursor can walk its words."""
    text, words = method.ljust(max(map(len, METHODS)), _KEPT_SPACE), []
    for index, offer in enumerate(offers, start=1):
        start = len(text) + 1
        words.append(TokenScore(start, start + len(offer.word), index, offer.probability, 0))
        text += f" {offer.word}{_KEPT_SPACE}{offer_figure(method, offer)}".ljust(14, _KEPT_SPACE)
    tokens = method, *(offer.word for offer in offers)
    return Sentence(text.rstrip(_KEPT_SPACE), tokens, tuple(words))
