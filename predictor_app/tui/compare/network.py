"""The counts and the network side by side, on a typed sentence or a ready example."""

from collections.abc import Hashable
from typing import ClassVar

from rich.console import RenderableType
from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Input, Label, Static

from lm.progress import Progress
from lm.study.neural_comparison import compare_words, top_words
from lm.study.neural_examples import EXAMPLES
from predictor_app.editing.session import Session
from predictor_app.tui.widgets.background import LatestRequest
from predictor_app.tui.widgets.focus import focus_now
from predictor_app.tui.widgets.forms import FormField, FormRow, Notice
from predictor_app.tui.widgets.observer import ModelObserver
from predictor_app.tui.widgets.scrolling import Frame
from predictor_app.views.layout import Sections, section
from predictor_app.views.neural_comparison import example_view, side_by_side_view, top_words_view

_RANKS = 5
_HINT = "Type a sentence and press Enter, or press Ctrl+L for the next example."


class NetworkPane(ModelObserver):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+l", "example", "Example", tooltip="Show the next ready example"),
        Binding("down", "app.focus_next", "Go to the table", show=False),
        Binding("escape", "stop", "Stop", show=False),
    ]

    def __init__(self, session: Session, *, id: str | None = None) -> None:
        super().__init__(session, id=id)
        self.field = FormField(placeholder="type a sentence and press Enter")
        self.notice = Notice(_HINT)
        self._report = Static()
        self._asking = LatestRequest(self, self._fail)
        self._example = 0  # shown while the field is empty

    def compose(self) -> ComposeResult:
        yield FormRow(Label("Sentence"), self.field)
        yield self.notice
        with Frame() as frame:
            frame.border_title = "Counts and network"
            yield self._report

    def focus_default(self) -> None:
        focus_now(self.field)

    def depends_on(self) -> Hashable:
        predictor = self.session.predictor
        return super().depends_on(), predictor.uses_network, frozenset(predictor.forgotten)

    @on(Input.Submitted)
    def follow(self) -> None:
        predictor, text = self.session.predictor.using(alone=False), self.field.value
        example = EXAMPLES[self._example]

        def work(progress: Progress) -> RenderableType:
            suggester = predictor.network_suggester()
            if not text.strip():
                return example_view(example, compare_words(suggester, example.sentence, progress))
            words = side_by_side_view(compare_words(suggester, text, progress))
            if not text.endswith(" "):
                return words
            offers = top_words_view(top_words(suggester, text, _RANKS))
            return Sections([section("Next word", "Each side's likeliest.", offers), words])

        def done(view: RenderableType) -> None:
            self._report.update(view)
            self.notice.say(_HINT)

        self.notice.progress("Asking the network", 0)
        self._asking.run(work, done, self.notice.progress)

    def action_example(self) -> None:
        self._example = (self._example + 1) % len(EXAMPLES)
        self.field.value = ""
        self.follow()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "stop" or self.notice.is_working

    def action_stop(self) -> None:
        self._asking.cancel()
        self.notice.say("Cancelled.")

    def _fail(self, problem: str) -> None:
        self._report.update("")
        self.notice.complain(problem)
