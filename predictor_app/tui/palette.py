"""What the command palette lists."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from textual.app import SystemCommand

from lm.smoothing import METHODS
from predictor_app.tui import keys
from predictor_app.views.text import safe

if TYPE_CHECKING:
    from predictor_app.tui.app import PredictorApp


def commands(app: "PredictorApp") -> Iterator[SystemCommand]:
    for command in keys.EVERYWHERE:
        if command.action != "command_palette":
            run = partial(app.run_action, command.action)
            yield SystemCommand(command.title, command.key_names, run)
    yield SystemCommand("Theme", "Light, dark and others", app.search_themes)
    if app.write.display:
        for command in (*keys.OFFERS, *keys.INSPECTING):
            run = partial(app.run_action, command.action, app.write)
            yield SystemCommand(command.title, command.key_names, run)
    predictor = app.session.predictor
    for method in METHODS.values() if predictor.model.is_counted else ():
        choose = partial(app.change, smoothing=method.name)
        yield SystemCommand(f"Method: {method.title}", method.summary, choose)
    for order in range(predictor.model.trie.order, 0, -1):
        yield SystemCommand(f"Order: {order}-gram", "", partial(app.set_order, order))
    for word in sorted(predictor.forgotten):
        # The palette reads its titles as markup, so a word that could be taken for it is left out.
        if word == safe(word) and not set(word) & set("[]\\"):
            restore = partial(app.write.restore, word)
            yield SystemCommand(f"Restore the forgotten word “{word}”", "", restore)
