"""Counts the text that a `SourceReader` has read, and writes the model's files."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from lm.counts.ngrams import count_corpus
from lm.general.cache import GeneralCache
from lm.storage.array_file import save_arrays
from lm.text.redaction import PLACEHOLDERS, TOO_LONG
from predictor_app.library.home import Home, checked_name
from predictor_app.library.manifest import Manifest
from predictor_app.library.saving import commit, new_generation
from predictor_app.library.source_reader import SourceReader
from predictor_app.library.sources import PIPED
from predictor_app.library.stored import StoredText, build_lexicon, lexicon_file


def build(
    home: Home, name: str, plan: Manifest, reader: SourceReader, cache: GeneralCache
) -> tuple[Manifest, int, int]:
    """The new manifest, and how many secrets and over-long tokens the text had."""
    tokenizer, progress = reader.builder.tokenizer, reader.progress
    corpus = reader.builder.finish()
    ngrams, token_of_form = count_corpus(corpus, tokenizer, plan.order, progress)
    text, uses = StoredText(corpus, token_of_form), ngrams.counts.raw[1][:]
    manifest = replace(
        plan,
        generation=new_generation(),
        vocabulary=int(ngrams.vocabulary.is_word.sum()),
        words=reader.words,
        sources=len(corpus.starts) - 1,
        dropped=tuple(place for place in plan.dropped if not place.startswith(PIPED)),
    )
    folder = home.folder("models", checked_name(name))
    # Writing mostly waits for the disk, so a thread does it while the lexicon is built.
    with ThreadPoolExecutor(1) as writer:
        written = [
            writer.submit(save_arrays, manifest.file(folder, kind), arrays)
            for kind, arrays in (("ngrams", ngrams.arrays()), ("text", text.arrays()))
        ]
        if not plan.tokenized:
            if not plan.languages_given:
                found = cache.language_profiles().detect(ngrams.vocabulary, uses)
                manifest = replace(manifest, languages=found)
            lexicon = build_lexicon(manifest, ngrams, text, cache)
            save_arrays(lexicon_file(folder, manifest), lexicon.arrays())
        progress("Saving", 0)
    for file in written:
        file.result()
    commit(folder, manifest, reader.sources)
    hidden = {p: int(uses[word]) for p in PLACEHOLDERS if (word := ngrams.vocabulary.id(p))}
    too_long = hidden.pop(TOO_LONG, 0)
    return manifest, sum(hidden.values()), too_long
