"""The whole explanation, for any word that the user names."""

from typing import ClassVar

from rich.text import Text
from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.widgets import Input, Static

from lm.errors import PredictorError
from predictor_app.editing.offers.completion import Completion
from predictor_app.tui.dialogs.dialog import PageDialog
from predictor_app.tui.internals.keyboard import Field
from predictor_app.views.explanation import explanation_lines
from predictor_app.views.rows import Palette
from predictor_app.views.text import safe


class WhyDialog(PageDialog):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+e", "cancel", priority=True)]

    def __init__(self, completion: Completion, word: str) -> None:
        super().__init__("Why this word here? Type another to ask why not")
        self._completion = completion
        self._snippet = word if completion.snippet and word == completion.snippet.word else ""
        self._field = Field("" if self._snippet else word, placeholder="a word", compact=True)
        self._body = Static()

    def contents(self) -> ComposeResult:
        yield self._field
        yield VerticalScroll(self._body, can_focus=False)

    def on_mount(self) -> None:
        self.set_focus(self._field)

    def on_resize(self) -> None:
        self.call_after_refresh(self._explain)

    @on(Input.Changed)
    def _explain(self) -> None:
        if not (word := self._field.value.strip() or self._snippet):
            self._body.update("Type a word to see how likely it is at the cursor.")
            return
        try:
            explanation = self._completion.predictor.derived(self._completion.explain(word))
        except PredictorError as error:
            self._body.update(Text(safe(error.for_users)))
            return
        if job := self._completion.pending:
            job.add_done_callback(lambda _: self.call_later(self._explain))
        quotes = self._completion.predictor.quotes(explanation)
        palette = Palette(accent=self.get_component_rich_style("page--accent", partial=True))
        lines = explanation_lines(explanation, self._body.size.width, quotes, palette=palette)
        self._body.update(Text("\n").join(lines))
