"""Key bindings for one widget. Textual's public way declares them for a whole class."""

from textual.widget import Widget


def bind_with_priority(widget: Widget, keys: str, action: str) -> None:
    widget._bindings.bind(keys, action, priority=True)
