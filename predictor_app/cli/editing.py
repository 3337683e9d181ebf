"""The commands that bring predictions to an editor: ours, or another through a language server."""

import gc
from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Exit, Option

from lm.errors import PredictorError
from predictor_app.cli.options import Alone, ModelName, Order, Private, Smoothing
from predictor_app.cli.output import progress_bar, say
from predictor_app.version import VERSION


def predictor(
    context: Context,
    model: ModelName = None,
    smoothing: Smoothing = None,
    order: Order = None,
    alone: Alone = False,
    private: Private = False,
    version: Annotated[bool, Option("--version", help="Print the version.")] = False,
) -> None:
    """A text predictor that learns from your files and explains every word.

    Without a command it opens the editor.

    \b
    predictor train ~/Documents --name notes
    predictor edit letter.md
    predictor explain "Thank you very m"
    predictor generate "Once upon" -n 3
    """
    if version:
        say(f"predictor {VERSION}")
        raise Exit
    if context.invoked_subcommand is None:
        edit(None, model, smoothing, order, alone, private)
    elif model or smoothing or order or alone or private:
        raise PredictorError(f"Put the options after the command: {context.invoked_subcommand}.")


def edit(
    file: Annotated[Path | None, Argument(help="It need not exist yet.")] = None,
    model: ModelName = None,
    smoothing: Smoothing = None,
    order: Order = None,
    alone: Alone = False,
    private: Private = False,
) -> None:
    """Write in the editor, with live suggestions.

    \b
    predictor edit letter.md
    GIT_EDITOR="predictor edit" git commit
    """
    from predictor_app.editing.session import Session

    with progress_bar() as progress:
        session = Session.open(model, smoothing, order, alone, private, progress)
    gc.disable()  # start-up makes little garbage; `launch` resumes collecting after the first paint
    try:
        from predictor_app.tui.launch import launch

        raise Exit(launch(session, file))
    finally:
        gc.enable()


def lsp(
    model: ModelName = None,
    smoothing: Smoothing = None,
    order: Order = None,
    alone: Alone = False,
    private: Private = False,
    stdio: Annotated[bool, Option("--stdio", hidden=True)] = False,  # some clients always pass it
) -> None:
    """Serve offers to Neovim, Helix, Emacs and others: a language server on stdin and stdout.

    Your editor starts it. See docs/lsp.md for the few lines that each one needs.
    """
    from predictor_app.lsp.features import make_server
    from predictor_app.lsp.options import ServerOptions

    make_server(ServerOptions(model, smoothing, order, alone), private).serve()
