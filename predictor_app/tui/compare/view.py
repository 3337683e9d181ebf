"""Four ways to question a model, a tab each."""

from typing import ClassVar, Self

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.message import Message
from textual.widgets import ContentSwitcher, Tab, Tabs

from lm.errors import PredictorError
from predictor_app.editing.session import Session
from predictor_app.tui.compare.reports import PerplexityPane, StatsPane
from predictor_app.tui.compare.words import ContextPane, SurprisePane
from predictor_app.tui.widgets.forms import focus_now
from predictor_app.tui.widgets.method_row import MethodRow
from predictor_app.tui.widgets.observer import ModelObserver
from predictor_app.views.rows import Palette


class _Tabs(Tabs):
    class Clicked(Message):
        """Sent once the tabs have taken the focus, so that it can be passed on."""

    def focus(self, scroll_visible: bool = True) -> Self:
        focus_now(self)
        return self

    def on_tab_clicked(self) -> None:
        self.call_later(self.post_message, self.Clicked())


class CompareView(ModelObserver):
    DEFAULT_CSS = "CompareView > ContentSwitcher { height: 1fr; }"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+y,ctrl+pagedown", "turn(1)", "Next tab", priority=True, key_display="^y"),
        Binding("ctrl+pageup", "turn(-1)", "Previous tab", show=False, priority=True),
        Binding("escape", "to_tabs", "Go to the tabs", show=False),
        Binding("down,enter", "to_pane", "Go into the tab", show=False),
    ]

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.controls, self.notice.display = MethodRow(), False
        self.panes = {
            "context": ContextPane(session),
            "perplexity": PerplexityPane(session),
            "surprise": SurprisePane(session),
            "stats": StatsPane(session),
        }
        for name, pane in self.panes.items():
            pane.id = name
        self._tabs = _Tabs(*(Tab(name.capitalize(), id=f"to-{name}") for name in self.panes))
        self._switcher = ContentSwitcher(*self.panes.values(), initial="context")

    def compose(self) -> ComposeResult:
        yield from (self._tabs, self.controls, self.notice, self._switcher)

    def follow(self) -> None:
        self.controls.show(self.session.predictor.model, Palette())

    def on_method_row_changed(self) -> None:
        self.notice.display = False
        try:
            self.controls.apply(self.session)
        except PredictorError as error:
            self.notice.display = True
            self.notice.complain(error.for_users)

    def focus_default(self) -> None:
        self.panes[self._switcher.current or "context"].focus_default()

    def on_tabs_tab_activated(self, event: Tabs.TabActivated) -> None:
        event.stop()
        self._switcher.current = self._tabs.active.removeprefix("to-")

    @on(_Tabs.Clicked)
    def _enter_clicked(self) -> None:
        self._enter(self._tabs.active.removeprefix("to-"))

    def action_turn(self, step: int) -> None:
        names = list(self.panes)
        self._enter(names[(names.index(self._switcher.current or "context") + step) % len(names)])

    def _enter(self, name: str) -> None:
        self._switcher.current = name
        self._tabs.active = f"to-{name}"
        self.focus_default()

    def action_to_tabs(self) -> None:
        focus_now(self._tabs)

    def action_to_pane(self) -> None:
        if self._tabs.has_focus:
            self.focus_default()
