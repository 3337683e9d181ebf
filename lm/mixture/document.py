"""The mixture as it follows one document: its tokens, its adapted weights, its last prediction."""

from typing import NamedTuple

from lm.mixture.adaptation import RECENT_TOKENS, AdaptedMixture
from lm.mixture.engine import Engine
from lm.mixture.history import MAX_NEW_WORDS, History, IncrementalReader, OpenVocabulary
from lm.mixture.interpolation import MixedPrediction
from lm.mixture.recent import RecentWriting, SavedText
from lm.mixture.top_k import DenseTopK, TopK
from lm.mixture.window import AFTER_CURSOR, STEP, WINDOW
from lm.text.abbreviations import ABBREVIATION_DOT
from lm.text.spacing import needs_space


class NextToken(NamedTuple):
    """The distribution of the token at the cursor: to ask about one word, and to search."""

    mixed: MixedPrediction
    top_k: TopK | DenseTopK


class DocumentModel:
    """Call it with the engine's lock held. A result may be invalid after the next call."""

    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self._saved: tuple[SavedText, ...] = ()
        self._last_after = ""
        self._reset()

    def _reset(self) -> None:
        engine = self.engine
        self.words = OpenVocabulary(engine.lexicon.vocabulary, engine.ngrams.tokenizer)
        self._before, self._after = IncrementalReader(self.words), IncrementalReader(self.words)
        self._mixture = AdaptedMixture(engine.mixture, self.words)
        # The last few predictions, with the text of each, by the number of tokens before it. A
        # phrase looks some words ahead, and the typist then comes back or follows.
        self._last: dict[int, tuple[str, NextToken]] = {}
        self._is_saved_read = False

    def use_saved(self, texts: tuple[SavedText, ...]) -> None:
        """The user's recent writing, from now on."""
        if texts != self._saved and self.engine.auxiliary:
            self._saved, self._is_saved_read, self._last = texts, False, {}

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
            stand_in = self.words.tokenizer.gap + stand_in
        return self.predict_last(before + stand_in, after)

    def predict_last(self, text: str, after: str) -> NextToken:
        """The prediction for the place of the last token of `text`."""
        after = after[:AFTER_CURSOR] if self.engine.auxiliary else ""
        if after != self._last_after:
            self._last, self._last_after = {}, after
        for earlier, at in self._last.values():
            if earlier == text:
                return at
        if len(self.words.new) > MAX_NEW_WORDS - 2 * (WINDOW + STEP):
            self._reset()
        if not self._is_saved_read:
            self._read_saved()
        history, unchanged = self._before.read(text, drop_last=True)
        self._mixture.forget_from(unchanged)
        # A prediction shares the reader's arrays, so it holds while its tokens are unchanged.
        oldest = len(history) - RECENT_TOKENS
        self._last = {n: one for n, one in self._last.items() if oldest < n <= unchanged}
        if len(history) in self._last:
            at = self._last[len(history)][1]
        else:
            mixed = self._mixture.predict(history, self._read_after(after))
            at = NextToken(mixed, TopK(self.engine.space, mixed))
        self._last[len(history)] = text, at
        return at

    def _ends_in_abbreviation(self, text: str) -> bool:
        """After one, the sentence more often goes on than not."""
        last = text[-20:].rstrip(" ").rpartition(" ")[2]
        return last.endswith(".") and self.words.tokenizer.split(last)[0][-1:] == [ABBREVIATION_DOT]

    def _read_saved(self) -> None:
        mixture, saved, self._is_saved_read = self._mixture, self._saved, True
        mixture.recent = RecentWriting(self.words, saved, mixture.recent) if saved else None
        mixture.forget_from(0)

    def _read_after(self, after: str) -> History | None:
        # The rest of the word at the cursor is not a word, so start at the next space.
        rest = after[len(after.split(maxsplit=1)[0]) :] if after[:1].strip() else after
        return self._after.read(rest)[0] if rest.strip() else None
