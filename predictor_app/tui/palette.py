"""What the command palette lists."""

from collections.abc import Iterator
from functools import partial

from textual.app import SystemCommand

from lm.languages.names import NAMES
from lm.smoothing import METHODS
from predictor_app.tui import keys
from predictor_app.tui.switching import GO_BACK, KEEP, SwitchingApp
from predictor_app.tui.write.view import WriteView
from predictor_app.views.text import safe

_SWITCHES = {
    "smart_spaces": "moving the added space behind marks",
    "capital_i": "the capital for a lone i",
    "lists": "continuing and indenting lists",
    "phrase_marks": "marks in phrases",
}


def commands(app: SwitchingApp, write: WriteView) -> Iterator[SystemCommand]:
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
        switch = partial(app.change, **{name: not is_on})
        yield SystemCommand(f"Turn {'off' if is_on else 'on'} {what}", f"Setting: {name}", switch)
    for code, name in ({"auto": "told from the text"} | NAMES).items():
        yield SystemCommand(
            f"Language: {name}", "Setting: language", partial(app.change, language=code)
        )
    if not write.session.has_model:
        return
    yield from _predictions(app)
    for word in sorted(write.session.predictor.forgotten):
        # The palette reads its titles as markup, so a word that could be taken for it is left out.
        if word == safe(word) and not set(word) & set("[]\\"):
            restore = partial(write.restore, word, word)
            yield SystemCommand(f"Restore the forgotten word “{word}”", "", restore)


def _predictions(app: SwitchingApp) -> Iterator[SystemCommand]:
    """Unlike the keys, these store the choice."""
    session, model = app.session, app.session.predictor.model
    yield SystemCommand(GO_BACK, "The method, order and sources before any key", app.go_back)
    yield SystemCommand(KEEP, "Start with this method, order and sources from now on", app.keep)
    for method in METHODS.values() if model.is_counted else ():
        choose = partial(app.keep, smoothing=method.name)
        yield SystemCommand(f"Method: {method.title}, for good", method.summary, choose)
    for order in range(model.trie.order, 0, -1):
        choose = partial(app.keep, order=session.order_setting(order))
        yield SystemCommand(f"Order: {order}-gram, for good", "", choose)
    for title, alone in (("all", False), ("the n-gram model alone", True)):
        yield SystemCommand(f"Sources: {title}, for good", "", partial(app.keep, alone=alone))
