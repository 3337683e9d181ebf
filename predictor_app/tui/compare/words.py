"""The Context and Surprise tabs, whose words follow the typing and can each be explained."""

from collections.abc import Hashable, Sequence
from typing import ClassVar

from rich.console import Group, RenderableType
from rich.text import Text
from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Input, Label

from lm.explanation import Explanation
from lm.model.sentence import Sentence, TokenScore
from lm.smoothing import METHODS
from lm.study.chain_rule import Product, joined
from lm.study.compare import every_method
from lm.suggest.suggester import Offer
from predictor_app.editing.session import Session
from predictor_app.study import offers_by_method, scored_sentences
from predictor_app.tui.widgets.forms import FormField, FormRow, focus_now
from predictor_app.tui.widgets.inspector import Inspector
from predictor_app.tui.widgets.observer import ModelObserver
from predictor_app.tui.widgets.scrolling import Frame
from predictor_app.views.chain_rule import ProductView, together
from predictor_app.views.comparison import offer_figure
from predictor_app.views.layout import stacked
from predictor_app.views.sentences import by_surprise, surprise_legend, surprise_total

_LONGEST = 5_000  # characters
_RANKS = 4
_KEPT_SPACE = "\xa0"  # the list would close up plain ones


class _WordsPane(ModelObserver):
    """A field, and under it words that follow what is typed."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down", "to_words", "Words", tooltip="Move among the words")
    ]

    def __init__(self, session: Session, label: str, hint: str, inspector: Inspector) -> None:
        super().__init__(session)
        self.main_widget = self.field = FormField(placeholder=hint)
        self._label, self.inspector = label, inspector

    def compose(self) -> ComposeResult:
        yield from (FormRow(Label(self._label), self.field), self.notice, self.inspector)

    @on(Input.Submitted)
    def action_to_words(self) -> None:
        focus_now(self.inspector.list)


class ContextPane(_WordsPane):
    """The likeliest tokens under each method."""

    def __init__(self, session: Session) -> None:
        inspector = Inspector("Likeliest by method", lambda _: ("bold", ""), gap=0)
        super().__init__(session, "Context", "type a few words and a space", inspector)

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

        self.request.run(lambda _: offers_by_method(predictor, text, _RANKS, methods), done)


def _row(method: str, offers: Sequence[Offer]) -> Sentence:
    """As a sentence, so that the cursor can walk its words."""
    text, words = method.ljust(max(map(len, METHODS)), _KEPT_SPACE), []
    for index, offer in enumerate(offers, start=1):
        start = len(text) + 1
        words.append(TokenScore(start, start + len(offer.word), index, offer.probability, 0))
        text += f" {offer.word}{_KEPT_SPACE}{offer_figure(method, offer)}".ljust(14, _KEPT_SPACE)
    tokens = method, *(offer.word for offer in offers)
    return Sentence(text.rstrip(_KEPT_SPACE), tokens, tuple(words))


class _ProductInspector(Inspector):
    """Has the sentence's probability below, which makes way for an explanation that opens there."""

    DEFAULT_CSS = """
    _ProductInspector {
        & > Frame { dock: bottom; height: auto; max-height: 60%; }
        &.-open > Frame, & > Frame.-empty { display: none; }
    }
    """

    def __init__(self) -> None:
        super().__init__("Surprise", by_surprise)
        self._frame = Frame("The whole sentence").add_class("-empty")

    def compose(self) -> ComposeResult:
        yield from super().compose()
        yield self._frame

    def show_products(self, products: Sequence[Product]) -> None:
        parts: list[RenderableType] = [ProductView(one, is_brief=True) for one in products]
        if len(products) > 1:
            parts.insert(0, Group(*together(joined(products))))
        self._frame.body.update(stacked(parts))
        self._frame.set_class(not products, "-empty")


class SurprisePane(_WordsPane):
    """A sentence, with each word coloured by how much it surprises the model."""

    inspector: _ProductInspector

    def __init__(self, session: Session) -> None:
        super().__init__(session, "Sentence", "type or paste a sentence", _ProductInspector())

    @on(Input.Changed)
    def follow(self) -> None:
        predictor, text = self.session.predictor.using(), self.field.value

        def done(result: tuple[list[Sentence], list[Product]]) -> None:
            sentences, products = result
            self.inspector.show_products(products)
            self.inspector.show(predictor, sentences, surprise_legend())
            scored = [token_score for sentence in sentences for token_score in sentence.scored]
            if predictor.model.method.is_probability:
                self.notice.say(f"{surprise_total(scored)}.")
            else:
                self.notice.say("This method gives scores, so these are not true bits.")

        if not text.strip():
            self._clear()
            self.notice.say("Each word shows how much it surprises the model, and can say why.")
        elif len(text) > _LONGEST:
            self.fail(f"That is over {_LONGEST:,} characters. Test long texts under Perplexity.")
        else:
            self.request.run(lambda progress: scored_sentences(predictor, text), done)

    def fail(self, problem: str) -> None:
        self._clear()
        self.notice.complain(problem)

    def _clear(self) -> None:
        self.request.cancel()
        self.inspector.show_products([])
        self.inspector.show(self.session.predictor, [], surprise_legend())
