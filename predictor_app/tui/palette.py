"""What the command palette lists."""

from collections.abc import Callable, Iterator
from functools import partial

from textual.app import App, SystemCommand

from lm.smoothing import METHODS
from predictor_app.tui import keys
from predictor_app.tui.write.view import WriteView
from predictor_app.views.text import safe

_SWITCHES = {
    "smart_spaces": "moving the added space behind marks",
    "capital_i": "the capital for a lone i",
    "lists": "continuing and indenting lists",
    "phrase_marks": "marks in phrases",
}


def commands(
    app: App[None], write: WriteView, change: Callable[..., None]
) -> Iterator[SystemCommand]:
    """`change` applies the settings that it is given as keywords."""
    for command in keys.EVERYWHERE:
        if command.action != "command_palette":
            run = partial(app.run_action, command.action)
            yield SystemCommand(command.title, command.key_names, run)
    yield SystemCommand("Theme", "Light, dark and others", app.search_themes)
    if write.display:
        for command in (*keys.OFFERS, *keys.SEARCHING, *keys.INSPECTING):
            run = partial(app.run_action, command.action, write)
            yield SystemCommand(command.title, command.key_names, run)
    for name, what in _SWITCHES.items():
        is_on = getattr(write.session.settings, name)
        switch = partial(change, **{name: not is_on})
        yield SystemCommand(f"Turn {'off' if is_on else 'on'} {what}", f"Setting: {name}", switch)
    predictor = write.session.predictor
    for method in METHODS.values() if predictor.model.is_counted else ():
        choose = partial(change, smoothing=method.name)
        yield SystemCommand(f"Method: {method.title}", method.summary, choose)
    for order in range(predictor.model.trie.order, 0, -1):
        choose = partial(change, order=write.session.order_setting(order))
        yield SystemCommand(f"Order: {order}-gram", "", choose)
    for word in sorted(predictor.forgotten):
        # The palette reads its titles as markup, so a word that could be taken for it is left out.
        if word == safe(word) and not set(word) & set("[]\\"):
            restore = partial(write.restore, word, word)
            yield SystemCommand(f"Restore the forgotten word “{word}”", "", restore)
