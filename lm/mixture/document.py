"""The mixture as it follows one document: its tokens, its adapted weights, its last prediction."""

from typing import NamedTuple

from lm.mixture.adaptation import AdaptedMixture
from lm.mixture.engine import Engine
from lm.mixture.history import MAX_NEW_WORDS, History, IncrementalReader, OpenVocabulary
from lm.mixture.interpolation import MixedPrediction
from lm.mixture.top_k import TopK
from lm.mixture.window import AFTER_CURSOR, STEP, WINDOW
from lm.text.abbreviations import ABBREVIATION_DOT
from lm.text.spacing import needs_space


class NextToken(NamedTuple):
    """The distribution of the token at the cursor: to ask about one word, and to search."""

    mixed: MixedPrediction
    top_k: TopK


class DocumentModel:
    """Call it with the engine's lock held. A result is valid until the next call."""

    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self._reset()

    def _reset(self) -> None:
        engine = self.engine
        self.words = OpenVocabulary(engine.lexicon.vocabulary, engine.ngrams.tokenizer)
        self._before, self._after = IncrementalReader(self.words), IncrementalReader(self.words)
        self._mixture = AdaptedMixture(engine.mixture, self.words)
        self._last: NextToken | None = None
        self._last_texts, self._last_length = ("", ""), 0

    def predict(self, before: str, word: str, after: str, is_begun: bool = False) -> NextToken:
        """The prediction for the place of `word`, of which only the case matters.

        `is_begun` says that the word follows `before` at once, with no space to be added.
        """
        # Whether "etc." or "…" ended the sentence depends on the case of the next word, so a
        # letter stands in for that word. After a plain word the case can't matter, and keeping to
        # one letter there lets every key of the word reuse the same prediction.
        between_words = before[-1:] == " " and (before[-2:-1].isalpha() or before[-2:-1] == ",")
        is_lower = word[:1].islower() if word else self._ends_in_abbreviation(before)
        stand_in = "x" if is_lower and not between_words else "X"
        if not is_begun and (self.words.tokenizer.tokenized or needs_space(before)):
            stand_in = f" {stand_in}"
        return self.predict_last(before + stand_in, after)

    def predict_last(self, text: str, after: str) -> NextToken:
        """The prediction for the place of the last token of `text`."""
        after = after[:AFTER_CURSOR] if self.engine.auxiliary else ""
        if self._last is not None and self._last_texts == (text, after):
            return self._last
        if len(self.words.new) > MAX_NEW_WORDS - 2 * (WINDOW + STEP):
            self._reset()
        history, unchanged = self._before.read(text, drop_last=True)
        is_same = unchanged == len(history) == self._last_length and after == self._last_texts[1]
        if self._last is None or not is_same:
            mixed = self._mixture.predict(history, unchanged, self._read_after(after))
            self._last = NextToken(mixed, TopK(self.engine.space, mixed))
        self._last_texts, self._last_length = (text, after), len(history)
        return self._last

    def _ends_in_abbreviation(self, text: str) -> bool:
        """After one, the sentence more often goes on than not."""
        last = text[-20:].rstrip(" ").rpartition(" ")[2]
        return last.endswith(".") and self.words.tokenizer.split(last)[0][-1:] == [ABBREVIATION_DOT]

    def _read_after(self, after: str) -> History | None:
        # The rest of the word at the cursor is not a word, so start at the next space.
        rest = after[len(after.split(maxsplit=1)[0]) :] if after[:1].strip() else after
        return self._after.read(rest)[0] if rest.strip() else None
