"""The smoothing methods, one a file, each opening with its equation.

h is a context, and h′ the same without its first token. c(h w) is how often w was seen after h,
c(h) the sum of that over all w, and V the size of the vocabulary. N(r), the count of counts, is the
number of n-grams seen exactly r times.
"""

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
