"""The smoothing methods, one a file."""

from lm.errors import PredictorError
from lm.smoothing.absolute import AbsoluteDiscounting
from lm.smoothing.interpolation import Interpolation
from lm.smoothing.katz import Katz
from lm.smoothing.kneser_ney import KneserNey
from lm.smoothing.laplace import Laplace
from lm.smoothing.method import Method
from lm.smoothing.mle import MaximumLikelihood
from lm.smoothing.modified_kneser_ney import ModifiedKneserNey
from lm.smoothing.stupid_backoff import StupidBackoff
from lm.smoothing.witten_bell import WittenBell

METHODS: dict[str, type[Method]] = {
    method.name: method
    for method in (
        MaximumLikelihood,
        Laplace,
        Interpolation,
        Katz,
        WittenBell,
        AbsoluteDiscounting,
        KneserNey,
        ModifiedKneserNey,
        StupidBackoff,
    )
}
DEFAULT_METHOD = ModifiedKneserNey.name


def method_named(name: str) -> type[Method]:
    if name.lower() not in METHODS:
        raise PredictorError(f"There is no method {name!r}. Choose from: {', '.join(METHODS)}.")
    return METHODS[name.lower()]
