"""The base of views that show something about the open model."""

from collections.abc import Hashable

from textual.containers import Vertical
from textual.widget import Widget

from predictor_app.editing.session import Session
from predictor_app.tui.widgets.background import LatestRequest
from predictor_app.tui.widgets.forms import Notice, focus_now
from predictor_app.tui.widgets.inspector import Inspector


class ModelObserver(Vertical):
    """Brings itself up to date when the model changes, but does no work while out of sight."""

    main_widget: Widget  # it has the focus at first

    def __init__(self, session: Session, hint: str = "") -> None:
        super().__init__()
        self.session, self.notice = session, Notice(hint)
        self.request = LatestRequest(self, self.fail)
        self.is_visible = False
        self._followed: Hashable = None

    def depends_on(self) -> Hashable:
        """A cache key: `follow` is called whenever it changes."""
        model = self.session.predictor.model
        return self.counts_key(), model.method.name, model.order, model.method.given

    def counts_key(self) -> Hashable:
        """Changes with the model, and with each training of it."""
        stored = self.session.predictor.stored
        return stored.name, stored.manifest.generation

    def follow(self) -> None:
        """Show the model that is now open."""
        raise NotImplementedError

    def fail(self, problem: str) -> None:
        self.notice.complain(problem)

    def focus_default(self) -> None:
        focus_now(self.main_widget)

    def on_sentence_list_left_by_top(self) -> None:
        self.focus_default()

    def on_mount(self) -> None:
        self.session.subscribe(self._catch_up)

    def on_show(self) -> None:
        self.is_visible = True
        self._catch_up()

    def on_descendant_focus(self) -> None:
        """Textual sends no Show if, after a scroll, the focus moves in before the next layout."""
        if self.has_focus_within and not self.is_visible:
            self.on_show()

    def on_hide(self) -> None:
        self.is_visible = False

    def _catch_up(self) -> None:
        if self.is_visible and self.is_running and self._followed != self.depends_on():
            self._followed = self.depends_on()
            self.follow()
        elif not self.is_visible:
            for inspector in self.query(Inspector):
                if inspector.release_old_model(self.session.predictor):
                    self._followed = None
