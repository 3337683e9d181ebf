"""Turns a caller's sampling options into a mode and a decoding, or refuses those that clash."""

from dataclasses import dataclass

from lm.errors import ArgumentError, PredictorError
from lm.generate.neural import NEURAL_DECODING
from lm.generate.request import Mode
from lm.model.sampling import Decoding


@dataclass(frozen=True)
class SamplingOptions:
    """None is an option that was not given."""

    temperature: float | None
    top_k: int | None
    top_p: float | None
    all_sources: bool
    exact: bool
    readable: bool | None
    neural: bool

    def __post_init__(self) -> None:
        if self.neural and (self.exact or self.readable):
            other = "exact" if self.exact else "readable"
            raise ArgumentError(
                f"neural=True does not go with {other}=True, which is for the n-gram model alone.",
                f"--neural does not go with --{other}, which is for the n-gram model alone.",
            )
        if self.readable and self._is_shaped:
            raise PredictorError(
                "readable=True goes with none of exact, temperature, top_k, top_p and all_sources."
            )

    @property
    def _is_shaped(self) -> bool:
        decoding = self.temperature, self.top_k, self.top_p
        return self.exact or self.all_sources or decoding != (None, None, None)

    def mode(self, is_method_chosen: bool) -> Mode:
        readable = self.readable
        if readable is None:
            readable = not (self._is_shaped or self.neural or is_method_chosen)
        return "exact" if self.exact else "readable" if readable else "smoothed"

    def decoding(self) -> Decoding:
        usual = NEURAL_DECODING if self.neural else Decoding()
        return Decoding(
            usual.temperature if self.temperature is None else self.temperature,
            usual.top_k if self.top_k is None else self.top_k,
            usual.top_p if self.top_p is None else self.top_p,
        )
