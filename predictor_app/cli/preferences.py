"""The commands for what the user sets once for all models: `settings`, `forget`, `snippets`."""

import sys
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Context, Option, Typer

from lm.errors import PredictorError
from predictor_app.cli.inputs import typed_text
from predictor_app.cli.options import Json
from predictor_app.cli.output import say, say_lines, show_json
from predictor_app.options import ModelOptions

_SWITCHES = {"on": True, "true": True, "yes": True, "off": False, "false": False, "no": False}
if TYPE_CHECKING:
    from predictor_app.library.snippets import SnippetStore

snippets = Typer()
Short = Annotated[str, Argument(help="What you type, such as addr or ;sig.")]


def settings(
    name: Annotated[str | None, Argument(help="Without one, all are listed.")] = None,
    value: Annotated[str | None, Argument()] = None,
    as_json: Json = False,
) -> None:
    """Show or change the editor's settings.

    \b
    predictor settings
    predictor settings learn off
    """
    preferences = ModelOptions().library().preferences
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


def forget(
    words: Annotated[list[str] | None, Argument()] = None,
    restore: Annotated[bool, Option("--restore", help="Let these words back in.")] = False,
    list_words: Annotated[bool, Option("--list", help="List the forgotten words.")] = False,
    as_json: Json = False,
) -> None:
    """Stop words from being offered or generated, by any model, for good.

    \b
    predictor forget recieve
    predictor forget --list
    predictor forget --restore recieve
    """
    preferences = ModelOptions().library().preferences
    for word in map(typed_text, words or ()):
        (preferences.restore if restore else preferences.forget)(word)
        if not as_json:
            say(f"Restored {word}." if restore else f"Forgot {word}. To undo, add --restore.")
    if as_json:
        show_json({"forgotten": sorted(preferences.forgotten())})
    elif list_words or not words:
        for word in sorted(preferences.forgotten()):
            say(word)


def _store() -> "SnippetStore":
    from predictor_app.library.home import Home
    from predictor_app.library.snippets import SnippetStore

    return SnippetStore(Home.default())


@snippets.callback(invoke_without_command=True)
def _snippets(context: Context, as_json: Json = False) -> None:
    """Short forms that offer a text of your own, such as an address.

    \b
    predictor snippets add addr "12 Elm Road"
    predictor snippets add ";sig" - < signature.txt
    predictor snippets remove addr
    """
    if context.invoked_subcommand is None:
        list_(as_json)


@snippets.command()
def add(
    short: Short,
    text: Annotated[
        str,
        Argument(help="What is offered; - is stdin. If it begins with a hyphen, put -- before it."),
    ],
    as_json: Json = False,
) -> None:
    """Store a snippet as typed, in place of any with that short form."""
    old = _store().add(short, _piped_text() if text == "-" else text)
    if as_json:
        list_(as_json)
    elif old is None:
        say(f"Added {short}.")
    else:
        say_lines(f"Replaced {short}, which was:\n{old}")


@snippets.command("list")
def list_(as_json: Json = False) -> None:
    """All snippets, with their texts."""
    from rich.cells import cell_len

    stored = sorted(_store().stored().items())
    if as_json:
        show_json({"snippets": [{"short": short, "text": text} for short, text in stored]})
        return
    if not stored:
        say('There are no snippets. Add one: predictor snippets add addr "12 Elm Road"')
    width = max((cell_len(short) for short, _ in stored), default=0) + 2
    for short, text in stored:
        say_lines(short + " " * (width - cell_len(short)) + text.replace("\n", "\n" + " " * width))


@snippets.command()
def remove(short: Short, as_json: Json = False) -> None:
    """Delete a snippet."""
    text = _store().remove(short)
    list_(as_json) if as_json else say_lines(f"Removed {short}, which was:\n{text}")


def _piped_text() -> str:
    """Without the line end that closes a file. Reading stops once the text must be too long."""
    from predictor_app.library.snippets import LONGEST_TEXT

    text = sys.stdin.buffer.read(4 * LONGEST_TEXT + 16).decode("utf-8-sig", "surrogateescape")
    return text.removesuffix("\n").removesuffix("\r")
