"""A page of a lesson: its text, what the student can change, and what follows from that."""

from random import Random
from typing import ClassVar

from rich.console import RenderableType
from rich.text import Text
from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical, VerticalGroup
from textual.content import Content
from textual.widgets import Input, Label, Static

from lm.errors import PredictorError
from lm.smoothing import METHODS
from predictor_app.editing.session import Session
from predictor_app.library.manifest import SAMPLE_MODEL
from predictor_app.options import ModelOptions
from predictor_app.predictor import Predictor
from predictor_app.tour.experiment import Experiment
from predictor_app.tour.lesson import LANGUAGES, Page, labels, lessons, locale_language
from predictor_app.tour.question import Exercise, draw_question
from predictor_app.tour.views import VIEWS, network_view
from predictor_app.tui.internals.keyboard import relabel
from predictor_app.tui.internals.text_area import ProseArea
from predictor_app.tui.widgets.background import LatestRequest
from predictor_app.tui.widgets.forms import FormField, FormRow, focus_now
from predictor_app.tui.widgets.method_row import MethodRow
from predictor_app.tui.widgets.scrolling import Frame
from predictor_app.views.layout import stacked
from predictor_app.views.rows import Palette
from predictor_app.views.text import safe


class _CorpusArea(ProseArea):
    def cursor_moved(self) -> None:
        if self.is_mounted:
            self.post_message(MethodRow.Changed())


class TourView(Vertical):
    DEFAULT_CSS = """
    TourView {
        max-width: 124;
        #title { padding: 0 1; color: $text-primary; text-style: bold; }
        #text { padding: 0 1; }
        FormRow > .first { width: 7; }
        MethodRow > Label:first-child { width: 7; }
        #corpus { height: 3; }
        _CorpusArea, _CorpusArea:focus {
            height: 100%; padding: 0; border: none; scrollbar-size-vertical: 1;
            background: $foreground 10%;
        }
        _CorpusArea:focus { background: $primary 30%; }
        Frame { border: none; border-top: solid $foreground 30%; }
        Frame:focus { border: none; border-top: heavy $primary; }
        &.-tall #text, &.-tall #title { margin-bottom: 1; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("pagedown", "turn(1)", "Next", priority=True),
        Binding("pageup", "turn(-1)", "Back", priority=True),
        Binding("ctrl+y", "next_lesson", "Lesson", priority=True),
        Binding("tab", "app.focus_next", "Field"),
        Binding("ctrl+t", "next_method", "Method", priority=True),
        Binding("f10", "next_order", "Order", priority=True),
        Binding("ctrl+l", "language", "Русский", priority=True),
    ]

    def __init__(self, session: Session, language: str | None = None) -> None:
        super().__init__()
        self.session, self.language = session, language or locale_language()
        self.corpus, self.controls = _CorpusArea(), MethodRow()
        self.phrase, self.answer = FormField(id="phrase"), FormField(id="answer")
        self.question: Exercise | None = None
        self._labels = {name: Label(classes="first") for name in ("Text", "Phrase", "Answer")}
        self._title, self._text, self._result = Static(id="title"), Static(id="text"), Frame()
        self._at = 0  # among the pages of all lessons
        self._is_answered = False
        self._asking = LatestRequest(self, self._without_network)
        self._samples: Predictor | None = None

    def compose(self) -> ComposeResult:
        yield from (self._title, self._text)
        with VerticalGroup(id="experiment"):
            yield FormRow(self._labels["Text"], self.corpus, id="corpus")
            yield FormRow(self._labels["Phrase"], self.phrase)
            yield self.controls
        yield FormRow(self._labels["Answer"], self.answer, id="answering")
        yield self._result

    def on_resize(self) -> None:
        self.set_class(self.size.height >= 30, "-tall")
        if self.question is None:
            self._run()

    def focus_default(self) -> None:
        focus_now(self.answer if self.question else self.phrase)

    @property
    def page(self) -> Page:
        return self._pages[self._at][2]

    @on(events.Mount)
    def _load(self) -> None:
        self._lessons, self._palette = lessons(self.language), Palette(labels=labels(self.language))
        self._pages = [
            (number, index, page)
            for number, lesson in enumerate(self._lessons)
            for index, page in enumerate(lesson.pages)
        ]
        for name, label in self._labels.items():
            label.update(self._palette.say(name))
        relabel(self, self._palette.say)
        self._corpora = [lesson.corpus for lesson in self._lessons]  # as the student leaves them
        self._open()

    def _open(self) -> None:
        (number, index, page), say = self._pages[self._at], self._palette.say
        lesson = self._lessons[number]
        place = number + 1, len(self._lessons), lesson.title, index + 1, len(lesson.pages)
        self._title.update(Content(say("title").format(*place)))
        self.query_one("#experiment").display = not page.answer
        self.query_one("#answering").display = bool(page.answer)
        self.question = draw_question(page, lesson.corpus, Random()) if page.answer else None
        self._text.update(Content(self.question.text if self.question else page.text))
        self._is_answered, self.answer.value = False, ""
        self._result.scroll_home(animate=False)
        self.focus_default()
        if self.question:
            self._asking.cancel()
            self._result.body.update(Text(say("how to answer"), "dim"))
            return
        self.corpus.load_text(self._corpora[number])
        self.phrase.value, self.phrase.cursor_position = page.phrase, len(page.phrase)
        given = Experiment(lesson.corpus, page.phrase, page.method, page.order, page.parameters)
        self.controls.show(given.model, self._palette, fills=True)
        self._run()

    @on(MethodRow.Changed)
    @on(Input.Changed, "#phrase")
    def _run(self) -> None:
        if self.question:
            return
        self._asking.cancel()
        self._corpora[self._pages[self._at][0]] = self.corpus.text
        try:
            experiment = Experiment(self.corpus.text, self.phrase.value, *self.controls.choice())
            self.controls.show(experiment.model, self._palette)
            self._views = [self._view(name, experiment) for name in self.page.show]
        except PredictorError as error:
            self._result.body.update(Text(safe(f"✗ {self._palette.say(error.for_users)}")))
            return
        self._result.body.update(stacked(self._views))

    def _view(self, name: str, experiment: Experiment) -> RenderableType:
        if name != "network":
            return VIEWS[name](experiment, max(self.size.width - 2, 40), self._palette)
        phrase, library = self.phrase.value, self.session.library

        def ask(_: object) -> RenderableType:
            # The samples' counts, so that every student sees the same.
            options = ModelOptions(SAMPLE_MODEL, neural=True)
            self._samples = self._samples or Predictor.from_options(library, options)
            return network_view(self._samples.new_suggester(), phrase, self._palette)

        self._asking.run(ask, self._put_first)
        return Text(self._palette.say("Asking the network…"), "dim")

    def _put_first(self, view: RenderableType) -> None:
        self._result.body.update(stacked([view, *self._views[1:]]))

    def _without_network(self, problem: str) -> None:
        is_missing = "neural install" in problem
        self._put_first(Text(self._palette.say("no network") if is_missing else safe(problem)))

    @on(Input.Submitted, "#answer")
    def _check(self) -> None:
        if self.question is None or self._is_answered:
            self._open()
            return
        is_right, say = self.question.check(self.answer.value), self._palette.say
        if is_right is None and self.answer.value.strip():
            self._result.body.update(Text(say("no number")))
            return
        self._is_answered = True
        verdict = say("right" if is_right else "shown" if is_right is None else "wrong")
        parts: list[RenderableType] = [Text(f"{verdict} {self.question.working}", "bold")]
        parts += [self._view(name, self.question.experiment) for name in self.page.show]
        self._result.body.update(stacked([*parts, Text(say("after answer"), "dim")]))

    def action_turn(self, step: int) -> None:
        if 0 <= self._at + step < len(self._pages):
            self._at += step
            self._open()

    def action_next_lesson(self) -> None:
        following = (self._pages[self._at][0] + 1) % len(self._lessons)
        self._at = [number for number, _, _ in self._pages].index(following)
        self._open()

    def action_language(self) -> None:
        self.language = LANGUAGES[LANGUAGES.index(self.language) - 1]
        self._load()

    def action_next_method(self) -> None:
        names = [*METHODS]
        following = (names.index(str(self.controls.method.value)) + 1) % len(names)
        self.controls.method.value = names[following]

    def action_next_order(self) -> None:
        order = self.controls.order
        order.value = (order.selection or 1) % order.highest + 1

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.question is None or action not in ("next_method", "next_order")
