"""The top words under each method, for a context as it is typed."""

from collections.abc import Hashable
from typing import ClassVar

from rich.console import RenderableType
from rich.text import Text
from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Input, Label, Static

from lm.smoothing import METHODS
from lm.suggest.suggester import Offer
from predictor_app.editing.session import Session
from predictor_app.study import offers_by_method
from predictor_app.tui.widgets.background import LatestRequest
from predictor_app.tui.widgets.focus import focus_now
from predictor_app.tui.widgets.forms import FormField, FormRow, Notice
from predictor_app.tui.widgets.observer import ModelObserver
from predictor_app.tui.widgets.scrolling import Frame
from predictor_app.views.comparison import leading_offers_table
from predictor_app.views.layout import stacked, table

_RANKS = 8  # as many of them as fit are shown


class ContextPane(ModelObserver):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down", "app.focus_next", "Go to the table", show=False)
    ]

    def __init__(self, session: Session, *, id: str | None = None) -> None:
        super().__init__(session, id=id)
        self.field = FormField(placeholder="type a few words and a space")
        self.notice = Notice()
        self._report = Static()
        self._asking = LatestRequest(self, self.notice.complain)

    def compose(self) -> ComposeResult:
        yield FormRow(Label("Context"), self.field)
        yield self.notice
        with Frame() as frame:
            frame.border_title = "Top words by method"
            yield self._report

    def focus_default(self) -> None:
        focus_now(self.field)

    def depends_on(self) -> Hashable:
        predictor = self.session.predictor
        return self.counts_key(), predictor.model.order, frozenset(predictor.forgotten)

    @on(Input.Changed)
    def follow(self) -> None:
        predictor, text = self.session.predictor.using(), self.field.value

        def done(offers: dict[str, list[Offer]]) -> None:
            typed = predictor.stored.ngrams.tokenizer.typed(text)
            if typed:
                self.notice.say(f"Words that begin with “{typed}”. Add a space for the next word.")
            else:
                where = "comes next" if text.strip() else "starts a sentence"
                self.notice.say(f"What {where}, by the {predictor.model.order}-gram model alone.")
            self._report.update(stacked([leading_offers_table(offers), _glossary(offers)]))

        self._asking.run(lambda progress: offers_by_method(predictor, text, _RANKS), done)


def _glossary(offers: dict[str, list[Offer]]) -> RenderableType:
    if not offers.keys() & METHODS.keys():
        return Text("An imported model has no counts, so there are no methods to compare.", "dim")
    made = table("method", "what it does", left=(0, 1))
    made.columns[0].no_wrap = True
    for name in offers:
        made.add_row(name, Text(METHODS[name].summary, "dim"))
    return made
