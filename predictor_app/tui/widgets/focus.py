"""Moving the focus in step with the keys."""

from textual.widget import Widget


def focus_now(widget: Widget) -> None:
    """`Widget.focus` waits its turn, so keys that have already arrived would go astray."""
    widget.screen.set_focus(widget)
