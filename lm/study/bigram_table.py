"""The textbook's bigram tables for a few words: counts, probabilities and adjusted counts.

c*(h w) = P(w | h) c(h): the count from which maximum likelihood would give that probability.
"""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from lm.counts.ngrams import Ngrams
from lm.counts.tables import Counts
from lm.errors import PredictorError
from lm.model.backoff import ZERO
from lm.model.ngram_model import Model
from lm.smoothing.followers import Followers
from lm.text.forgotten import holds_forgotten
from lm.text.vocabulary import END, SPECIAL_TOKENS, START, UNKNOWN

_MARK = re.compile("</?s>", re.IGNORECASE)


@dataclass(frozen=True)
class ContextRow:
    """What follows one word. Each list has a value a column. An imported model has no counts."""

    context: str
    context_count: int | None  # c(h), the sum of the row over the whole vocabulary
    counts: list[int] | None
    probabilities: list[float]
    adjusted_counts: list[float] | None  # None also for scores
    seen: list[bool]
    unseen_mass: float | None  # for all words never seen after this one; None for scores


@dataclass(frozen=True)
class BigramTable:
    method: str
    is_probability: bool
    vocabulary_size: int
    tokens: int | None  # N, the sum of all unigram counts
    unigram_counts: dict[str, int] | None
    unknown: list[str]  # these have the figures of <unk>
    known_as: dict[str, str]  # for some of those, the same word in a case that the model has
    columns: list[str]  # without <s>, which follows nothing
    rows: list[ContextRow]  # without </s>, which nothing follows


def table_tokens(ngrams: Ngrams, text: str) -> list[str]:
    """The different tokens of `text`, as the model counts them. It may name <s> and the like."""
    tokenizer, tokens = ngrams.tokenizer, []
    if not tokenizer.tokenized:  # in prose, a mark needs no space around it
        text = _MARK.sub(r" \g<0> ", text)
    for word in text.split():
        if word.lower() in SPECIAL_TOKENS:
            tokens.append(word.lower())
        elif word.startswith("<") and ngrams.vocabulary.id(word) != UNKNOWN:  # a placeholder
            tokens.append(word)
        else:
            tokens += tokenizer.tokens(word)
    return list(dict.fromkeys(tokens))


def commonest_words(ngrams: Ngrams, model: Model, n: int, without: Collection[str]) -> list[str]:
    table, vocabulary = model.table, ngrams.vocabulary
    ids = np.flatnonzero(vocabulary.is_word)
    sizes = table.raw[1][ids] if isinstance(table, Counts) else model.unigram[ids]
    words = (vocabulary[at] for at in ids[np.argsort(-sizes.astype(float), kind="stable")])
    return list(islice((word for word in words if not holds_forgotten(word, without)), n))


def bigram_table(ngrams: Ngrams, model: Model, tokens: Sequence[str]) -> BigramTable:
    """The table of different `tokens` under a model of order 2."""
    assert model.order == 2
    ids = dict(zip(tokens, ngrams.ids(tokens).tolist(), strict=True))
    if {START, END} & {*ids.values()} and not model.table.conventions.sentence_marks:
        raise PredictorError("This model was trained without the sentence marks <s> and </s>.")
    columns = {token: at for token, at in ids.items() if at != START}
    contexts = {token: at for token, at in ids.items() if at != END}
    if not columns or not contexts:
        raise PredictorError("Give at least one word for the table.")
    rows = [_row(model, token, at, list(columns.values())) for token, at in contexts.items()]
    unigram_counts, total = None, None
    if isinstance(model.table, Counts):
        unigrams = model.table.raw[1][:]
        total = int(unigrams.sum())
        # <s> is not counted as a unigram, but there is one for each </s>.
        unigram_counts = {t: int(unigrams[END if at == START else at]) for t, at in ids.items()}
    unknown = [t for t, at in ids.items() if at == UNKNOWN and t not in SPECIAL_TOKENS]
    return BigramTable(
        method=model.method.name,
        is_probability=model.method.is_probability,
        vocabulary_size=model.method.vocabulary_size,
        tokens=total,
        unigram_counts=unigram_counts,
        unknown=unknown,
        known_as={
            token: other
            for token in unknown
            for other in (token.upper(), token.capitalize(), token.lower())
            if ngrams.vocabulary.id(other) != UNKNOWN
        },
        columns=list(columns),
        rows=rows,
    )


def _row(model: Model, token: str, context: int, columns: list[int]) -> ContextRow:
    followers = Followers(model.table, 2, np.array([context]))
    path = model.path([context])
    probabilities = [path.probability(word) for word in columns]
    unseen = None
    if model.method.is_probability:
        left = 1 - float(model.distribution([context])[followers.words].sum())
        unseen = left if left > ZERO * (1 + len(followers.words)) else 0.0
    seen = np.isin(columns, followers.words).tolist()
    if not model.is_counted:
        return ContextRow(token, None, None, probabilities, None, seen, unseen)
    count_of = dict(zip(followers.words.tolist(), followers.counts.tolist(), strict=True))
    total = sum(count_of.values())
    counts = [count_of.get(word, 0) for word in columns]
    adjusted = None if unseen is None else [total * share for share in probabilities]
    return ContextRow(token, total, counts, probabilities, adjusted, seen, unseen)
