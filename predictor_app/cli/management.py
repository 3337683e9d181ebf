"""The command `models`."""

import sys
from typing import TYPE_CHECKING, Annotated

from typer import Argument, BadParameter, Context, Option, Typer, confirm

from predictor_app.cli.options import Json
from predictor_app.cli.output import complain, say, say_lines, show, show_json
from predictor_app.cli.training import model_figures, run_training
from predictor_app.options import ModelOptions

if TYPE_CHECKING:
    from predictor_app.library.models import Entry

models = Typer()
_library = ModelOptions().library
NameOrActive = Annotated[str | None, Argument(help="By default, the active model.")]


def _figures(entry: "Entry") -> dict[str, object]:
    state = {"active": entry.is_active, "bytes": entry.size, "problem": entry.problem or None}
    return model_figures(entry.name, entry.manifest) | state


@models.callback(invoke_without_command=True)
def _models(context: Context, as_json: Json = False) -> None:
    """List, show, select, rename, refresh and remove models.

    \b
    predictor models
    predictor models select notes
    predictor models drop notes ~/Documents/diary.txt
    """
    if context.invoked_subcommand is None:
        list_(as_json)


@models.command("list")
def list_(as_json: Json = False) -> None:
    """All models; the active one is marked."""
    from predictor_app.views.models import models_table

    entries = _library().entries()
    show_json({"models": [*map(_figures, entries)]}) if as_json else show(models_table(entries))


@models.command("show")
def show_(name: NameOrActive = None, as_json: Json = False) -> None:
    """A model's sources, words and size on disk."""
    from predictor_app.views.models import model_view

    library = _library()
    library.verify(name := library.open(name).name)
    entry, sources = library.entry(name), library.sources(name)
    if as_json:
        listed = [{"path": source.path, "words": source.words} for source in sources]
        refused = [{"path": one.path, "reason": one.refused} for one in sources if one.refused]
        show_json(_figures(entry) | {"sources": listed, "refused": refused})
    else:
        say_lines(model_view(entry, sources).plain)


@models.command()
def select(name: str) -> None:
    """Make a model the active one."""
    _library().select(name)
    say(f"The active model is {name}.")


@models.command()
def rename(name: str, new_name: str) -> None:
    """Give a model another name."""
    _library().rename(name, new_name)
    say(f"Renamed {name} to {new_name}.")


@models.command()
def refresh(
    name: NameOrActive = None,
    discard_lost: Annotated[
        bool, Option("--discard-lost", help="Repair it even if some text can't be had again.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Read the sources that are new or changed, and repair a damaged model."""
    from predictor_app.library.manifest import SAMPLE_MODEL
    from predictor_app.library.training.run import Training

    name = _library().active() if name is None else name
    if name != SAMPLE_MODEL:
        _library().folder(name)
    run_training(name, Training(discard_lost=discard_lost), as_json)


@models.command()
def drop(
    name: str,
    source: Annotated[
        str | None, Argument(help="A file or folder, as `models show` lists it.")
    ] = None,
    refused: Annotated[
        bool, Option("--refused", help="All that `models show` says would not be learned today.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Take one source, and its text, out of a model. Your file is not touched."""
    from predictor_app.library.training.run import Training

    _library().folder(name)
    if source is None and not refused:
        raise BadParameter("Name a source to drop, or give --refused.")
    run_training(name, Training(drop=source, drop_refused=refused), as_json)


@models.command()
def remove(
    name: str, yes: Annotated[bool, Option("--yes", "-y", help="Don't ask.")] = False
) -> None:
    """Delete a model and its stored text. Your files are not touched."""
    library = _library()
    folder = library.folder(name)
    if not yes and sys.stdin.isatty():
        confirm(f"Remove the model {name}?", abort=True, err=True)
    library.remove(name)
    say(f"Removed {name}.")
    if folder.exists():  # Windows can't delete an open file
        complain(f"Files that are in use remain in {folder}. The next training deletes them.")
