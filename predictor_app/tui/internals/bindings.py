"""Key bindings for one widget. Textual's public way declares them for a whole class."""

from collections.abc import Callable
from dataclasses import replace

from textual.binding import Binding, BindingsMap
from textual.widget import Widget


def bind_with_priority(widget: Widget, keys: str, action: str) -> None:
    widget._bindings.bind(keys, action, priority=True)


def relabel(widget: Widget, say: Callable[[str], str]) -> None:
    """Gives the widget's own keys other words in the footer."""
    own = Binding.make_bindings(widget.BINDINGS)
    widget._bindings = BindingsMap(replace(one, description=say(one.description)) for one in own)
    widget.refresh_bindings()
