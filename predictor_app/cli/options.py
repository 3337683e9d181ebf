"""Arguments and options that several commands share."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from lm.errors import PredictorError
from predictor_app.cli.output import complain, progress_bar

if TYPE_CHECKING:
    from lm.counts.ngrams import Ngrams
    from lm.model.ngram_model import Model
    from predictor_app.documents import Document, ReadOptions
    from predictor_app.predictor import Predictor

_METHOD = "Method"
ModelName = Annotated[
    str | None, Option("--model", "-m", metavar="NAME", help="Use this model, not the active one.")
]
Smoothing = Annotated[
    str | None,
    Option(
        "--smoothing",
        metavar="METHOD",
        help="mle, laplace, interpolation, katz, witten-bell, absolute, kneser-ney, "
        "modified-kneser-ney (the default) or stupid-backoff.",
        rich_help_panel=_METHOD,
    ),
]
Order = Annotated[
    int | None,
    Option("--order", help="Use n-grams no longer than this.", rich_help_panel=_METHOD),
]
Alone = Annotated[
    bool,
    Option("--alone", help="The n-gram model without the other sources.", rich_help_panel=_METHOD),
]
AddK = Annotated[
    float | None,
    Option("--add-k", help="For laplace: add this, not 1.", rich_help_panel=_METHOD),
]
Discount = Annotated[
    float | None,
    Option("--discount", help="For absolute and kneser-ney: from 0 to 1.", rich_help_panel=_METHOD),
]
Weights = Annotated[
    str | None,
    Option(
        "--weights",
        help="For interpolation: one an order, highest first, as in 0.5,0.3,0.19.",
        rich_help_panel=_METHOD,
    ),
]
VocabularySize = Annotated[
    int | None,
    Option(
        "--vocabulary-size",
        metavar="V",
        help="Smooth over this many words, seen or not.",
        rich_help_panel=_METHOD,
    ),
]
Neural = Annotated[
    bool | None,
    Option(
        "--neural/--no-neural",
        help="Use the network or not, whatever `predictor neural` says.",
        show_default=False,
        rich_help_panel=_METHOD,
    ),
]


def _codec(name: str | None) -> str | None:
    if name is None:
        return None
    from predictor_app.library.read_options import AUTO, parse_encoding

    codec = parse_encoding(name)
    return None if codec == AUTO else codec


Encoding = Annotated[
    str | None,
    Option(
        "--encoding",
        metavar="NAME",
        callback=_codec,
        help="Of the file, such as utf-8 or cp1251. By default (auto) guessed.",
    ),
]
Private = Annotated[bool, Option("--private", help="Learn and store nothing.")]
Json = Annotated[bool, Option("--json", help="Print JSON.")]


def open_predictor(
    model: str | None,
    smoothing: str | None = None,
    order: int | None = None,
    add_k: float | None = None,
    discount: float | None = None,
    weights: str | None = None,
    *,
    vocabulary_size: int | None = None,
    alone: bool = True,
    private: bool = False,
    neural: bool | None = False,
) -> "Predictor":
    from predictor_app.predictor import Predictor

    shares = parsed_weights(weights)
    with progress_bar() as progress:
        predictor = Predictor.open(
            model,
            smoothing=smoothing,
            order=order,
            alone=alone,
            add_k=add_k,
            discount=discount,
            weights=shares,
            vocabulary_size=vocabulary_size,
            private=private,
            neural=neural,
            progress=progress,
        )
        if not alone:
            _ = predictor.engine  # any conversion happens under the bar
    return predictor


def open_ngram_model(
    model: str | None,
    smoothing: str | None,
    order: int | None,
    add_k: float | None,
    discount: float | None,
    weights: str | None,
    vocabulary_size: int | None,
    private: bool,
) -> "tuple[Ngrams, Model]":
    """For a command that needs no other source. It starts in half the time."""
    from lm.model.ngram_model import Model
    from lm.smoothing.method import Parameters
    from predictor_app.library.models import Library

    parameters = Parameters(add_k, discount, parsed_weights(weights), vocabulary_size)
    with progress_bar() as progress:
        ngrams = Library().open_ngrams(model, private, progress)
    return ngrams, Model(ngrams.table, smoothing, order, parameters)


def parsed_weights(weights: str | None) -> tuple[float, ...] | None:
    try:
        return None if weights is None else tuple(map(float, weights.split(",")))
    except ValueError:
        raise PredictorError("Give the weights as numbers with commas between.") from None


def note_problems(predictor: "Predictor", private: bool) -> None:
    """Call after predicting, which may have loaded the network or a further language."""
    from predictor_app.library.dictionary_notes import new_dictionary_note

    if note := new_dictionary_note(predictor.languages, private):
        complain(note)
    for problem in predictor.new_problems():
        complain(problem)


def typed_text(argument: str) -> str:
    """An argument as text, without any bytes that the locale could not decode."""
    return argument.encode(errors="replace").decode()


def read_text(path: str, encoding: str | None) -> str:
    from predictor_app.documents import ReadOptions

    return read_document(path, ReadOptions(encoding)).text


def read_document(path: str, options: "ReadOptions | None" = None) -> "Document":
    """A file in any format that training reads; - is stdin."""
    from predictor_app.documents import ReadOptions, UnreadableError, read_bytes, read_file
    from predictor_app.documents.limits import MAX_FILE_BYTES

    options = options or ReadOptions()
    try:
        if path == "-":
            return read_bytes(sys.stdin.buffer.read(MAX_FILE_BYTES + 1), "stdin", options)
        return read_file(Path(path), options)
    except UnreadableError as error:
        raise PredictorError(f"Can't read {'stdin' if path == '-' else path}: {error}.") from error
