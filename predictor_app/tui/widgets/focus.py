"""Moving the focus in step with the keys."""

from textual.widget import Widget


def focus_now(widget: Widget) -> None:
    """`Widget.focus` is queued, so keys that have already arrived would go to the old widget."""
    widget.screen.set_focus(widget)
