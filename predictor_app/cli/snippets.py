"""The command `snippets`."""

import sys
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Context, Typer

from predictor_app.cli.options import Json
from predictor_app.cli.output import say, say_lines, show_json

if TYPE_CHECKING:
    from predictor_app.library.snippets import SnippetStore

snippets = Typer()
Short = Annotated[str, Argument(help="What you type, such as addr or ;sig.", show_default=False)]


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
        Argument(
            help="What is offered; - is stdin. If it begins with a hyphen, put -- before it.",
            show_default=False,
        ),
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
