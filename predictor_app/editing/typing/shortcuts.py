"""What a key press stands for when nothing is bound to it as it came."""

from lm.suggest.keyboards import us_key

# With these, Shift means "select", which the key without Shift would not do.
_MOVING = {"left", "right", "up", "down", "home", "end", "pageup", "pagedown"}
_SYNONYMS = {"ctrl+shift+z": "ctrl+y", "shift+super+z": "ctrl+y"}  # redo, not undo


def readings(key: str) -> list[str]:
    """Names for a key such as "ctrl+shift+ы": itself, in the US layout, and without Shift."""
    *modifiers, name = key.split("+")
    if len(name) == 1:
        name = us_key(name.lower())
    latin = "+".join([*modifiers, name])
    unshifted = "+".join([*(modifier for modifier in modifiers if modifier != "shift"), name])
    return [key, latin, latin if name in _MOVING else _SYNONYMS.get(latin, unshifted)]
