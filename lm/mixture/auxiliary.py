"""Chooses the sources that are mixed with a user's n-gram model."""

from lm.counts.ngrams import Ngrams
from lm.mixture.lexicon import IdMap, Lexicon
from lm.mixture.sources.frequency import GeneralWords
from lm.mixture.sources.grammar import Agreement, ClassSource
from lm.mixture.sources.longest_match import LongestMatch
from lm.mixture.sources.ngram import GeneralNgrams
from lm.mixture.sources.ngram_cache import NgramCache, SavedNgrams
from lm.mixture.sources.source import Source
from lm.mixture.sources.unigram_cache import SavedWords, StemCache, UnigramCache
from lm.model.ngram_model import Model


def auxiliary_sources(
    lexicon: Lexicon, trigrams: Ngrams | None, recall: LongestMatch
) -> list[Source]:
    """Those of the lexicon's language. None depends on the model's method or order."""
    sources: list[Source] = [recall, SavedNgrams(), SavedWords(), UnigramCache(), NgramCache()]
    if lexicon.stems:
        sources.append(StemCache(lexicon.stems))
    if trigrams is not None and lexicon.from_phrases is not None:
        ids = IdMap(lexicon.from_phrases, lexicon.vocabulary)
        sources.append(GeneralNgrams(Model(trigrams.table), ids))
    if lexicon.frequencies:
        sources.append(GeneralWords(lexicon.language, lexicon.frequencies[lexicon.language]))
    if lexicon.agreement:
        sources.append(Agreement(lexicon.agreement, lexicon.vocabulary))
    if lexicon.classes:
        # Beside trigrams, the classes need to say less of how a word fits.
        power = 0.7 if lexicon.from_phrases is None else 0.35
        sources.append(ClassSource(lexicon.classes, lexicon.vocabulary, power))
    return sources
