"""The commands for writing with offers: in our editor, on one line, or in another editor."""

import gc
import sys
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Annotated, cast

from typer import Argument, BadParameter, Context, Exit, Option
from typer.core import TyperGroup

from lm.errors import PredictorError
from predictor_app.cli.inputs import typed_text
from predictor_app.cli.options import Encoding, shares
from predictor_app.cli.output import complain, progress_bar, say, say_lines
from predictor_app.options import ModelOptions
from predictor_app.version import VERSION
from predictor_app.views.text import plural

_EDITING = "model smoothing order alone neural private language"


@shares(_EDITING)
def predictor(
    options: ModelOptions,
    context: Context,
    version: Annotated[bool, Option("--version", help="Print the version.")] = False,
) -> None:
    """A text predictor that learns from your files and explains every word.

    Without a command it opens the editor.

    \b
    predictor train ~/Documents --name notes
    predictor edit letter.md
    predictor tour
    predictor explain "Thank you very m"
    predictor generate "Once upon" -n 3
    """
    if version:
        say(f"predictor {VERSION}")
        raise Exit
    if context.invoked_subcommand is None:
        _edit(options)
    else:
        _pass_on(context, context.invoked_subcommand, options)


def _pass_on(context: Context, name: str, options: ModelOptions) -> None:
    """Options in front of a command become its defaults."""
    usual = vars(ModelOptions())
    given = {key: value for key, value in vars(options).items() if value is not usual[key]}
    if "model" in given:
        given["model"] = [given["model"]]
    command = cast(TyperGroup, context.command).commands[name]
    known = {flag: parameter.name for parameter in command.params for flag in parameter.opts}
    for key in given:
        if f"--{key}" not in known:
            raise PredictorError(f"{name} takes no --{key}. See: predictor {name} --help")
    context.default_map = {name: {known[f"--{key}"]: value for key, value in given.items()}}


@shares(_EDITING)
def edit(
    options: ModelOptions,
    file: Annotated[Path | None, Argument(help="It need not exist yet.")] = None,
    line: Annotated[
        str | None,
        Argument(metavar="[+LINE]", help="Start there: +12 or +12:5. It may come first."),
    ] = None,
    column: Annotated[
        int | None, Option(min=1, metavar="N", help="Show a guide after this column.")
    ] = None,
    wrap: Annotated[
        bool | None, Option("--wrap/--no-wrap", help="Break lines at the guide as you type.")
    ] = None,
    encoding: Encoding = None,
) -> None:
    """Write in the editor, with live suggestions.

    \b
    predictor edit letter.md
    predictor edit +12 letter.md
    GIT_EDITOR="predictor edit --wrap" git commit
    """
    _edit(options, *_file_and_place(file, line), column, wrap, encoding)


@shares("private")
def tour(
    options: ModelOptions,
    language: Annotated[
        str, Option(metavar="CODE", help="en or ru. By default that of your locale.")
    ] = "",
) -> None:
    """Six short lessons on n-gram models, from counting to Kneser-Ney."""
    if language.lower() not in ("", "en", "ru"):
        raise BadParameter("The tour is in English (en) and Russian (ru).")
    _edit(options, tour_language=language.lower())


def _edit(
    options: ModelOptions,
    file: Path | None = None,
    place: tuple[int, int] | None = None,
    column: int | None = None,
    wrap: bool | None = None,
    encoding: str | None = None,
    tour_language: str | None = None,
) -> None:
    from predictor_app.editing.session import Session

    with progress_bar() as progress:
        session = Session.open(options, progress, builds=False)
    stored = session.settings
    session.settings = replace(
        stored, column=column or stored.column, wrap=stored.wrap if wrap is None else wrap
    )
    gc.disable()  # start-up makes little garbage; `launch` resumes collecting after the first paint
    try:
        from predictor_app.tui.launch import launch

        raise Exit(launch(session, file, place, encoding, tour_language))
    finally:
        gc.enable()


def _file_and_place(
    first: Path | None, second: str | None
) -> tuple[Path | None, tuple[int, int] | None]:
    """A lone argument is a file, whatever its name. A bare + is the last line, as in vi."""
    from predictor_app.editing.typing.search import parse_place

    if second is None:
        return first, None
    for line, file in ((str(first), Path(second)), (second, first)):
        place = (sys.maxsize, 0) if line == "+" else parse_place(line[1:])
        if line.startswith("+") and place:
            return file, place
    raise BadParameter("Give one file, and perhaps a line: predictor edit +12 letter.md")


@shares(_EDITING)
def lsp(
    options: ModelOptions,
    stdio: Annotated[bool, Option("--stdio", hidden=True)] = False,  # some clients always pass it
) -> None:
    """Serve offers to Neovim, Helix, Emacs and others: a language server on stdin and stdout.

    Your editor starts it. See docs/anywhere.md for the few lines that each one needs.
    """
    from predictor_app.lsp.features import make_server
    from predictor_app.lsp.options import ServerOptions

    make_server(ServerOptions(**vars(options))).serve()


@shares(_EDITING)
def line(
    options: ModelOptions,
    prompt: Annotated[str, Option(metavar="TEXT", help="Shown before the line.")] = "> ",
    to: Annotated[
        str | None,
        Option(metavar="COMMAND", help="Give each line to its standard input, and stay."),
    ] = None,
    is_listing: Annotated[bool, Option("--list", help="Print the lines learned.")] = False,
    erase: Annotated[
        str | None, Option(metavar="TEXT", help='Erase the lines that hold it; "" erases all.')
    ] = None,
) -> None:
    """Read one line with offers, and print it. Esc on an empty line, or Ctrl+C, exits with 1.

    \b
    git commit -m "$(predictor line)"
    predictor line --to espeak-ng
    predictor line --erase "my address"
    """
    from predictor_app.library.sent_lines import SentLines

    if erase is None and not is_listing:
        raise Exit(_read_line(options, typed_text(prompt), to))
    sent = SentLines(options.library().home)
    if erase is not None:
        say(f"Erased {plural(sent.erase(typed_text(erase)), 'line')}.")
    for earlier in sent.read() if is_listing else ():
        say(earlier)


def _read_line(options: ModelOptions, prompt: str, command: str | None) -> int:
    from predictor_app.editing.relay import Relay
    from predictor_app.editing.session import Session
    from predictor_app.tui.line.app import LineApp
    from predictor_app.tui.terminal import run_on_terminal

    relay = None if command is None else Relay(command)
    with progress_bar() as progress:
        app = LineApp(Session.open(options, progress), prompt, relay)
    run_on_terminal(app, app.writer.shutdown, inline=True)
    if app.problem:
        complain(app.problem)
    if relay:
        with suppress(KeyboardInterrupt):
            relay.finish()
        for sent in (one for one in relay.deliveries if one.problem or not one.is_done):
            complain(f"Not delivered ({sent.problem or 'cut short'}): {sent.line}")
    elif not app.return_code:
        say_lines(app.line) if sys.stdout.isatty() else print(app.line)
    return app.return_code or 0
