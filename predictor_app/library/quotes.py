"""Finds passages in the stored texts: the user's, and the samples."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple, Self

import numpy as np

from lm.corpus.concordance import occurrences
from lm.corpus.signatures import signature
from lm.corpus.stored_text import StoredText
from lm.explanation import EVERYDAY_SOURCE, Explanation
from lm.general.samples import SAMPLE_FOLDER, Samples
from lm.text.forgotten import without_forgotten
from lm.text.tokenizer import PROSE, Tokenizer
from lm.text.vocabulary import SPECIAL_TOKENS, UNKNOWN
from predictor_app.library.journal import JournalEntry
from predictor_app.library.stored import StoredModel

QUOTES = 3
_LONGEST_QUOTED = 12  # tokens of a match


@dataclass(frozen=True)
class Quote:
    """A place in the user's files."""

    file: str
    line: int | None  # None where the format has no lines
    before: str
    match: str
    after: str


class Quotable(NamedTuple):
    text: StoredText
    id_of: Callable[[str], int]  # of a token; UNKNOWN if the text lacks it
    place_of: Callable[[int], tuple[str, bool]]  # a document's path, and whether it has lines
    tokenizer: Tokenizer = PROSE

    @classmethod
    def of_model(cls, stored: StoredModel) -> list[Self]:
        def place_of(document: int) -> tuple[str, bool]:
            return stored.sources[document].path, stored.sources[document].has_lines

        id_of, tokenizer = stored.ngrams.vocabulary.id, stored.ngrams.tokenizer
        return [cls(stored.text, id_of, place_of, tokenizer)] if stored.text else []

    @classmethod
    def of_samples(cls, samples: Samples) -> Self:
        id_of, files = samples.ngrams.vocabulary.id, samples.files
        return cls(samples.text, id_of, lambda at: (str(SAMPLE_FOLDER / files[at]), True))

    @classmethod
    def of_entry(cls, entry: JournalEntry) -> Self:
        ids = {token: at for at, token in enumerate(SPECIAL_TOKENS)}
        tokens = entry.corpus.tokens(PROSE).unpack()
        text = StoredText(entry.corpus, np.array([ids.setdefault(t, len(ids)) for t in tokens]))
        place = entry.saved.path, entry.has_lines
        return cls(text, lambda token: ids.get(token, UNKNOWN), lambda _: place)


def find_quotes(
    texts: Mapping[str, Callable[[], Iterable[Quotable]]],
    explanation: Explanation,
    forgotten: Collection[str],
) -> list[Quote]:
    """The first places with the longest n-gram that matched. `texts` has those of some sources."""
    matched = [
        (source.name, level)
        for source in explanation.sources
        for level in source.levels
        if source.name in texts and level.raw_count and explanation.known
    ]
    # The user's own words are quoted rather than ours, unless they have only the bare word.
    matched.sort(
        key=lambda one: (one[1].order > 1, one[0] != EVERYDAY_SOURCE, one[1].order), reverse=True
    )
    for name, level in matched[:2]:
        ngram = (*level.context, explanation.token)[-_LONGEST_QUOTED:]
        found = (quote for text in texts[name]() for quote in _quotes(text, ngram, forgotten))
        if quotes := list(islice(found, min(QUOTES, level.raw_count))):
            return quotes
    return []


def _quotes(one: Quotable, ngram: Sequence[str], forgotten: Collection[str]) -> Iterator[Quote]:
    ids = [*map(one.id_of, ngram)]
    if any(not word and token != "<unk>" for word, token in zip(ids, ngram, strict=True)):
        return
    for place in occurrences(one.text.corpus, one.text.token_of_form, ids, one.tokenizer):
        path, has_lines = one.place_of(place.document)
        parts = place.before, place.match, place.after
        before, match, after = (without_forgotten(part, forgotten) for part in parts)
        yield Quote(path, place.line if has_lines else None, before, match, after)


def find_signature(texts: Iterable[Quotable], tokenizer: Tokenizer, closing: str) -> str:
    """What the user writes under a closing such as "Best regards,"; empty if nothing."""
    tokens = [*map(tokenizer.fold, tokenizer.forms(closing))]
    numbered = ((one.text, [*map(one.id_of, tokens)]) for one in texts)
    return signature((text, ids) for text, ids in numbered if all(ids))
