"""The command `train`."""

import re
from contextlib import suppress
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from lm.counts.conventions import USUAL
from lm.errors import PredictorError
from predictor_app.cli.inputs import piped_bytes, read_text, reading
from predictor_app.cli.options import Json, codec_named, one_model
from predictor_app.cli.output import complain, fields_of, progress_bar, say, say_lines, show_json
from predictor_app.cli.windows import matching_files

if TYPE_CHECKING:
    from predictor_app.documents import Document
    from predictor_app.library.manifest import Manifest
    from predictor_app.library.training.run import Training

_counting_option = partial(Option, rich_help_panel="What is counted")


def train(
    paths: Annotated[list[str], Argument(help="Files and folders; - is stdin.")],
    names: Annotated[
        list[str] | None,
        Option(
            "--name", "--model", "-m", help="The model to create or add to; by default personal."
        ),
    ] = None,
    order: Annotated[
        int | None, Option(help="The longest n-gram, up to 6; 12 for characters. At first 4.")
    ] = None,
    tokenized: Annotated[
        bool, Option("--tokenized", help="One sentence a line, split at spaces, left untouched.")
    ] = False,
    characters: Annotated[
        bool, Option("--characters", help="One sentence a line, and each character a token.")
    ] = False,
    counts: Annotated[
        bool, Option("--counts", help="The file has an n-gram, a tab and its count on each line.")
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
        int | None, _counting_option(metavar="N", help="Rarer words become <unk>.")
    ] = None,
    vocabulary: Annotated[
        int | None,
        _counting_option(
            metavar="N", help="All but the N commonest words become <unk>; 0 keeps all."
        ),
    ] = None,
    vocabulary_file: Annotated[
        str | None,
        _counting_option(
            metavar="FILE", help="Exactly these words, seen or not; others become <unk>."
        ),
    ] = None,
    closed_vocabulary: Annotated[
        bool | None,
        _counting_option(
            "--closed-vocabulary/--open-vocabulary",
            help="Closed: no <unk>, so an unknown word is an error.",
        ),
    ] = None,
    sentence_marks: Annotated[
        bool | None,
        _counting_option(help="Without them, <s> and </s> are neither counted nor scored."),
    ] = None,
    as_json: Json = False,
) -> None:
    """Learn from your files, and make the model the active one. Safe to repeat.

    \b
    predictor train ~/Documents --name notes --exclude drafts
    git log --format=%B | predictor train - --name commits
    predictor train names.txt --name names --characters
    """
    from predictor_app.library.home import checked_name
    from predictor_app.library.training.run import Training

    name = checked_name(one_model(names) or ("counts" if counts else "personal"))
    files = matching_files([path for path in paths if path != "-"])
    training = Training(
        files,
        include or (),
        exclude or (),
        order,
        tokenized or None,
        characters or None,
        language,
        closed_vocabulary=closed_vocabulary,
        sentence_marks=sentence_marks,
        min_count=min_count,
        max_vocabulary=vocabulary,
        listed=None if vocabulary_file is None else _listed(vocabulary_file, encoding),
        encoding=encoding,
        senders=senders or (),
    )
    if counts:
        if "-" in paths or len(files) > 1 or training != Training(files, encoding=encoding):
            raise PredictorError("--counts takes one file, and only --name and --encoding with it.")
        store_file(name, Path(files[0]), codec_named(encoding), as_json, is_counts=True)
        return
    for path in filter(_looks_like_counts, files[:20]):
        complain(f"Note: {path} looks like n-gram counts. To read it as such, give --counts.")
    run_training(name, training, as_json, _piped(training) if "-" in paths else None, activate=True)


def _listed(path: str, encoding: str | None) -> tuple[str, ...]:
    lines = [line.split() for line in read_text(path, codec_named(encoding)).splitlines()]
    # A list of frequencies has a number after each word.
    return tuple(word for x in lines for word in (x[:1] if x[1:] and x[-1].isdigit() else x))


def _looks_like_counts(path: str) -> bool:
    """Going by the start of a file, whose last line may be cut."""
    with suppress(OSError, ValueError):
        if Path(path).is_file():
            with Path(path).open("rb") as file:
                lines = [line for line in file.read(2000).split(b"\n")[:-1] if line.strip()]
            return len(lines) > 1 and all(re.search(rb"\t\d[\d, ]*\s*$", line) for line in lines)
    return False


def store_file(
    name: str, file: Path, encoding: str | None, as_json: bool, is_counts: bool = False
) -> None:
    """Make the active model of another tool's file."""
    from predictor_app.library.home import Home
    from predictor_app.library.import_export import import_model

    home = Home.default()
    with progress_bar() as progress:
        manifest = import_model(home, name, file, progress, encoding, is_counts)
    home.activate(name)
    if as_json:
        show_json(model_figures(name, manifest))
    else:
        say(f"Imported {name}: a {manifest.order}-gram model of {manifest.vocabulary:,} words.")


def _piped(training: "Training") -> "Document":
    from predictor_app.library.manifest import Root
    from predictor_app.library.selection.read_options import OptionsByPath
    from predictor_app.library.training.senders import read_piped

    with reading("-"):
        return read_piped(piped_bytes(), OptionsByPath([]).of("", training.root(Root(""))))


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
    figures = {"name": name, **fields_of(manifest, *keys)}
    if manifest and manifest.conventions != USUAL:
        chosen = vars(manifest.conventions)
        figures["conventions"] = {key: chosen[key] for key in chosen if key != "listed"}
    return figures
