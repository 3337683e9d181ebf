"""What every way of drawing shares: the prompt, the banned tokens, the seed and the scores."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

import numpy as np

from lm.arrays import Floats, Ints
from lm.counts.ngrams import Ngrams
from lm.errors import PredictorError
from lm.generate.detokenizer import Places
from lm.generate.request import Request
from lm.mixture.lexicon import Lexicon
from lm.model.ngram_model import Model
from lm.model.scoring import score_sentences
from lm.model.sentence import Sentence, TokenScore, opening_tokens
from lm.progress import Progress
from lm.redaction import PLACEHOLDERS
from lm.text.forgotten import forgotten_ids
from lm.text.vocabulary import END, START, UNKNOWN


class SentenceDraft(NamedTuple):
    """A sentence that is written out, and not yet scored."""

    drawn: list[int]  # the tokens after the prompt
    text: str
    spans: Places
    is_copy: bool


@dataclass
class BaseGenerator:
    ngrams: Ngrams
    model: Model
    request: Request
    forgotten: Collection[str]
    progress: Progress
    lexicon: Lexicon  # tokens are drawn as its ids

    def __post_init__(self) -> None:
        request, self.vocabulary = self.request, self.lexicon.vocabulary
        self.token = lru_cache(maxsize=None)(self.vocabulary.__getitem__)
        self.opening = opening_tokens(self.ngrams.tokenizer, request.prompt)
        self.prompt = list(map(self.vocabulary.id, self.opening))
        # A negative seed is as good as any other.
        self.random = np.random.default_rng(None if request.seed is None else request.seed % 2**64)
        self.exact = request.mode == "exact"  # then only the forgotten words are banned
        self.banned = np.zeros(len(self.vocabulary), dtype=bool)
        self.banned[forgotten_ids(self.vocabulary, self.forgotten)] = True
        self.banned[[UNKNOWN, *map(self.vocabulary.id, PLACEHOLDERS)]] = not self.exact
        self.banned[[START, END]] = True, False
        self.wanted = self._wanted_token()

    def _wanted_token(self) -> int:
        """The one that a sentence must yet hold; UNKNOWN if there is none."""
        word, tokens = self.request.word, self.ngrams.tokenizer.tokens(self.request.word)
        if word and len(tokens) != 1:
            raise PredictorError(f"Ask for one word; {word!r} is {len(tokens)} tokens.")
        if not tokens or tokens[0] in self.ngrams.tokenizer.tokens(self.request.prompt):
            return UNKNOWN
        if self.banned[wanted := self.vocabulary.id(tokens[0])]:
            raise PredictorError(f"The model does not have the word {word!r}.")
        return wanted

    def _sentences(self, drafts: list[SentenceDraft]) -> list[Sentence]:
        stream = self._stream([draft.drawn for draft in drafts])
        shares, orders = (values.tolist() for values in self._scores(stream))
        sentences, at = [], 0
        for drawn, text, spans, is_copy in drafts:
            tokens = (*self.opening, *map(self.token, drawn))
            scored = [TokenScore(a, b, i, shares[at + i], orders[at + i]) for a, b, i in spans]
            sentences.append(Sentence(text, tokens, tuple(scored), is_copy))
            at += len(tokens)
        return sentences

    def _stream(self, draws: list[list[int]]) -> Ints:
        """Each draw after the prompt, end to end, in the ids that `_scores` takes."""
        return np.fromiter(chain.from_iterable(self.prompt + draw for draw in draws), np.int64)

    def _scores(self, stream: Ints) -> tuple[Floats, Ints]:
        return score_sentences(self.model, stream)
