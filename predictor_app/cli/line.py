"""The command `line`."""

import sys
from contextlib import suppress
from typing import Annotated

from typer import Exit, Option

from predictor_app.cli.editing import EDITING
from predictor_app.cli.options import shares, typed_text
from predictor_app.cli.output import complain, progress_bar, say, say_lines
from predictor_app.options import ModelOptions
from predictor_app.views.text import plural


@shares(EDITING)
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

    if erase is not None:
        say(f"Erased {plural(SentLines(options.library().home).erase(typed_text(erase)), 'line')}.")
    for earlier in SentLines(options.library().home).read() if is_listing else ():
        say(earlier)
    if erase is None and not is_listing:
        raise Exit(_read(options, typed_text(prompt), to))


def _read(options: ModelOptions, prompt: str, command: str | None) -> int:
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
