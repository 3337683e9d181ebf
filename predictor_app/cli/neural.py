"""The command `neural`."""

from typing import TYPE_CHECKING, Annotated

from typer import Argument, Context, Typer

from predictor_app.cli.options import Json
from predictor_app.cli.output import progress_bar, say, say_lines, show_json

if TYPE_CHECKING:
    from predictor_app.library.neural.store import NetworkStore

neural = Typer()


def _store() -> "NetworkStore":
    from predictor_app.library.home import Home
    from predictor_app.library.neural.store import NetworkStore

    return NetworkStore(Home.default())


@neural.callback(invoke_without_command=True)
def _neural(context: Context, as_json: Json = False) -> None:
    """An optional neural network as one more source of offers.

    \b
    predictor neural install
    predictor neural off
    predictor suggest --neural "The keys to the old cabinet "
    """
    if context.invoked_subcommand is None:
        status(as_json)


@neural.command()
def install(
    source: Annotated[
        str | None,
        Argument(
            metavar="[ID or FOLDER]",
            help="A Llama-style model on the Hugging Face hub, or a folder that holds one. "
            "The default is HuggingFaceTB/SmolLM2-135M, a download of 270 MB.",
        ),
    ] = None,
    as_json: Json = False,
) -> None:
    """Download a network, convert it and turn it on, in place of any other."""
    from predictor_app.library.neural import installing
    from predictor_app.library.neural.store import DEFAULT_NETWORK

    with progress_bar() as progress:
        installing.install(_store().home, DEFAULT_NETWORK if source is None else source, progress)
    status(as_json)


@neural.command()
def on(as_json: Json = False) -> None:
    """Use the installed network."""
    with progress_bar() as progress:
        _store().switch(True, progress)
    status(as_json)


@neural.command()
def off(as_json: Json = False) -> None:
    """Use the counts alone, and keep the network's files."""
    with progress_bar() as progress:
        _store().switch(False, progress)
    status(as_json)


@neural.command()
def remove(as_json: Json = False) -> None:
    """Delete the network's files."""
    with progress_bar() as progress:
        was_there = _store().remove(progress)
    if as_json:
        status(as_json)
    else:
        say("Removed the network." if was_there else "No network is installed.")


@neural.command()
def status(as_json: Json = False) -> None:
    """Which network is installed, and whether it is on and whole."""
    from predictor_app.library.neural.store import network_status
    from predictor_app.views.network_status import status_lines

    found = network_status(_store())
    if as_json:
        show_json(found)
        return
    say_lines("\n".join(status_lines(found)))
    if not found.is_installed:
        say("Get one with: predictor neural install")
