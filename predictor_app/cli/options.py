"""Arguments and options that several commands share."""

import sys
from collections.abc import Callable
from dataclasses import replace
from functools import wraps
from inspect import Parameter, Signature, signature
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, TypeAlias

from typer import Option

from lm.errors import PredictorError
from predictor_app.cli.output import complain, progress_bar
from predictor_app.options import ModelOptions, numbers

if TYPE_CHECKING:
    from lm.counts.ngrams import Ngrams
    from lm.language_model import LanguageModel
    from lm.model.ngram_model import Model
    from predictor_app.documents import Document, ReadOptions
    from predictor_app.predictor import Predictor

_METHOD = "Method"
ModelName = Annotated[
    list[str] | None,
    Option("--model", "-m", metavar="NAME", help="Use this model, not the active one."),
]
Mix = Annotated[
    str | None,
    Option("--mix", metavar="0.7,0.3", help="With several -m: their weights. By default equal."),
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


def codec_named(name: str | None) -> str | None:
    if name is None:
        return None
    from predictor_app.library.selection.read_options import AUTO, parse_encoding

    codec = parse_encoding(name)
    return None if codec == AUTO else codec


Encoding = Annotated[
    str | None,
    Option(
        "--encoding",
        metavar="NAME",
        callback=codec_named,
        help="Of the file, such as utf-8 or cp1251. By default (auto) guessed.",
    ),
]
Language = Annotated[
    str | None,
    Option("--language", metavar="CODE", help="The one you write in, such as de. By default auto."),
]
Private = Annotated[bool, Option("--private", help="Learn and store nothing.")]
Json = Annotated[bool, Option("--json", help="Print JSON.")]


_SHARED = {
    "model": ModelName, "smoothing": Smoothing, "order": Order, "alone": Alone, "neural": Neural,
    "add_k": AddK, "discount": Discount, "weights": Weights, "vocabulary_size": VocabularySize,
    "private": Private, "language": Language, "mix": Mix,
}  # fmt: skip
METHOD = "smoothing order add_k discount weights vocabulary_size"
EVERY = " ".join(_SHARED).removesuffix(" mix")
Command: TypeAlias = Callable[..., None]


def shares(names: str) -> Callable[[Command], Command]:
    """Gives a command these shared options, which it gets together in its parameter `options`."""
    chosen = [name for name in _SHARED if name in names.split()]

    def decorate(command: Command) -> Command:
        @wraps(command)
        def with_options(**given: Any) -> None:
            shared = {name: given.pop(name) for name in chosen}
            shared["weights"] = numbers(shared.get("weights"), "the weights")
            shared["mix"], models = numbers(shared.get("mix"), "--mix"), shared.get("model")
            if "mix" in chosen and len(models or ()) > 1:
                shared["mixed"], models = tuple(models or ()), None
            elif shared["mix"]:
                raise PredictorError("--mix needs a -m for each weight: -m a -m b --mix 0.7,0.3")
            shared["model"] = one_model(models)
            command(**given, options=ModelOptions(**shared))

        # Typer finds a command's options in its signature.
        own = [one for one in signature(command).parameters.values() if one.name != "options"]
        default = ModelOptions()
        own += [
            Parameter(
                name,
                Parameter.KEYWORD_ONLY,
                default=getattr(default, name),
                annotation=_SHARED[name],
            )
            for name in chosen
        ]
        with_options.__signature__ = Signature(own)  # type: ignore[attr-defined]
        with_options.__annotations__ = {one.name: one.annotation for one in own}
        return with_options

    return decorate


def one_model(names: list[str] | None) -> str | None:
    if len(names or ()) > 1:
        raise PredictorError("Give one model here. Only generate, evaluate and score mix several.")
    return names[0] if names else None


def open_language_model(options: ModelOptions, forgets: bool = False) -> "LanguageModel":
    """The n-gram model alone, or the mix of several. With `forgets`, without forgotten words."""
    from lm.language_model import LanguageModel

    forgotten = {*options.library().preferences.forgotten()} if forgets else ()
    opened = (open_ngram_model(replace(options, model=x)) for x in options.mixed or [options.model])
    models = [LanguageModel(*one, forgotten) for one in opened]
    return LanguageModel.mix(models, options.mix) if options.mixed else models[0]


def open_predictor(options: ModelOptions) -> "Predictor":
    from predictor_app.predictor import Predictor

    with progress_bar() as progress:
        predictor = Predictor.from_options(options.library(), options, progress)
        _ = predictor.engine  # any conversion happens under the bar
    return predictor


def open_alone(options: ModelOptions) -> "Predictor":
    """For a command that studies the n-gram model itself."""
    from predictor_app.predictor import Predictor

    with progress_bar() as progress:
        alone = replace(options, alone=True, neural=False)
        return Predictor.from_options(options.library(), alone, progress)


def open_ngram_model(options: ModelOptions) -> "tuple[Ngrams, Model]":
    """For a command that needs neither offers nor the text. It starts in half the time."""
    from lm.model.ngram_model import Model

    with progress_bar() as progress:
        ngrams = options.library().open_ngrams(options.model, progress)
    return ngrams, Model(ngrams.table, options.smoothing, options.order, options.parameters())


def note_problems(predictor: "Predictor") -> None:
    """Call after predicting, which may have loaded the network or a further language."""
    from predictor_app.library.dictionary_notes import new_dictionary_note

    if note := new_dictionary_note(predictor.languages, predictor.library):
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
