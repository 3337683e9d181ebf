"""A typed sentence, with each word coloured by how much it surprises the model."""

from collections.abc import Sequence
from typing import ClassVar

from rich.console import Group, RenderableType
from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Input, Label, Static

from lm.model.sentence import Sentence
from lm.study.chain_rule import Product, joined
from predictor_app.editing.session import Session
from predictor_app.study import scored_sentences
from predictor_app.tui.widgets.background import LatestRequest
from predictor_app.tui.widgets.focus import focus_now
from predictor_app.tui.widgets.forms import FormField, FormRow, Notice
from predictor_app.tui.widgets.inspector import Inspector
from predictor_app.tui.widgets.observer import ModelObserver
from predictor_app.tui.widgets.scrolling import Frame
from predictor_app.tui.widgets.sentence_list import SentenceList
from predictor_app.views.chain_rule import ProductView, together
from predictor_app.views.layout import stacked
from predictor_app.views.sentences import by_surprise, surprise_legend, surprise_total

_LONGEST = 5_000  # characters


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
        self._products = Static()
        self._frame = Frame(self._products, classes="-empty")
        self._frame.border_title = "The whole sentence"

    def compose(self) -> ComposeResult:
        yield from super().compose()
        yield self._frame

    def show_products(self, products: Sequence[Product]) -> None:
        parts: list[RenderableType] = [ProductView(one, is_brief=True) for one in products]
        if len(products) > 1:
            parts.insert(0, Group(*together(joined(products))))
        self._products.update(stacked(parts))
        self._frame.set_class(not products, "-empty")


class SurprisePane(ModelObserver):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down", "to_words", "Words", tooltip="Move among the words of the sentence")
    ]

    def __init__(self, session: Session, *, id: str | None = None) -> None:
        super().__init__(session, id=id)
        self.field = FormField(placeholder="type or paste a sentence")
        self.notice = Notice()
        self.inspector = _ProductInspector()
        self._scoring = LatestRequest(self, self._fail)

    def compose(self) -> ComposeResult:
        yield FormRow(Label("Sentence"), self.field)
        yield self.notice
        yield self.inspector

    @on(SentenceList.LeftByTop)
    def focus_default(self) -> None:
        focus_now(self.field)

    @on(Input.Submitted)
    def action_to_words(self) -> None:
        focus_now(self.inspector.list)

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
            self._fail(f"That is over {_LONGEST:,} characters. Test long texts under Perplexity.")
        else:
            self._scoring.run(lambda progress: scored_sentences(predictor, text), done)

    def _fail(self, problem: str) -> None:
        self._clear()
        self.notice.complain(problem)

    def _clear(self) -> None:
        self._scoring.cancel()
        self.inspector.show_products([])
        self.inspector.show(self.session.predictor, [], surprise_legend())
