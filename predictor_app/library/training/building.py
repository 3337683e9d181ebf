"""Counts the text that a `SourceReader` has read, and writes the model's files."""

from dataclasses import replace

from lm.corpus.match_index import MatchIndex
from lm.corpus.stored_text import StoredText
from lm.counts.ngrams import count_text
from lm.counts.numbered_text import NumberedText
from lm.general.cache import GeneralCache
from lm.progress import Progress
from lm.redaction import PLACEHOLDERS, TOO_LONG
from lm.storage.array_file import save_arrays
from lm.text.tokenizer import ProseTokenizer
from lm.text.vocabulary import SPECIAL_TOKENS
from lm.threads import together
from predictor_app.library.home import Home, checked_name
from predictor_app.library.manifest import Manifest
from predictor_app.library.saving import commit, new_generation
from predictor_app.library.sources import PIPED
from predictor_app.library.stored import StoredModel, index_file, lexicon_file, made_lexicon
from predictor_app.library.training.source_reader import SourceReader


def build(
    home: Home,
    name: str,
    plan: Manifest,
    reader: SourceReader,
    cache: GeneralCache,
    earlier: StoredModel | None,
) -> tuple[Manifest, int, int]:
    """The new manifest, and how many secrets and over-long tokens the text had.

    The result is the same without the `earlier` model, which only saves time.
    """
    reader.progress("Counting", 0)
    text, manifest = numbered(plan, reader, cache, earlier)
    folder = home.folder("models", checked_name(name))
    stored = StoredText(text.corpus, text.token_of_form)
    has_extras = manifest.has_general_sources and not manifest.is_sample  # lexicons and an index

    def save_words() -> None:
        save_arrays(manifest.file(folder, "text"), stored.arrays())
        if not has_extras:
            return  # the sample model gets each language's lexicon when that is first typed
        for language in manifest.languages:
            known = earlier.lexicons.get(language) if earlier else None
            lexicon = made_lexicon(text.unigrams, text.tokens, manifest, language, cache, known)
            save_arrays(lexicon_file(folder, manifest, language), lexicon.arrays())
        save_arrays(index_file(folder, manifest), MatchIndex.build(stored).arrays())

    def save_counts(progress: Progress) -> None:
        ngrams = count_text(text, manifest.order, progress)
        progress("Saving", 0)
        save_arrays(manifest.file(folder, "ngrams"), ngrams.arrays())

    together(save_words, save_counts, reader.progress)
    reader.progress("Saving", 1)
    commit(folder, manifest, reader.sources)
    every, uses, _ = text.all_unigrams
    hidden = {p: int(uses[word]) for p in PLACEHOLDERS if (word := every.id(p))}
    too_long = hidden.pop(TOO_LONG, 0)
    return manifest, sum(hidden.values()), too_long


def numbered(
    plan: Manifest, reader: SourceReader, cache: GeneralCache, earlier: StoredModel | None = None
) -> tuple[NumberedText, Manifest]:
    """The text, and its manifest: the plan with what was found in it."""
    tokenizer, corpus = reader.builder.tokenizer, reader.finish().packed()
    known = earlier.ngrams.vocabulary if earlier else None
    text = NumberedText.of(corpus, tokenizer, plan.conventions, known)
    if not (plan.tokenized or plan.languages_given):
        every, uses, _ = text.all_unigrams
        plan = replace(plan, languages=cache.language_profiles().detect(every, uses))
    if plan.languages[:1] == ("tr",) and not plan.tokenized:
        # Only now is it known how to fold the letter I.
        tokenizer = ProseTokenizer(is_turkish=True)
        text = NumberedText.of(corpus, tokenizer, plan.conventions, known)
    different = int(text.vocabulary.is_word.sum())
    if plan.tokenized and plan.conventions.is_textbook:  # an exercise's words may be digits
        different = len(text.vocabulary) - len(SPECIAL_TOKENS)
    return text, replace(
        plan,
        generation=new_generation(),
        vocabulary=different,
        words=reader.words,
        sources=len(text.corpus.starts) - 1,
        dropped=tuple(place for place in plan.dropped if not place.startswith(PIPED)),
    )
