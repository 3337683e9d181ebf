"""The command `settings`."""

from dataclasses import asdict
from typing import Annotated

from typer import Argument

from lm.errors import PredictorError
from predictor_app.cli.options import Json
from predictor_app.cli.output import say, show_json

_SWITCHES = {"on": True, "true": True, "yes": True, "off": False, "false": False, "no": False}


def settings(
    name: Annotated[
        str | None,
        Argument(help="Without one, all are listed.", show_default=False),
    ] = None,
    value: Annotated[str | None, Argument(show_default=False)] = None,
    as_json: Json = False,
) -> None:
    """Show or change the editor's settings.

    \b
    predictor settings
    predictor settings learn off
    """
    from predictor_app.library.models import Library

    preferences = Library().preferences
    current = asdict(preferences.settings())
    if name is not None and name not in current:
        raise PredictorError(f"There is no setting {name!r}. There are: {', '.join(current)}.")
    if name is not None and value is not None:
        parsed = _parsed(name, value.lower(), current[name])
        current = asdict(preferences.change_settings(**{name: parsed}))
    shown = current if name is None else {name: current[name]}
    if as_json:
        show_json(shown)
        return
    width = max(10, *map(len, shown))
    for key, setting in shown.items():
        say(f"{key:<{width}} {('off', 'on')[setting] if isinstance(setting, bool) else setting}")


def _parsed(name: str, value: str, present: object) -> bool | int | str:
    """A value of the same type as the present one. `Settings` checks methods and ranges."""
    if isinstance(present, bool):
        if value not in _SWITCHES:
            raise PredictorError(f"{name} must be on or off")
        return _SWITCHES[value]
    if isinstance(present, int):
        try:
            return int(value)
        except ValueError:
            raise PredictorError(f"{name} must be a whole number") from None
    if name == "theme":  # not checked in `Settings`, which every command loads without Textual
        from textual.theme import BUILTIN_THEMES

        if value not in BUILTIN_THEMES:
            raise PredictorError(f"theme must be one of {', '.join(sorted(BUILTIN_THEMES))}")
    return value
