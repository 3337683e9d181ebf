"""The choices of what is counted, in which textbooks and toolkits differ."""

from dataclasses import dataclass, field

from lm.errors import ArgumentError, PredictorError, out_of_range

_LARGEST = 10**12
DEFAULT_ORDER, MAX_WORD_ORDER = 4, 6
MAX_ORDER = 12  # for characters, and for other tools' models


@dataclass(frozen=True)
class Conventions:
    closed_vocabulary: bool = False  # True: there is no <unk>, and an unknown word is an error
    sentence_marks: bool = True  # False: no n-gram holds <s> or </s>, and no end is predicted
    min_count: int = 1  # a token seen less often is counted as <unk>
    max_vocabulary: int = 0  # so is any but this many commonest; 0 sets no limit
    listed: tuple[str, ...] = field(default=(), repr=False)  # if any: these words and no others

    def __post_init__(self) -> None:
        if not 1 <= self.min_count <= _LARGEST:
            raise out_of_range("min_count", "--min-count", "be from 1 to 10^12")
        if not 0 <= self.max_vocabulary <= _LARGEST:
            raise out_of_range("max_vocabulary", "--vocabulary", "be from 0 (no limit) to 10^12")
        if self.listed and (self.min_count > 1 or self.max_vocabulary or self.closed_vocabulary):
            raise PredictorError(
                "A listed vocabulary goes with no other limit, and needs its <unk>."
            )
        if self.closed_vocabulary and self.limits_vocabulary:
            problem = "A closed vocabulary has no <unk> for the rarer words to become."
            raise ArgumentError(
                f"{problem} closed_vocabulary goes with neither min_count nor max_vocabulary.",
                f"{problem} Use --open-vocabulary, or else --min-count 1 and --vocabulary 0.",
            )

    @property
    def limits_vocabulary(self) -> bool:
        return self.min_count > 1 or self.max_vocabulary > 0 or bool(self.listed)

    @property
    def is_textbook(self) -> bool:
        """Such a model can't be mixed with sources that have <unk> and sentence marks."""
        return self.closed_vocabulary or not self.sentence_marks


USUAL = Conventions()


def check_order(order: int, characters: bool = False) -> None:
    if not 1 <= order <= (most := MAX_ORDER if characters else MAX_WORD_ORDER):
        raise PredictorError(f"The order must be from 1 to {most}, not {order}.")
