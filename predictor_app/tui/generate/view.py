"""Sample sentences, each word of which can be explained."""

from dataclasses import dataclass
from typing import ClassVar

from rich.text import Text
from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.message import Message
from textual.widgets import Button, Checkbox, Input

from lm.errors import PredictorError
from lm.model.sentence import Sentence
from predictor_app.editing.session import Session
from predictor_app.tui.generate.form import HELP, GenerateForm
from predictor_app.tui.widgets.forms import focus_now
from predictor_app.tui.widgets.inspector import Inspector
from predictor_app.tui.widgets.observer import ModelObserver
from predictor_app.views.rows import Palette
from predictor_app.views.sentences import by_order, order_legend, unmarked

_TALL = 30  # lines, from which the form can afford gaps
_WORDS_HELP = "Arrows move from word to word. Enter or a click explains one."


class GenerateView(ModelObserver):
    DEFAULT_CSS = "GenerateView.-tall FormRow { margin: 1 0; }"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("g", "generate", "Again", tooltip="Draw new sentences"),
        Binding("e", "send", "To editor", tooltip="Put this sentence into the document"),
        Binding("down", "to_words", "Words", tooltip="Move among the words of the sentences"),
        Binding("ctrl+l", "orders", "Orders", tooltip="Show the order that saw each word"),
        Binding("ctrl+r", "options", "Options", tooltip="Show the method and the sampling options"),
        Binding("escape", "back", "Back to the prompt, or stop drawing", show=False),
    ]

    @dataclass
    class SendToEditor(Message):
        text: str

    def __init__(self, session: Session) -> None:
        super().__init__(session, HELP["prompt"])
        self.form, self.inspector = GenerateForm(), Inspector("Sentences", unmarked)
        self.main_widget = self.form.prompt

    def compose(self) -> ComposeResult:
        yield from (self.form, self.notice, self.inspector)

    def on_resize(self) -> None:
        self.set_class(self.size.height >= _TALL, "-tall")

    def follow(self) -> None:
        self.form.controls.show(self.session.predictor.model, Palette())
        self.action_generate()

    @on(Input.Submitted)
    @on(Button.Pressed)
    @on(Checkbox.Changed)
    def action_generate(self) -> None:
        form = self.form
        predictor = self.session.predictor.using(alone=False if form.neural.value else None)
        may_copy = form.copies.value or form.exact.value
        try:
            draw = form.drawing(predictor)
        except PredictorError as error:
            self.request.cancel()
            self.notice.complain(error.for_users)
            return

        def done(sentences: list[Sentence]) -> None:
            self.inspector.show(predictor, sentences, self._legend())
            if not any(sentence.scored for sentence in sentences):
                self.notice.say("The model has nothing to add. Try another prompt or method.")
            elif not may_copy and any(sentence.is_copy for sentence in sentences):
                self.notice.say("Copies could not be avoided. Try a lower order, or more text.")
            else:
                self.notice.say(self._help())

        self.notice.progress("Drawing", 0)
        self.request.run(lambda progress: draw(progress=progress), done)

    def on_method_row_changed(self) -> None:
        try:
            self.form.controls.apply(self.session)
        except PredictorError as error:
            self.notice.complain(error.for_users)

    def action_options(self) -> None:
        self.form.toggle_class("-open")
        if self.screen.focused is not self.inspector.list:
            self.focus_default()

    def action_orders(self) -> None:
        words = self.inspector.list
        words.marking = unmarked if words.marking is by_order else by_order
        words.border_subtitle = self._legend()
        words.show(words.sentences)

    def _legend(self) -> Text:
        is_marked = self.inspector.list.marking is by_order
        return order_legend(self.session.predictor.model.order) if is_marked else Text()

    def on_descendant_focus(self) -> None:
        if self.notice.is_hint:
            self.notice.say(self._help())

    def _help(self) -> str:
        focused = self.screen.focused
        for widget in focused.ancestors_with_self if focused else ():
            if widget is self.inspector:
                return _WORDS_HELP
            if widget.id in HELP:
                return HELP[widget.id]
        return HELP["prompt"]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        is_among_words = self.screen.focused in (self.inspector.list, self.inspector.pane)
        return {"send": is_among_words, "to_words": not is_among_words}.get(action, True)

    def action_to_words(self) -> None:
        focus_now(self.inspector.list)

    def action_back(self) -> None:
        if self.notice.is_working:
            self.request.cancel()
            self.notice.say("Cancelled.")
        else:
            self.focus_default()

    def action_send(self) -> None:
        if current := self.inspector.list.current:
            self.post_message(self.SendToEditor(current[0].text))
