"""Sample sentences in the mode asked for, with the model's probability for each of their tokens."""

from collections.abc import Collection
from functools import lru_cache
from itertools import chain

import numpy as np

from lm.arrays import Ints
from lm.corpus.corpus import Corpus
from lm.counts.ngrams import Ngrams
from lm.counts.tables import sentence_depths
from lm.generate.context import banned_tokens, seeded, wanted_token
from lm.generate.detokenizer import as_written
from lm.generate.excerpt import Excerpt
from lm.generate.neural import NeuralGenerator
from lm.generate.readable import ReadableSampler
from lm.generate.request import Request
from lm.generate.smoothed import SmoothedGenerator
from lm.model.ngram_model import Model
from lm.model.scoring import score
from lm.model.sentence import Sentence, TokenScore, opening_tokens
from lm.progress import Progress, silent
from lm.suggest.suggester import Suggester


def generate(
    ngrams: Ngrams,
    model: Model,
    request: Request,
    forgotten: Collection[str] = (),
    mixed: Suggester | None = None,
    progress: Progress = silent,
    text: tuple[Corpus, Ints] | None = None,
) -> list[Sentence]:
    """Sentences from the n-gram model alone or, given `mixed`, from all its sources.

    `text` is the training text and the token of each of its forms. Without it, or if it offers no
    sentence, readable ones are drawn from the model, among the words seen after the last token.
    """
    is_walked = request.mode == "readable" and model.order > 1 and bool(ngrams.tokenizer.gap)
    is_walked &= model.table.conventions.sentence_marks  # a walk goes from <s> to </s>
    if (
        text
        and is_walked
        and (found := _readable(ngrams, model, request, forgotten, progress, *text))
    ):
        return found
    generator = NeuralGenerator if mixed and mixed.rescoring.source else SmoothedGenerator
    return generator(ngrams, model, request, forgotten, mixed, progress).run()


def _readable(
    ngrams: Ngrams,
    model: Model,
    request: Request,
    forgotten: Collection[str],
    progress: Progress,
    corpus: Corpus,
    token_of_form: Ints,
) -> list[Sentence]:
    vocabulary, tokenized, random = ngrams.vocabulary, ngrams.tokenizer.tokenized, seeded(request)
    opening = opening_tokens(ngrams.tokenizer, request.prompt)
    prompt = list(map(vocabulary.id, opening))
    topic = next((token for token in reversed(prompt) if vocabulary.is_word[token]), -1)
    banned = banned_tokens(vocabulary, forgotten, request)
    wanted = wanted_token(ngrams, vocabulary, request, banned)
    text = Excerpt(corpus, token_of_form, tokenized, wanted or topic, random)
    banned = banned[text.tokens]
    banned[text.starts] = False
    sampler = ReadableSampler(text, model.order, request, opening, prompt, banned, random, progress)
    draws = sampler.draws(wanted)
    if not draws:
        return []

    drawn = [text.tokens[positions].tolist() for positions, _ in draws]
    stream = np.fromiter(chain.from_iterable(prompt + tokens for tokens in drawn), np.int64)
    scores = score(model, stream, sentence_depths(stream))
    probabilities, orders = scores.probabilities.tolist(), scores.matched.tolist()
    token, typed = lru_cache(maxsize=None)(vocabulary.__getitem__), " ".join(request.prompt.split())
    sentences, at = [], 0
    for (positions, is_copy), tokens in zip(draws, drawn, strict=True):
        forms = [text.spellings[form] for form in text.forms[positions].tolist()]
        spaced = text.is_spaced[positions].tolist()
        written, spans = as_written(typed, opening, forms, spaced, ngrams.tokenizer)
        scored = [TokenScore(a, b, i, probabilities[at + i], orders[at + i]) for a, b, i in spans]
        sentences.append(Sentence(written, (*opening, *map(token, tokens)), tuple(scored), is_copy))
        at += len(opening) + len(tokens)
    return sentences
