"""How common each word is in the language at large, whatever the context."""

from lm.arrays import Floats
from lm.explanation import LevelExplanation, at_large
from lm.languages.names import NAMES
from lm.mixture.sources.source import Background, Context, Prediction, Source, Terms
from lm.smoothing.method import figure


class GeneralWords(Source, Prediction):
    key, part = "words", "word frequencies"

    def __init__(self, language: str, frequencies: Floats) -> None:
        self.name = at_large(NAMES[language])
        self.background = Background(frequencies)

    def predict(self, context: Context) -> Prediction:
        return self

    def probability(self, word: int) -> float:
        frequencies = self.background.shares
        return float(frequencies.item(word)) if word < len(frequencies) else 0.0

    def features(self) -> dict[str, float]:
        return {"present": 1.0}

    def terms(self) -> Terms:
        return Terms([], self.background, 1.0)

    def explain(self, word: int) -> tuple[LevelExplanation, ...]:
        if not (share := self.probability(word)):
            return (LevelExplanation(1, (), "unseen", "not listed", "The list lacks this word."),)
        rarity = f"{1 / share:,.0f}"
        remark = f"About one word in {rarity} of general text is this one."
        return (LevelExplanation(1, (), "seen", figure(share), remark, share, frequency=share),)
