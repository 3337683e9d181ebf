"""The commands `train`, `import` and `export`."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from predictor_app.cli.options import (
    Discount,
    Json,
    ModelName,
    Order,
    Smoothing,
    Weights,
    open_predictor,
    read_document,
)
from predictor_app.cli.output import progress_bar, say, say_lines, show_json

if TYPE_CHECKING:
    from predictor_app.documents import Document
    from predictor_app.library.manifest import Manifest
    from predictor_app.library.training import Training


def train(
    paths: Annotated[list[str], Argument(help="Files and folders; - is stdin.")],
    name: Annotated[
        str, Option("--name", "--model", "-m", help="The model to create, or to add to.")
    ] = "personal",
    order: Annotated[
        int | None, Option(help="The longest n-gram, from 1 to 6. A new model gets 4.")
    ] = None,
    tokenized: Annotated[
        bool, Option("--tokenized", help="One sentence a line, split at spaces, left untouched.")
    ] = False,
    include: Annotated[
        list[str] | None, Option(metavar="GLOB", help="In folders, read only such files.")
    ] = None,
    exclude: Annotated[
        list[str] | None, Option(metavar="GLOB", help="In folders, pass over these.")
    ] = None,
    language: Annotated[
        str | None, Option(help="Such as en, or en,ru. By default (auto) found from the text.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Learn from your files, and make the model the active one. Safe to repeat.

    \b
    predictor train ~/Documents --name notes --exclude drafts
    git log --format=%B | predictor train - --name commits
    """
    from predictor_app.library.home import checked_name
    from predictor_app.library.training import Training

    name = checked_name(name)
    files = [path for path in paths if path != "-"]
    training = Training(files, include or (), exclude or (), order, tokenized or None, language)
    piped = read_document("-") if "-" in paths else None
    run_training(name, training, as_json, piped, activate=True)


def run_training(
    name: str,
    training: "Training",
    as_json: bool,
    piped: "Document | None" = None,
    activate: bool = False,
) -> None:
    from predictor_app.library.home import Home
    from predictor_app.library.training import train

    home = Home.default()
    with progress_bar() as progress:
        summary = train(home, name, training, piped, progress)
    if activate:
        home.activate(name)
    if as_json:
        tally = asdict(summary.tally)
        tally["skipped"] = [{"path": path, "reason": reason} for path, reason in tally["skipped"]]
        figures = {"rebuilt": summary.rebuilt, "hidden": summary.hidden}
        show_json(model_figures(name, summary.manifest) | tally | figures)
    else:
        from predictor_app.views.models import summary_view

        say_lines(summary_view(summary).plain)


def model_figures(name: str, manifest: "Manifest | None") -> dict[str, object]:
    keys = "order", "tokenized", "words", "vocabulary", "languages", "imported_from"
    return {"name": name} | {key: getattr(manifest, key, None) for key in keys}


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
