"""One-line fields, switches and messages, and moving the focus among them."""

from rich.highlighter import Highlighter
from rich.text import Text
from textual.containers import HorizontalGroup
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Checkbox, Static

from predictor_app.tui.internals.keyboard import Field
from predictor_app.tui.internals.notes import safe_lines
from predictor_app.views.text import bar, safe

_PROGRESS_WIDTH = 20
_LONGEST_VALUE = 10_000  # characters; a field draws all of them on every key


def focus_now(widget: Widget) -> None:
    """`Widget.focus` is queued, so keys that have already arrived would go to the old widget."""
    widget.screen.set_focus(widget)


class FormRow(HorizontalGroup):
    DEFAULT_CSS = """
    FormRow {
        height: 1;
        padding: 0 1;
        & > Label { color: $text-muted; padding-right: 1; }
        & > Button { min-width: 0; margin-left: 1; }
    }
    """


class _ControlPictures(Highlighter):
    def highlight(self, text: Text) -> None:
        text.plain = safe(text.plain)


class FormField(Field):
    DEFAULT_CSS = """
    FormField.-textual-compact {
        width: 1fr;
        background: $foreground 10%;
        &:focus { background: $primary 30%; }
        & > .input--placeholder { color: $text-muted; text-style: italic; }
    }
    """

    def __init__(
        self, value: str = "", placeholder: str = "", *, id: str | None = None, select: bool = False
    ) -> None:
        """With `select`, typing replaces the value that the field had when it took the focus."""
        super().__init__(value, placeholder, _ControlPictures(), id=id, compact=True)
        self.max_length, self.select_on_focus = _LONGEST_VALUE, select

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "scroll_down"  # leaves the Down key to the enclosing view


class NumberField(FormField):
    """Digits replace the value, however the field was reached, and again after Enter.

    The value is selected in advance: selecting on focus comes too late for keys already queued.
    """

    def on_mount(self) -> None:
        self.select_all()

    def on_blur(self) -> None:
        self.select_all()

    def on_mouse_up(self) -> None:
        if self.selection.is_empty:
            self.select_all()

    async def action_submit(self) -> None:
        self.select_all()
        await super().action_submit()


class TextCheckbox(Checkbox):
    """The standard box always holds a cross, and tells on from off by its colour alone."""

    DEFAULT_CSS = "TextCheckbox.-textual-compact { background: transparent; }"

    def __init__(self, label: str, *, id: str, value: bool = False) -> None:
        super().__init__(label, value, id=id, compact=True)

    def render(self) -> Content:
        box = Content("[x] " if self.value else "[ ] ")
        return box + self.label.stylize(self.get_visual_style("toggle--label"))


class Notice(Static):
    """A hint, a complaint or the progress of some work."""

    DEFAULT_CSS = """
    Notice {
        height: auto;
        min-height: 1;
        max-height: 4;
        padding: 0 1;
        color: $text-muted;
        &.-problem { color: $text-error; }
        &.-working { color: $text-primary; }
    }
    """

    def __init__(self, message: str = "") -> None:
        super().__init__(Content(message))

    @property
    def is_working(self) -> bool:
        return self.has_class("-working")

    @property
    def is_hint(self) -> bool:
        return not (self.has_class("-problem") or self.is_working)

    def say(self, message: str) -> None:
        self._show(message, "")

    def complain(self, message: str) -> None:
        self._show(f"✗ {message}", "-problem")

    def progress(self, stage: str, done: float) -> None:
        drawn = f" {bar(done, _PROGRESS_WIDTH):░<{_PROGRESS_WIDTH}} {done:.0%}" if done else ""
        self._show(f"{stage}…{drawn}  Escape cancels.", "-working")

    def _show(self, message: str, kind: str) -> None:
        self.set_classes(kind)
        self.update(Content(safe_lines(message)))
