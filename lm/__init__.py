"""The n-gram engine. It knows no terminal and no data directory.

The names here are its public interface; docs/development.md is the map of the package.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from lm.errors import PredictorError

if TYPE_CHECKING:
    from lm.language_model import LanguageModel, SentenceScore, WordScore

__all__ = ["LanguageModel", "PredictorError", "SentenceScore", "WordScore"]


def __getattr__(name: str) -> object:
    # Loaded on first use, so that a command pays only for what it needs.
    if name in __all__:
        return getattr(import_module("lm.language_model"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
