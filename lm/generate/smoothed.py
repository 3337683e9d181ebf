"""Sentences drawn from the smoothed distribution: exactly, or again if they come out badly."""

import re
from collections.abc import Collection
from functools import cached_property, lru_cache, partial
from itertools import chain

import numpy as np

from lm.arrays import Floats, Ints, Mask, locate
from lm.counts.ngrams import Ngrams
from lm.counts.tables import Counts, sentence_depths, sentence_hashes
from lm.counts.trie import MISSING, Trie
from lm.errors import PredictorError
from lm.generate.context import banned_tokens, seeded, wanted_token
from lm.generate.detokenizer import detokenize
from lm.generate.excerpt import SECOND_SCRIPT
from lm.generate.request import Request
from lm.mixture.lexicon import Lexicon
from lm.model.ngram_model import Model
from lm.model.sampling import Distribution, Sampler
from lm.model.scoring import score
from lm.model.sentence import Sentence, TokenScore, opening_tokens
from lm.progress import Progress, silent
from lm.suggest.suggester import Suggester
from lm.text.vocabulary import END, KEY_BYTES, UNKNOWN

ATTEMPTS = 20
_BATCH = 4_000
# What can be wrong with a draw, from the least bad.
_FINE, _CUT_SHORT, _COPY, _WORDLESS = range(4)
_PULL = 30  # how much likelier a token gets if the wanted word can follow it


class SmoothedGenerator:
    """Works in the ids of the lexicon, which without `mixed` are the model's own."""

    attempts = ATTEMPTS
    FIRST_OTHER_SCRIPT = 0xCD  # as a first byte of UTF-8: Greek is the first script after Latin

    def __init__(
        self,
        ngrams: Ngrams,
        model: Model,
        request: Request,
        forgotten: Collection[str],
        mixed: Suggester | None = None,
        progress: Progress = silent,
        lexicon: Lexicon | None = None,
    ) -> None:
        self.progress = progress
        self.sentences: list[Sentence] = []
        self.ngrams, self.model, self.request, self.mixed = ngrams, model, request, mixed
        self.lexicon = mixed.lexicon if mixed else lexicon or Lexicon.of_model(ngrams)
        self.vocabulary = vocabulary = self.lexicon.vocabulary
        self.exact = request.mode == "exact"
        self.opening = opening_tokens(ngrams.tokenizer, request.prompt)
        self.prompt = [vocabulary.id(token) for token in self.opening]
        self.banned, self.random = banned_tokens(vocabulary, forgotten, request), seeded(request)
        self.wanted = wanted_token(ngrams, vocabulary, request, self.banned)
        self.is_latin = vocabulary.keys.view(np.uint8)[::KEY_BYTES] < self.FIRST_OTHER_SCRIPT
        self.token = lru_cache(maxsize=None)(vocabulary.__getitem__)
        self.spell = lru_cache(maxsize=None)(self._spell)
        self._samplers()

    def _samplers(self) -> None:
        distribution: Distribution | None = self._mixed if self.mixed else None
        if self.request.mode == "readable" and self.model.order > 1:
            distribution = self.after_seen_pairs
        scripts = self._scripts()
        self.samplers = [self._sampler(distribution, other) for other, _ in scripts]
        self.shares = np.array([share for _, share in scripts])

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

    def run(self) -> list[Sentence]:
        while left := min(_BATCH, self.request.count - len(self.sentences)):
            counts = self.random.multinomial(left, self.shares / self.shares.sum()).tolist()
            draw = self._exact_draws if self.exact else self._best_draws
            draws = chain.from_iterable(map(draw, self.samplers, counts))
            self.sentences += self._write(list(draws))
        if self.wanted and not all(self.token(self.wanted) in one.tokens for one in self.sentences):
            raise PredictorError(f"Too few sentences came out with {self.request.word!r} in them.")
        return self.sentences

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
        written = [
            token for token in (*self.opening, self.request.word or "<s>") if token[0].isalpha()
        ]
        return [scripts[written[-1].encode()[0] >= self.FIRST_OTHER_SCRIPT]] if written else scripts

    def after_seen_pairs(self, sentence: list[int]) -> Floats:
        """The model's distribution over the tokens seen after the last one, if there are any."""
        weights, trie = self.model.distribution(sentence), self.model.trie
        if self.model.order < 2:
            return weights
        first, end = trie.children[1][sentence[-1] : sentence[-1] + 2].tolist()
        followers = trie.words[2][first:end]
        if self.banned[followers].all():
            return weights
        seen = np.zeros(len(weights))
        seen[followers] = weights[followers]
        return seen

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
        for _ in range(self.attempts):
            if not wanted:
                break
            # Marks do not count towards the length, so there is room for some.
            draws = sampler.continuations(
                self.prompt, len(wanted), self.request.length * 5 // 4 + 3
            )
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
        judged, length = [], self.request.length
        is_word = self.vocabulary.is_word
        for draw, is_copy in zip(draws, self.copies(draws), strict=True):
            words = np.flatnonzero(is_word[draw] if is_word.any() else np.array(draw) != END)
            if not len(words) or (
                self.wanted and self.wanted not in draw[: words[:length][-1] + 1]
            ):
                fault = _WORDLESS
            elif len(words) > length or draw[-1] != END:
                fault, draw = _CUT_SHORT, [*draw[: words[:length][-1] + 1], END]
            else:
                fault = _COPY if is_copy else _FINE
            judged.append((fault, draw[:-1]))
        return judged

    def copies(self, draws: list[list[int]]) -> list[bool]:
        table = self.model.table
        if not isinstance(table, Counts):
            return [False] * len(draws)
        hashes = sentence_hashes(self._own_stream(draws))
        is_sentence = (locate(table.sentence_hashes, hashes) >= 0).tolist()
        # A short one may also be the end of a longer sentence.
        return [
            whole or (len(self.prompt) + len(draw) <= table.trie.order + 1 and self._is_ngram(draw))
            for draw, whole in zip(draws, is_sentence, strict=True)
        ]

    def _is_ngram(self, draw: list[int]) -> bool:
        return self.model.trie.find(self._own_stream([draw])[1:].tolist()) != MISSING

    def _own_stream(self, draws: list[list[int]]) -> Ints:
        stream = np.fromiter(chain.from_iterable(self.prompt + draw for draw in draws), np.int64)
        return self.lexicon.model_ids.from_lexicon[stream] if self.mixed else stream

    def _write(self, draws: list[tuple[int, list[int]]]) -> list[Sentence]:
        stream = self._own_stream([draw for _, draw in draws])
        probabilities, orders = (x.tolist() for x in self._scores(stream, sentence_depths(stream)))
        sentences, at = [], 0
        for fault, draw in draws:
            tokens = [*self.opening, *map(self.token, draw)]
            spelled = list(map(self.spell, draw, [self.prompt[-1], *draw]))
            prompt, tokenizer = (
                re.sub(r"\s+", " ", self.request.prompt).lstrip(),
                self.ngrams.tokenizer,
            )
            text, spans = detokenize(prompt, tokens, spelled, tokenizer, not self.exact)
            scored = [
                TokenScore(a, b, i, probabilities[at + i], orders[at + i]) for a, b, i in spans
            ]
            is_copy = fault == _COPY or (self._one_sentence and not self.exact)
            sentences.append(Sentence(text, tuple(tokens), tuple(scored), is_copy))
            at += len(tokens)
        return sentences

    def _scores(self, stream: Ints, depths: Ints) -> tuple[Floats, Ints]:
        scores = score(self.model, stream, depths)
        return scores.probabilities, scores.matched

    def _spell(self, word: int, previous: int) -> str:
        if not self.mixed:
            return self.ngrams.spell(word, previous)
        own = self.mixed.own.own_id
        name = self.lexicon.names[word] if self.lexicon.names else ""
        return name or (
            self.ngrams.spell(own(word), own(previous)) if own(word) else self.token(word)
        )

    def _mixed(self, sentence: list[int]) -> Floats:
        assert self.mixed
        return self.mixed.distribution([self.token(word) for word in sentence[1:]])
