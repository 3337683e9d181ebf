"""Counts the text that a `SourceReader` has read, and writes the model's files."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from lm.arrays import Ints, bincount
from lm.counts.ngrams import Ngrams, count_corpus, fit_tokenizer
from lm.general.cache import GeneralCache
from lm.storage.array_file import save_arrays
from lm.text.corpus import Corpus, token_stream
from lm.text.redaction import PLACEHOLDERS, TOO_LONG
from lm.text.tokenizer import ProseTokenizer
from lm.text.vocabulary import SPECIAL_TOKENS, Vocabulary
from predictor_app.library.home import Home, checked_name
from predictor_app.library.manifest import Manifest
from predictor_app.library.saving import commit, new_generation
from predictor_app.library.source_reader import SourceReader
from predictor_app.library.sources import PIPED
from predictor_app.library.stored import StoredModel, StoredText, build_lexicon, lexicon_file


def build(
    home: Home,
    name: str,
    plan: Manifest,
    reader: SourceReader,
    cache: GeneralCache,
    earlier: StoredModel | None,
) -> tuple[Manifest, int, int]:
    """The new manifest, and how many secrets and over-long tokens the text had."""
    progress = reader.progress
    corpus, tokenizer = fit_tokenizer(reader.finish(), plan.tokenized)
    old = (earlier.ngrams, earlier.text.tokens()) if earlier and earlier.text else None
    ngrams, token_of_form = count_corpus(
        corpus, tokenizer, plan.order, progress, plan.conventions, old
    )
    every, uses = _all_tokens(ngrams, corpus)
    if not (plan.tokenized or plan.languages_given):
        found = cache.language_profiles().detect(every, uses)
        plan = replace(plan, languages=found)
    if plan.languages[:1] == ("tr",) and isinstance(tokenizer, ProseTokenizer):
        # Only now is it known how to fold the letter I, so count again.
        tokenizer = ProseTokenizer(tokenizer.learned, is_turkish=True)
        ngrams, token_of_form = count_corpus(
            corpus, tokenizer, plan.order, progress, plan.conventions
        )
    text = StoredText(corpus, token_of_form)
    different = int(ngrams.vocabulary.is_word.sum())
    if plan.tokenized and plan.conventions.is_textbook:  # an exercise's words may be digits
        different = len(ngrams.vocabulary) - len(SPECIAL_TOKENS)
    manifest = replace(
        plan,
        generation=new_generation(),
        vocabulary=different,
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
        if plan.has_general_sources:
            lexicon = build_lexicon(manifest, ngrams, text, cache)
            save_arrays(lexicon_file(folder, manifest), lexicon.arrays())
        progress("Saving", 0)
    for file in written:
        file.result()
    commit(folder, manifest, reader.sources)
    hidden = {p: int(uses[word]) for p in PLACEHOLDERS if (word := every.id(p))}
    too_long = hidden.pop(TOO_LONG, 0)
    return manifest, sum(hidden.values()), too_long


def _all_tokens(ngrams: Ngrams, corpus: Corpus) -> tuple[Vocabulary, Ints]:
    """The text's tokens and their counts, with those that the model counts as <unk>."""
    if not ngrams.counts.conventions.limits_vocabulary:
        return ngrams.vocabulary, ngrams.counts.raw[1][:]
    vocabulary, token_of_form = Vocabulary.number(corpus.tokens(ngrams.tokenizer), ngrams.tokenizer)
    return vocabulary, bincount(token_stream(corpus.sentences(), token_of_form), len(vocabulary))
