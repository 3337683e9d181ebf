"""Sentences that show the two things that counts can't do. They are model-written."""

from dataclasses import dataclass

from lm.progress import Progress, silent
from lm.study.neural_comparison import SideBySide, compare_words
from lm.suggest.suggester import Suggester


@dataclass(frozen=True)
class Example:
    title: str
    sentence: str
    word: str  # the one to look at
    look_at: str  # says nothing of the figures, which differ from model to model


EXAMPLES = (
    Example(
        "A long-range dependency",
        "The keys to the cabinet in the old kitchen are lost.",
        "are",
        "Look at “are”. It agrees with “keys”, eight words back: out of an n-gram's sight, but "
        "not of a network's.",
    ),
    Example(
        "A similar word in a new place",
        "I ate a ripe peach, and she ate a ripe plum.",
        "plum",
        "Look at “plum”. Counting “ripe peach” adds nothing to “ripe plum”, but a network can "
        "learn that the two fruits are alike.",
    ),
)


def compare_examples(
    suggester: Suggester, progress: Progress = silent
) -> list[tuple[Example, SideBySide]]:
    return [(one, compare_words(suggester, one.sentence, progress)) for one in EXAMPLES]
