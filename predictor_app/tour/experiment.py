"""The n-gram model of a few sentences, with a phrase to ask it about."""

import re
from functools import lru_cache

from lm.counts.conventions import MAX_WORD_ORDER
from lm.counts.ngrams import Ngrams
from lm.errors import PredictorError
from lm.model.ngram_model import Model
from lm.model.sentence import explain_token, score_text
from lm.smoothing.method import Parameters

LONGEST_CORPUS, LONGEST_PHRASE = 20_000, 20  # in characters, and in words


def words_of(text: str) -> list[str]:
    """As in a textbook: no capitals and no marks."""
    return re.findall(r"\w[\w'’-]*", text.lower())


def sentences_of(corpus: str) -> list[str]:
    return [" ".join(words) for words in map(words_of, re.split(r"[.!?\n]", corpus)) if words]


@lru_cache(maxsize=1)
def _counted(corpus: str) -> Ngrams:
    if len(corpus) > LONGEST_CORPUS:
        raise PredictorError("The text is too long for a lesson. Train a model on it instead.")
    if not (sentences := sentences_of(corpus)):
        raise PredictorError("Type a few sentences as the text.")
    return Ngrams.train(["\n".join(sentences)], MAX_WORD_ORDER, tokenized=True)


class Experiment:
    def __init__(
        self, corpus: str, phrase: str, method: str, order: int, parameters: Parameters
    ) -> None:
        """The phrase begins a sentence."""
        self.ngrams, self.words = _counted(corpus), words_of(phrase)[:LONGEST_PHRASE]
        self.model = Model(self.ngrams.table, method, order, parameters)
        if not self.words:
            raise PredictorError("Type a word or two as the phrase.")
        (self.sentence,) = score_text(self.ngrams, self.model, " ".join(self.words), with_end=True)
        self.explanation = explain_token(
            self.ngrams, self.model, self.sentence, self.sentence.scored[-2]
        )
