"""Sentences drawn from the smoothed distribution: exactly, or again if they come out badly."""

import re
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from itertools import chain

import numpy as np

from lm.arrays import Floats, Ints, Mask, locate
from lm.counts.tables import Counts, sentence_hashes
from lm.counts.trie import MISSING, Trie
from lm.errors import PredictorError
from lm.generate.base import BaseGenerator, SentenceDraft
from lm.generate.detokenizer import Places, detokenize
from lm.generate.excerpt import SECOND_SCRIPT
from lm.model.sampling import Distribution, Sampler
from lm.model.sentence import Sentence
from lm.suggest.suggester import Suggester
from lm.text.vocabulary import END, KEY_BYTES, UNKNOWN

_BATCH = 4_000
# What can be wrong with a draw, from the least bad.
_FINE, _CUT_SHORT, _COPY, _WORDLESS = range(4)
_PULL = 30  # how much likelier a token gets if the wanted word can follow it


@dataclass
class SmoothedGenerator(BaseGenerator):
    mixed: Suggester | None = None  # to draw from all of its sources, and not the model alone

    attempts = 20  # the most draws for one sentence
    FIRST_OTHER_SCRIPT = 0xCD  # as a first byte of UTF-8: Greek is the first script after Latin

    def __post_init__(self) -> None:
        super().__post_init__()
        self.sentences: list[Sentence] = []
        self.is_latin = self.vocabulary.keys.view(np.uint8)[::KEY_BYTES] < self.FIRST_OTHER_SCRIPT
        self.spell = lru_cache(maxsize=None)(self._spell)

    def run(self) -> list[Sentence]:
        samplers, shares = self._samplers()
        draw = self._exact_draws if self.exact else self._best_draws
        while left := min(_BATCH, self.request.count - len(self.sentences)):
            counts = self.random.multinomial(left, shares / shares.sum()).tolist()
            draws = chain.from_iterable(map(draw, samplers, counts))
            self.sentences += self._sentences([self._draft(*one) for one in draws])
        if self.wanted and not all(self.token(self.wanted) in one.tokens for one in self.sentences):
            raise PredictorError(f"Too few sentences came out with {self.request.word!r} in them.")
        return self.sentences

    def _samplers(self) -> tuple[list[Sampler], Floats]:
        """One for each kind of sentence, and the share of each kind."""
        distribution: Distribution | None = self._mixed if self.mixed else None
        if self.request.mode == "readable" and self.model.order > 1:
            distribution = self.after_seen_pairs
        others, shares = zip(*self._scripts(), strict=True)
        return [self._sampler(distribution, other) for other in others], np.array(shares)

    def _sampler(self, distribution: Distribution | None, other: Mask | bool = False) -> Sampler:
        if self.wanted:
            distribution = partial(self._steered, distribution or self.model.distribution)
        banned, decoding = self.banned | other, self.request.decoding
        return Sampler(self.model, banned, decoding, self.random, distribution, self._report)

    def _steered(self, distribution: Distribution, sentence: list[int]) -> Floats:
        """Towards the tokens that the wanted word has followed, and from them to that word."""
        weights = distribution(sentence)
        if self.wanted in sentence:
            return weights
        weights[self._before_wanted] *= _PULL
        if sentence[-1] in self._before_wanted or not len(self._before_wanted):
            weights[self.wanted] = weights.sum() * (_PULL if len(self._before_wanted) else 0.2)
        return weights

    @cached_property
    def _before_wanted(self) -> Ints:
        found = [np.zeros(0, np.intp)]
        for trie, to_lexicon in self._tries():
            if trie.order > 1:
                found.append(to_lexicon[trie.parents(2)[to_lexicon[trie.words[2]] == self.wanted]])
        return np.concatenate(found)

    def _tries(self) -> list[tuple[Trie, Ints]]:
        return [(self.model.trie, self.lexicon.from_model)]

    def _report(self) -> None:
        self.progress("Drawing", len(self.sentences) / self.request.count)

    def _scripts(self) -> list[tuple[Mask, float]]:
        """For each script that a sentence may be in, the words it rules out and its share.

        Backing off to single words would otherwise hop between, say, English and Russian.
        """
        is_word, is_latin = self.vocabulary.is_word, self.is_latin
        uses = np.zeros(len(is_word))
        if self.model.is_counted:
            uses[self.lexicon.from_model] = self.ngrams.counts.raw[1][:]
        latin, other = uses[is_word & is_latin].sum(), uses[is_word & ~is_latin].sum()
        if self.exact or min(latin, other) <= SECOND_SCRIPT * (latin + other):
            return [(np.zeros_like(is_word), 1.0)]
        scripts = [(is_word & ~is_latin, latin), (is_word & is_latin, other)]
        written = [token for token in (*self.opening, self.request.word) if token[:1].isalpha()]
        return [scripts[written[-1].encode()[0] >= self.FIRST_OTHER_SCRIPT]] if written else scripts

    def after_seen_pairs(self, sentence: list[int]) -> Floats:
        """The model's distribution over the tokens seen after the last one, if there are any."""
        weights, trie = self.model.distribution(sentence), self.model.trie
        if self.model.order < 2:
            return weights
        followers = trie.words[2][trie.extending(1, sentence[-1])]
        return weights if self.banned[followers].all() else only(followers, weights)

    def _exact_draws(self, sampler: Sampler, count: int) -> list[tuple[int, list[int]]]:
        """(fault, tokens) for the first draws that come, cut only where they pass the length."""
        length, judged = self.request.length, []
        # Marks do not count towards the length, so there is room for many.
        draws = sampler.continuations(self.prompt, count, 2 * length + 10)
        for draw, is_copy in zip(draws, self.copies(draws), strict=True):
            words = np.flatnonzero(self.vocabulary.is_word[draw] | np.equal(draw, UNKNOWN))
            if len(words) > length:
                judged.append((_CUT_SHORT, draw[: words[length - 1] + 1]))
            elif draw[-1] != END:
                judged.append((_CUT_SHORT, draw))
            else:
                judged.append((_COPY if is_copy else _FINE, draw[:-1]))
        return judged

    def _best_draws(self, sampler: Sampler, count: int) -> list[tuple[int, list[int]]]:
        """(fault, tokens) for each sentence: the first fine draw, or else the least bad."""
        best: list[tuple[int, list[int]]] = [(_WORDLESS, [])] * count
        wanted = list(range(count))
        acceptable = (_FINE, _COPY) if self.request.allow_copies or self._one_sentence else (_FINE,)
        limit = self.request.length * 5 // 4 + 3  # with room for marks, which are no words
        for _ in range(self.attempts):
            if not wanted:
                break
            draws = sampler.continuations(self.prompt, len(wanted), limit)
            for index, judged in zip(wanted, self._judge(draws), strict=True):
                if judged[0] in acceptable or judged[0] < best[index][0]:
                    best[index] = judged
            wanted = [index for index in wanted if best[index][0] not in acceptable]
        return best

    @property
    def _one_sentence(self) -> bool:
        """With one sentence to learn from, a new one could only be the same words shuffled."""
        return isinstance(self.model.table, Counts) and len(self.model.table.sentence_hashes) == 1

    def _judge(self, draws: list[list[int]]) -> list[tuple[int, list[int]]]:
        judged, length, is_word = [], self.request.length, self.vocabulary.is_word
        for draw, is_copy in zip(draws, self.copies(draws), strict=True):
            words = np.flatnonzero(is_word[draw] if is_word.any() else np.array(draw) != END)
            fitting = draw[: words[:length][-1] + 1] if len(words) else []
            if not fitting or (self.wanted and self.wanted not in fitting):
                fault = _WORDLESS
            elif len(words) > length or draw[-1] != END:
                fault, draw = _CUT_SHORT, [*fitting, END]
            else:
                fault = _COPY if is_copy else _FINE
            judged.append((fault, draw[:-1]))
        return judged

    def copies(self, draws: list[list[int]]) -> list[bool]:
        table = self.model.table
        if not isinstance(table, Counts):
            return [False] * len(draws)
        hashes = sentence_hashes(self._stream(draws))
        is_sentence = (locate(table.sentence_hashes, hashes) >= 0).tolist()
        # A short one may also be the end of a longer sentence.
        return [
            whole or (len(self.prompt) + len(draw) <= table.trie.order + 1 and self._is_ngram(draw))
            for draw, whole in zip(draws, is_sentence, strict=True)
        ]

    def _is_ngram(self, draw: list[int]) -> bool:
        return self.model.trie.find(self._stream([draw])[1:].tolist()) != MISSING

    def _stream(self, draws: list[list[int]]) -> Ints:
        stream = super()._stream(draws)
        return self.lexicon.model_ids.from_lexicon[stream] if self.mixed else stream

    def _draft(self, fault: int, drawn: list[int]) -> SentenceDraft:
        prompt = re.sub(r"\s+", " ", self.request.prompt).lstrip()
        is_copy = fault == _COPY or (self._one_sentence and not self.exact)
        return SentenceDraft(drawn, *self._written(prompt, drawn, mend=not self.exact), is_copy)

    def _written(self, prompt: str, drawn: list[int], mend: bool) -> tuple[str, Places]:
        tokens = [*self.opening, *map(self.token, drawn)]
        spelled = list(map(self.spell, drawn, [self.prompt[-1], *drawn]))
        return detokenize(prompt, tokens, spelled, self.ngrams.tokenizer, mend)

    def _spell(self, word: int, previous: int) -> str:
        if not self.mixed:
            return self.ngrams.spell(word, previous)
        own = self.mixed.own.own_id
        if self.lexicon.names and (name := self.lexicon.names[word]):
            return name
        return self.ngrams.spell(own(word), own(previous)) if own(word) else self.token(word)

    def _mixed(self, sentence: list[int]) -> Floats:
        assert self.mixed
        return self.mixed.distribution([self.token(word) for word in sentence[1:]])


def only(tokens: Ints, weights: Floats) -> Floats:
    """`weights` with a zero for every other token."""
    kept = np.zeros(len(weights))
    kept[tokens] = weights[tokens]
    return kept
