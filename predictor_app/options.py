"""The options that commands, the editor and the language server share."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from lm.errors import PredictorError

if TYPE_CHECKING:
    from lm.smoothing.method import Parameters
    from predictor_app.library.models import Library


@dataclass(frozen=True)
class ModelOptions:
    """Which model to open, and how to see it. None leaves it to the model or the settings."""

    model: str | None = None
    smoothing: str | None = None
    order: int | None = None
    alone: bool = False
    neural: bool | None = None
    add_k: float | None = None
    discount: float | None = None
    weights: tuple[float, ...] | None = None
    vocabulary_size: int | None = None
    private: bool = False
    language: str | None = None  # that the user writes in; "auto" tells it from the text
    mixed: tuple[str, ...] = ()  # several models, in place of `model`
    mix: tuple[float, ...] | None = None  # their weights

    def parameters(self) -> "Parameters":
        from lm.smoothing.method import Parameters  # late, like all that `--help` does not need

        return Parameters(self.add_k, self.discount, self.weights, self.vocabulary_size)

    def library(self) -> "Library":
        from predictor_app.library.home import Home
        from predictor_app.library.models import Library

        return Library(Home.default(self.private))


def numbers(listed: str | None, what: str) -> tuple[float, ...] | None:
    try:
        return None if listed is None else tuple(map(float, listed.strip(", ").split(",")))
    except ValueError:
        raise PredictorError(f"Give {what} as numbers with commas between.") from None
