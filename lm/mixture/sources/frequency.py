"""How common each word is in the language at large, whatever the context."""

from lm.arrays import Floats
from lm.explanation import LevelExplanation, at_large
from lm.languages.names import NAMES
from lm.mixture.sources.source import Background, BackgroundPrediction, Context, Prediction, Source
from lm.smoothing.method import figure


class GeneralWords(Source, BackgroundPrediction):
    key, part = "words", "word frequencies"

    def __init__(self, language: str, frequencies: Floats) -> None:
        self.name = at_large(NAMES[language])
        self.background = Background(frequencies)

    def predict(self, context: Context) -> Prediction:
        return self

    def features(self) -> dict[str, float]:
        return {"present": 1.0}

    def explain(self, word: int) -> tuple[LevelExplanation, ...]:
        if not (share := self.probability(word)):
            return (LevelExplanation(1, (), "unseen", "not listed", "The list lacks this word."),)
        remark = f"About one word in {1 / share:,.0f} of general text is this one."
        return (LevelExplanation(1, (), "seen", figure(share), remark, share, frequency=share),)
