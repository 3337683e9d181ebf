"""Arguments and options that several commands share."""

from collections.abc import Callable
from functools import partial, wraps
from inspect import Parameter, Signature, signature
from typing import Annotated, Any, TypeAlias, get_type_hints

from typer import Option

from lm.errors import PredictorError
from predictor_app.options import ModelOptions, numbers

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
