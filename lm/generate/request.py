"""What a caller asks of generation."""

from dataclasses import dataclass, field, replace
from typing import Literal, TypeAlias

from lm.errors import PredictorError, out_of_range
from lm.model.sampling import Decoding

DEFAULT_LENGTH = 40
MAX_SENTENCES, MAX_LENGTH = 100_000, 1_000
_MOST_IN_PARAGRAPHS = 1_000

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
    word: str = ""  # that each sentence must hold
    paragraphs: int = 0  # if any, that many, of `count` sentences each

    def __post_init__(self) -> None:
        if not 1 <= self.count <= MAX_SENTENCES:
            raise out_of_range("n", "The number of sentences", f"be from 1 to {MAX_SENTENCES:,}")
        if not 0 <= self.paragraphs * self.count <= _MOST_IN_PARAGRAPHS:
            raise PredictorError(f"Paragraphs may have {_MOST_IN_PARAGRAPHS:,} sentences in all.")
        if self.word and self.mode == "exact":
            raise PredictorError("Exact sampling is not steered, so it can't be given a word.")
        if not 1 <= self.length <= MAX_LENGTH:
            raise PredictorError(f"The length must be from 1 to {MAX_LENGTH:,} words.")

    def for_characters(self) -> "Request":
        """The usual length is meant in words."""
        return replace(self, length=6 * self.length) if self.length == DEFAULT_LENGTH else self
