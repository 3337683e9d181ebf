"""The commands that share models and text with other tools: `import`, `export`, `tokenize`."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from lm.errors import PredictorError
from predictor_app.cli.inputs import note_raw_text, open_alone, open_ngram_model, read_text
from predictor_app.cli.options import Encoding, Json, shares
from predictor_app.cli.output import complain, progress_bar, say, say_lines
from predictor_app.cli.training import store_file
from predictor_app.options import ModelOptions


def import_(
    file: Annotated[Path, Argument(help="An ARPA file, gzipped or not, or a Sphinx .lm.bin.")],
    name: Annotated[str | None, Option(help="By default, the start of the file's name.")] = None,
    encoding: Encoding = None,
    as_json: Json = False,
) -> None:
    """Make a model from another tool's file, and make it the active one.

    \b
    predictor import web.arpa.gz --name web
    """
    from predictor_app.library.home import checked_name

    name = checked_name(file.name.partition(".")[0] if name is None else name)
    store_file(name, file, encoding, as_json)


@shares("model smoothing order discount weights vocabulary_size")
def export(
    options: ModelOptions,
    file: Annotated[Path, Argument(help="Gzipped if it ends in .gz; - is stdout.")],
    prune: Annotated[
        str | None,
        Option(
            metavar="COUNTS",
            help="Leave out n-grams seen at most this often: one count an order, as in 0,1,1.",
        ),
    ] = None,
) -> None:
    """Write the n-gram model as an ARPA file, which KenLM and others read.

    \b
    predictor export notes.arpa.gz --smoothing katz --order 3
    predictor export small.arpa --prune 0,1,1
    """
    from lm.formats.arpa import write_arpa
    from lm.formats.files import write_model_file

    try:
        thresholds = [] if prune is None else [int(count) for count in prune.split(",")]
    except ValueError:
        raise PredictorError("Give --prune whole numbers with commas between: 0,1,1.") from None
    predictor = open_alone(options)
    ngrams = predictor.stored.ngrams
    with progress_bar() as progress:
        pieces = write_arpa(predictor.model, ngrams.vocabulary, progress, thresholds)
        if str(file) == "-":
            sys.stdout.writelines(pieces)
        else:
            write_model_file(file, pieces)
    if str(file) != "-":
        say(f"Wrote {file}: {predictor.model.order}-grams, {predictor.model.method.title}.")
    if not ngrams.tokenizer.tokenized:
        complain(
            "Text for this file must be split into the same tokens: "
            f"predictor tokenize FILE -m {predictor.stored.name}"
        )


@shares("model")
def tokenize(
    options: ModelOptions,
    file: Annotated[str, Argument(help="Text in any format that train reads; - is stdin.")],
    encoding: Encoding = None,
) -> None:
    """Print the tokens as the model counts them, a sentence a line.

    An exported model needs its text in this form, here or in another tool.

    \b
    predictor tokenize held-out.txt -m notes | query notes.arpa
    """
    from lm.corpus.token_lines import token_lines

    text = read_text(file, encoding)
    ngrams, _ = open_ngram_model(options)
    for lines in token_lines(text, ngrams.tokenizer):
        if sys.stdout.isatty():
            say_lines(lines.removesuffix("\n"))
        else:  # a program must get each token exactly as the exported file has it
            sys.stdout.write(lines)
    sys.stdout.flush()  # so that a closed pipe is met here, and not at exit
    note_raw_text(ngrams, text)
