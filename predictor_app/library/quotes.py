"""Finds passages in a model's stored training text."""

from collections.abc import Collection
from dataclasses import dataclass
from itertools import islice

from lm.corpus.concordance import occurrences
from lm.corpus.signatures import signature
from lm.explanation import Explanation
from lm.text.forgotten import without_forgotten
from predictor_app.library.stored import StoredModel

QUOTES = 3


@dataclass(frozen=True)
class Quote:
    """A place in the user's files."""

    file: str
    line: int | None  # None where the format has no lines
    before: str
    match: str
    after: str


def find_quotes(
    stored: StoredModel, explanation: Explanation, forgotten: Collection[str]
) -> list[Quote]:
    """The first places with the longest n-gram that matched, less the `forgotten` words."""
    text, ngrams = stored.text, stored.ngrams
    level = next((level for level in explanation.sources[0].levels if level.raw_count), None)
    if text is None or level is None or not explanation.known:
        return []
    ngram = [ngrams.vocabulary.id(token) for token in (*level.context, explanation.token)]
    found = occurrences(text.corpus, text.token_of_form, ngram, ngrams.tokenizer.tokenized)
    quotes = []
    for place in islice(found, min(QUOTES, level.raw_count)):
        source = stored.sources[place.document]
        line = place.line if source.has_lines else None
        parts = place.before, place.match, place.after
        before, match, after = (without_forgotten(part, forgotten) for part in parts)
        quotes.append(Quote(source.path, line, before, match, after))
    return quotes


def find_signature(stored: StoredModel, closing: str) -> str:
    """What the user writes under a closing such as "Best regards,"; empty if nothing."""
    tokenizer, vocabulary = stored.ngrams.tokenizer, stored.ngrams.vocabulary
    tokens = [vocabulary.id(tokenizer.fold(form)) for form in tokenizer.forms(closing)]
    if stored.text is None or not all(tokens):
        return ""
    return signature(stored.text.corpus, stored.text.token_of_form, tokens)
