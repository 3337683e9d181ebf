"""The command `train`."""

import sys
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from lm.counts.conventions import USUAL
from lm.errors import PredictorError
from predictor_app.cli.options import Json
from predictor_app.cli.output import progress_bar, say_lines, show_json
from predictor_app.cli.windows import matching_files

if TYPE_CHECKING:
    from predictor_app.documents import Document
    from predictor_app.library.manifest import Manifest
    from predictor_app.library.training.run import Training

_COUNTING = "What is counted"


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
        list[str] | None, Option(metavar="GLOB", help="Leave out these names or paths, for good.")
    ] = None,
    senders: Annotated[
        list[str] | None,
        Option(
            "--from",
            metavar="ADDRESS",
            help="Whose mail to learn: by default, the sender of the Sent mail. Or: anyone.",
        ),
    ] = None,
    encoding: Annotated[
        str | None,
        Option(metavar="NAME", help="Of text files, such as cp1251. By default (auto) guessed."),
    ] = None,
    language: Annotated[
        str | None, Option(help="Such as en, or en,ru. By default (auto) found from the text.")
    ] = None,
    min_count: Annotated[
        int | None, Option(metavar="N", help="Rarer words become <unk>.", rich_help_panel=_COUNTING)
    ] = None,
    vocabulary: Annotated[
        int | None,
        Option(
            metavar="N",
            help="All but the N commonest words become <unk>; 0 keeps all.",
            rich_help_panel=_COUNTING,
        ),
    ] = None,
    closed_vocabulary: Annotated[
        bool | None,
        Option(
            "--closed-vocabulary/--open-vocabulary",
            help="Closed: no <unk>, so an unknown word is an error.",
            rich_help_panel=_COUNTING,
        ),
    ] = None,
    sentence_marks: Annotated[
        bool | None,
        Option(
            "--sentence-marks/--no-sentence-marks",
            help="Without them, <s> and </s> are neither counted nor scored.",
            rich_help_panel=_COUNTING,
        ),
    ] = None,
    as_json: Json = False,
) -> None:
    """Learn from your files, and make the model the active one. Safe to repeat.

    \b
    predictor train ~/Documents --name notes --exclude drafts
    git log --format=%B | predictor train - --name commits
    """
    from predictor_app.library.home import checked_name
    from predictor_app.library.training.run import Training

    name = checked_name(name)
    files = matching_files([path for path in paths if path != "-"])
    training = Training(
        files,
        include or (),
        exclude or (),
        order,
        tokenized or None,
        language,
        closed_vocabulary=closed_vocabulary,
        sentence_marks=sentence_marks,
        min_count=min_count,
        max_vocabulary=vocabulary,
        encoding=encoding,
        senders=senders or (),
    )
    run_training(name, training, as_json, _piped(training) if "-" in paths else None, activate=True)


def _piped(training: "Training") -> "Document":
    from predictor_app.documents import UnreadableError
    from predictor_app.documents.limits import MAX_FILE_BYTES
    from predictor_app.library.manifest import Root
    from predictor_app.library.selection.read_options import OptionsByPath
    from predictor_app.library.training.senders import read_piped

    options = OptionsByPath([]).of("", training.root(Root("")))
    try:
        return read_piped(sys.stdin.buffer.read(MAX_FILE_BYTES + 1), options)
    except UnreadableError as error:
        raise PredictorError(f"Can't read stdin: {error}.") from error


def run_training(
    name: str,
    training: "Training",
    as_json: bool,
    piped: "Document | None" = None,
    activate: bool = False,
) -> None:
    from predictor_app.library.home import Home
    from predictor_app.library.training.run import train
    from predictor_app.process import tune_for_threads

    tune_for_threads()
    home = Home.default()
    with progress_bar() as progress:
        summary = train(home, name, training, piped, progress)
    if activate:
        home.activate(name)
    if as_json:
        tally = asdict(summary.tally)
        del tally["unwanted"]  # a Maildir has thousands, which `mail` counts
        notes = {"skipped": "reason", "refused": "reason", "encodings": "encoding"}
        for key, note in (notes | {"left_out": "part"}).items():
            tally[key] = [{"path": path, note: text} for path, text in tally[key]]
        figures = {"rebuilt": summary.rebuilt, "hidden": summary.hidden}
        show_json(model_figures(name, summary.manifest) | tally | figures)
    else:
        from predictor_app.views.models import summary_view

        say_lines(summary_view(summary).plain)


def model_figures(name: str, manifest: "Manifest | None") -> dict[str, object]:
    keys = "order", "tokenized", "words", "vocabulary", "languages", "imported_from"
    figures = {"name": name} | {key: getattr(manifest, key, None) for key in keys}
    if manifest and manifest.conventions != USUAL:
        return figures | {"conventions": asdict(manifest.conventions)}
    return dict(figures)
