"""Arguments and options that several commands share."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial, wraps
from inspect import Parameter, Signature, signature
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, TypeAlias, get_type_hints

from typer import Option

from lm.errors import PredictorError
from predictor_app.cli.output import complain, progress_bar
from predictor_app.options import ModelOptions, numbers

if TYPE_CHECKING:
    from lm.counts.ngrams import Ngrams
    from lm.language_model import LanguageModel
    from lm.model.ngram_model import Model
    from predictor_app.predictor import Predictor

_method_option = partial(Option, rich_help_panel="Method")
# By their names in `ModelOptions`, which also gives their types.
_SHARED = {
    "model": Option(
        None, "--model", "-m", metavar="NAME", help="Use this model, not the active one."
    ),
    "smoothing": _method_option(
        None,
        metavar="METHOD",
        help="mle, laplace, interpolation, katz, witten-bell, absolute, kneser-ney, "
        "modified-kneser-ney (the default) or stupid-backoff.",
    ),
    "order": _method_option(None, help="Use n-grams no longer than this."),
    "alone": _method_option(False, "--alone", help="The n-gram model without the other sources."),
    "neural": _method_option(
        None, help="Use the network or not, whatever `predictor neural` says."
    ),
    "add_k": _method_option(None, help="For laplace: add this, not 1."),
    "discount": _method_option(None, help="For absolute and kneser-ney: from 0 to 1."),
    "weights": _method_option(
        None, help="For interpolation: one an order, highest first, as in 0.5,0.3,0.19."
    ),
    "vocabulary_size": _method_option(
        None, metavar="V", help="Smooth over this many words, seen or not."
    ),
    "private": Option(False, "--private", help="Learn and store nothing."),
    "language": Option(
        None, metavar="CODE", help="The one you write in, such as de. By default auto."
    ),
    "mix": Option(
        None, metavar="0.7,0.3", help="With several -m: their weights. By default equal."
    ),
}
_TYPES_AS_TYPED = {"model": list[str] | None, "weights": str | None, "mix": str | None}
METHOD = "smoothing order add_k discount weights vocabulary_size"
EVERY = f"model {METHOD} alone neural private language"
Command: TypeAlias = Callable[..., None]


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
Json = Annotated[bool, Option("--json", help="Print JSON.")]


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
        types = get_type_hints(ModelOptions) | _TYPES_AS_TYPED
        own += [
            Parameter(name, Parameter.KEYWORD_ONLY, default=_SHARED[name], annotation=types[name])
            for name in chosen
        ]
        with_options.__signature__ = Signature(own)  # type: ignore[attr-defined]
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
    """Of a file in any format that training reads; - is stdin."""
    from predictor_app.documents import ReadOptions, read_bytes, read_file

    with reading(path):
        if path == "-":
            return read_bytes(piped_bytes(), "stdin", ReadOptions(encoding)).text
        return read_file(Path(path), ReadOptions(encoding)).text


def piped_bytes() -> bytes:
    from predictor_app.documents.limits import MAX_FILE_BYTES

    return sys.stdin.buffer.read(MAX_FILE_BYTES + 1)


@contextmanager
def reading(path: str) -> Iterator[None]:
    """Names the file in the error, if it proves unreadable."""
    from predictor_app.documents import UnreadableError

    try:
        yield
    except UnreadableError as error:
        raise PredictorError(f"Can't read {'stdin' if path == '-' else path}: {error}.") from error
