"""The lengths of n-gram that a model may have."""

from lm.errors import PredictorError

DEFAULT_ORDER, MAX_ORDER = 4, 6


def check_order(order: int) -> None:
    if not 1 <= order <= MAX_ORDER:
        raise PredictorError(f"The order must be from 1 to {MAX_ORDER}, not {order}.")
