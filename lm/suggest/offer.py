"""One word on offer at the cursor."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Offer:
    word: str  # whole, and cased for its place
    probability: float  # P(word | the words before it)
    typed: str = ""  # the letters before the cursor that it replaces
    is_correction: bool = False  # it does not begin with them, even without accents and case
    is_snippet: bool = False  # `word` is the user's stored text, and `probability` is just 1
