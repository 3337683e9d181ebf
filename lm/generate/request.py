"""What a caller asks of generation."""

from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from lm.errors import PredictorError, out_of_range
from lm.model.sampling import Decoding

DEFAULT_LENGTH = 40
MAX_SENTENCES, MAX_LENGTH = 100_000, 1_000

# readable: only words that followed each other in the text. smoothed: the model's distribution,
# with poor draws replaced and punctuation mended. exact: that distribution and nothing else.
Mode: TypeAlias = Literal["readable", "smoothed", "exact"]


@dataclass(frozen=True)
class Request:
    prompt: str = ""
    count: int = 5
    length: int = DEFAULT_LENGTH  # the most words to add
    decoding: Decoding = field(default_factory=Decoding)
    seed: int | None = None
    allow_copies: bool = False
    mode: Mode = "smoothed"

    def __post_init__(self) -> None:
        if not 1 <= self.count <= MAX_SENTENCES:
            raise out_of_range("n", "The number of sentences", f"be from 1 to {MAX_SENTENCES:,}")
        if not 1 <= self.length <= MAX_LENGTH:
            raise PredictorError(f"The length must be from 1 to {MAX_LENGTH:,} words.")
