"""The commands that exchange models and text with other tools: `import` and `export`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from predictor_app.cli.options import (
    Discount,
    Json,
    ModelName,
    Order,
    Smoothing,
    Weights,
    open_predictor,
)
from predictor_app.cli.output import progress_bar, say, show_json
from predictor_app.cli.training import model_figures


def import_(
    file: Annotated[Path, Argument(help="An ARPA file, gzipped or not, or a Sphinx .lm.bin.")],
    name: Annotated[str | None, Option(help="By default, the start of the file's name.")] = None,
    as_json: Json = False,
) -> None:
    """Make a model from another tool's file, and make it the active one.

    \b
    predictor import web.arpa.gz --name web
    """
    from predictor_app.library.home import Home, checked_name
    from predictor_app.library.import_export import import_model

    home = Home.default()
    name = checked_name(file.name.partition(".")[0] if name is None else name)
    with progress_bar() as progress:
        manifest = import_model(home, name, file, progress)
    home.activate(name)
    if as_json:
        show_json(model_figures(name, manifest))
    else:
        say(f"Imported {name}: a {manifest.order}-gram model of {manifest.vocabulary:,} words.")


def export(
    file: Annotated[Path, Argument(help="Gzipped if it ends in .gz; - is stdout.")],
    model: ModelName = None,
    smoothing: Smoothing = None,
    order: Order = None,
    discount: Discount = None,
    weights: Weights = None,
) -> None:
    """Write the n-gram model as an ARPA file, which KenLM and others read.

    \b
    predictor export notes.arpa.gz --smoothing katz --order 3
    """
    from lm.formats.arpa import write_arpa
    from predictor_app.library.import_export import write_model_file

    predictor = open_predictor(model, smoothing, order, None, discount, weights)
    with progress_bar() as progress:
        pieces = write_arpa(predictor.model, predictor.stored.ngrams.vocabulary, progress)
        if str(file) == "-":
            for piece in pieces:
                print(piece, end="")
            return
        write_model_file(file, pieces)
    say(f"Wrote {file}: {predictor.model.order}-grams, {predictor.model.method.title}.")
