"""The least editor of several lines that can use the typing state."""

from lm.suggest.offer import Offer
from predictor_app.editing.offers.buffer import Buffer
from predictor_app.editing.typing.accepting import Change
from predictor_app.editing.typing.place import Place
from predictor_app.editing.typing.state import TypingState

JOIN, INDENT, OUTDENT = "⌃", "→", "←"


def typed(session, keys, text="|"):
    """The text after `keys`, with | at the cursor. ⟨word⟩ takes that word as an offer."""
    buffer, typing = Buffer(session), TypingState()
    at, text = text.index("|"), text.replace("|", "")
    keys = iter(keys)
    for key in keys:
        start = text.rfind("\n", 0, at) + 1
        place = Place(buffer, text.split("\n"), text.count("\n", 0, at), at - start)
        if key == "⟨":
            offer = Offer("".join(iter(keys.__next__, "⟩")), 1, text[at - 1 : at])
            change = typing.accept(place.line, place.row, place.column, offer)
        elif key == JOIN:
            change, key = typing.join(place), ""
        elif key in (INDENT, OUTDENT):
            change = typing.indent(place, 1 if key == INDENT else -1)
        else:
            change = typing.type(place, key)
        made = change or Change(place.column, place.column, key)
        text = text[: start + made.start] + made.text + text[start + made.end :]
        at = start + made.start + len(made.text)
        typing.cursor_moved(text.count("\n", 0, at), at - text.rfind("\n", 0, at) - 1, True)
        if change:
            typing.applied(change)
    return f"{text[:at]}|{text[at:]}"
