"""What a client may configure, and the checking of it."""

from dataclasses import dataclass, replace
from typing import Self

from lm.errors import PredictorError
from predictor_app.editing.offers.completion import OFFERS
from predictor_app.options import ModelOptions

SECTION = "predictor"
MOST_OFFERS = 50
_KINDS = {
    "model": str,
    "smoothing": str,
    "order": int,
    "alone": bool,
    "neural": bool,
    "language": str,
    "offers": int,
}
_KIND_NAMES = {str: "a string", int: "a whole number", bool: "true or false"}


@dataclass(frozen=True)
class ServerOptions(ModelOptions):
    offers: int = OFFERS

    def configured(self, settings: object) -> Self | None:
        """These options, overridden by a client's settings. None if those say nothing of them.

        Clients differ in whether they send the section itself or the object that holds it.
        """
        if isinstance(settings, dict) and SECTION in settings:
            settings = settings[SECTION] or {}
        elif not isinstance(settings, dict) or _KINDS.keys().isdisjoint(settings):
            return None
        if not isinstance(settings, dict):
            raise PredictorError(f"The settings under {SECTION!r} must be a table of options.")
        given = {name: value for name, value in settings.items() if value is not None}
        for name, value in given.items():
            if name not in _KINDS:
                names = ", ".join(_KINDS)
                raise PredictorError(f"There is no option {name!r}. There are: {names}.")
            if type(value) is not _KINDS[name]:
                kind = _KIND_NAMES[_KINDS[name]]
                raise PredictorError(f"The option {name} must be {kind}, not {value!r}.")
        if not 1 <= given.get("offers", 1) <= MOST_OFFERS:
            raise PredictorError(f"The option offers must be from 1 to {MOST_OFFERS}.")
        return replace(self, **given)
