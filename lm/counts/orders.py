"""The lengths of n-gram that a model may have."""

from lm.errors import PredictorError

DEFAULT_ORDER, MAX_WORD_ORDER = 4, 6
MAX_ORDER = 12  # for characters, and for other tools' models


def check_order(order: int, characters: bool = False) -> None:
    if not 1 <= order <= (most := MAX_ORDER if characters else MAX_WORD_ORDER):
        raise PredictorError(f"The order must be from 1 to {most}, not {order}.")
