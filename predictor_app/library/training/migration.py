"""Brings a model of format 1, which had other tokens in another order, to format 2.

It needs none of the user's files: a trained model is counted again from its stored text.
"""

from contextlib import suppress
from dataclasses import replace

import numpy as np

from lm.corpus.stored_text import StoredText
from lm.counts.ngrams import Ngrams, count_text
from lm.formats.arpa import read_arpa, write_arpa
from lm.general.cache import GeneralCache
from lm.model.ngram_model import Model
from lm.storage.array_file import save_arrays
from lm.text.tokenizer import SPACES, tokenizer_for
from lm.text.vocabulary import Vocabulary
from predictor_app.library.home import Home
from predictor_app.library.saving import commit, locked_model, new_generation
from predictor_app.library.sources import Changes, SourceList
from predictor_app.library.stored import StoredModel, open_model
from predictor_app.library.training.building import numbered
from predictor_app.library.training.source_reader import SourceReader


def migrated(home: Home, old: StoredModel, cache: GeneralCache) -> StoredModel:
    """It replaces the old model on disk where it may, and otherwise stays in memory."""
    new = _recounted(old, old.text, cache) if old.text else replace(old, ngrams=_sorted(old.ngrams))
    new.manifest = manifest = replace(new.manifest, generation=new_generation(), token_format=2)
    if home.is_private:
        return new
    with suppress(OSError), locked_model(home, old.name, cache.progress) as folder:
        if open_model(old.name, folder).manifest == old.manifest:  # or another process was first
            save_arrays(manifest.file(folder, "ngrams"), new.ngrams.arrays())
            if new.text:
                save_arrays(manifest.file(folder, "text"), new.text.arrays())
            commit(folder, manifest, new.sources.all())
        return open_model(old.name, folder)
    return new


def _recounted(old: StoredModel, stored: StoredText, cache: GeneralCache) -> StoredModel:
    sources, tokenizer = old.sources.all(), tokenizer_for(old.manifest.tokenized)
    reader = SourceReader(tokenizer, stored.corpus, sources, (), cache.progress)
    if not tokenizer.tokenized:
        reader.retokenize_stored()
    reader.read_sources(Changes(unchanged=sources), None)
    text, manifest = numbered(old.manifest, reader, cache)
    return replace(
        old,
        manifest=manifest,
        ngrams=count_text(text, manifest.order, cache.progress),
        sources=SourceList.of(reader.sources),
        text=StoredText(text.corpus, text.token_of_form),
    )


def _sorted(imported: Ngrams) -> Ngrams:
    vocabulary, ids = Vocabulary.number(imported.vocabulary.tokens, SPACES)
    if np.array_equal(ids, np.arange(len(ids))):
        return replace(imported, vocabulary=vocabulary)
    pieces = write_arpa(Model(imported.table), imported.vocabulary)
    return read_arpa(line for piece in pieces for line in piece.removesuffix("\n").split("\n"))
