"""A terminal text predictor. The names here are its public Python interface."""

from importlib import import_module
from typing import TYPE_CHECKING

from lm.errors import PredictorError
from predictor_app.version import VERSION as __version__

if TYPE_CHECKING:
    from predictor_app.predictor import Predictor

__all__ = ["Predictor", "PredictorError", "__version__"]


def __getattr__(name: str) -> object:
    # Loaded on first use, so that a command pays only for what it needs.
    if name == "Predictor":
        return import_module("predictor_app.predictor").Predictor
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
