"""Makes a model's lexicon, from its own words and those of the general sources."""

from collections.abc import Mapping, Sequence

import numpy as np

from lm.arrays import Ints, Mask, Strings, mask_of
from lm.counts.excerpts import sample_passages
from lm.counts.ngrams import Ngrams
from lm.counts.numbered_text import Unigrams
from lm.general.cache import GeneralCache
from lm.general.frequencies import WordList
from lm.general.samples import Samples
from lm.general.spell_check import check_spelling
from lm.languages.profanity import profanity_pattern
from lm.mixture.lexicon import Lexicon
from lm.mixture.stems import StemGroups, english_stems
from lm.mixture.word_classes import WordClasses
from lm.russian.grammar import russian_grammar, unlisted_forms
from lm.russian.morphology import Morphology
from lm.spelling.regional import WITH_REGIONS, respelled, respellings
from lm.text.token_index import ABSENT, Spans, TokenIndex, has_capitals
from lm.text.vocabulary import SPECIAL_TOKENS, UNKNOWN, Vocabulary
from lm.text.words import is_word

CLASS_TOKENS = 1_500_000  # classes gain next to nothing from more text than this
_GENERAL_WORDS_WORTH = 100_000  # the general frequencies weigh as much as this many tokens


def build_lexicon(
    own: Unigrams,
    tokens: Ints | None,
    languages: Sequence[str],
    cache: GeneralCache,
    samples: Samples | None,
    earlier: Lexicon | None = None,
) -> Lexicon:
    """For the first of `languages`. `tokens` is the training text in the model's ids.

    The grammar is learned from it and the `samples`. It is None if it is in another language.
    An `earlier` lexicon, made with the same dictionaries, only saves time.
    """
    main = languages[0]
    lists = {language: cache.word_list(language) for language in languages}
    phrases = cache.english_trigrams() if main == "en" else None
    cache.progress("Grouping words", 0)
    spelled = Strings.join([words.words for words in lists.values()])
    general = _general_tokens(spelled, own, lists)
    spoken = _offerable(phrases, lists["en"], general) if phrases else Strings.pack([])
    changes = {}
    if tokens is not None and main in WITH_REGIONS:
        used = dict(zip(own.vocabulary.tokens.unpack(), own.counts.tolist(), strict=True))
        changes = respellings(main, general.unpack(), used)
    spelled, general = respelled(spelled, changes), respelled(general, changes)
    everyday = samples.ngrams.unigrams() if samples else None
    written = [one for one in (None if tokens is None else own, everyday) if one]
    morphology, forms = Morphology() if main == "ru" else None, []
    if morphology and written:
        words = [word for one in written for word in one.vocabulary.tokens.unpack()]
        counts = np.concatenate([one.counts for one in written])
        forms = unlisted_forms(morphology, words, counts, lists["ru"].words.unpack())
    sampled = everyday.vocabulary.tokens if everyday else Strings.pack([])
    spoken, sampled = _renamed(spoken, changes), _renamed(sampled, changes)
    parts = [own.vocabulary.tokens, general, spoken, Strings.pack(forms), sampled]
    joined = Strings.join(parts)
    vocabulary, ids = Vocabulary.number(joined, own.tokenizer, (earlier or own).vocabulary)
    from_model, general_ids, from_phrases, form_ids, from_samples = _split(ids, parts)
    lists_ids = _split(general_ids, [words.words for words in lists.values()])
    list_ids, size = dict(zip(lists, lists_ids, strict=True)), len(vocabulary)
    frequencies = {
        language: np.bincount(list_ids[language], words.frequencies, size).astype(np.float32)
        for language, words in lists.items()
    }
    names = _names(spelled, general_ids, size)

    likely = _GENERAL_WORDS_WORTH * frequencies[main].astype(float)
    uses, stream = np.zeros(size), from_model[:0]
    if tokens is not None:
        uses[from_model] += own.counts
        stream = from_model.take(sample_passages(tokens, CLASS_TOKENS))
    if samples and everyday:
        uses[from_samples] += everyday.counts
        stream = np.append(stream, from_samples.take(samples.text.tokens()))
    likely += uses
    cache.progress("Grouping words", 0.2)
    stems = agreement = classes = None
    if morphology and len(stream):
        unpacked = vocabulary.tokens.unpack()
        agreement = russian_grammar(morphology, unpacked, stream, uses, likely - uses)
        likely = agreement.frequencies.astype(float)
        stems = StemGroups.build(agreement.lemma_of, likely)
    elif len(stream):
        classes = WordClasses.learn(vocabulary.tokens, stream, likely)
    if main == "en":
        stems = StemGroups.build(english_stems(vocabulary.tokens), likely)
    cache.progress("Grouping words", 0.8)
    known = _known_spellings(earlier, vocabulary) if earlier else {}
    in_dictionary, looked_up = check_spelling(vocabulary, lists, list_ids, likely, known)
    in_dictionary[form_ids] = True
    return Lexicon(
        vocabulary,
        from_model,
        frequencies,
        names,
        np.diff(names.starts) > 1,
        from_phrases if phrases else None,
        classes,
        stems,
        in_dictionary,
        agreement,
        looked_up,
        from_samples if samples else None,
        main,
        _may_be_names(lists[main], list_ids[main], size),
    )


def _renamed(tokens: Strings, changes: Mapping[str, str]) -> Strings:
    """`respelled` for a model's vocabulary, in which no two tokens may become one."""
    present = set(tokens.unpack()) if changes else set()
    kept = {old: new for old, new in changes.items() if new in changes or new not in present}
    return respelled(tokens, kept)


def _may_be_names(listed: WordList, ids: Ints, size: int) -> Mask | None:
    if listed.may_be_name is None:
        return None
    may_be_name = np.ones(size, bool)
    may_be_name[ids] = listed.may_be_name
    return may_be_name


def _split(ids: Ints, parts: list[Strings]) -> list[Ints]:
    return np.split(ids, np.cumsum([*map(len, parts)])[:-1])


def _general_tokens(spelled: Strings, own: Unigrams, lists: Mapping[str, WordList]) -> Strings:
    general = Strings.of_lines(own.tokenizer.fold_lines(spelled.text()))
    if all(words.in_dictionary is not None for words in lists.values()):
        return general
    # Without a dictionary a list has ss for ß; the user's spelling is then the one to offer.
    unfolded = {token.casefold(): token for token in own.vocabulary.tokens.unpack() if "ß" in token}
    return Strings.pack([unfolded.get(word, word) for word in general.unpack()])


def _offerable(phrases: Ngrams, english: WordList, general: Strings) -> Strings:
    """CMU's tokens, with <unk> for those that are not to be offered."""
    tokens, specials = phrases.vocabulary.tokens, len(SPECIAL_TOKENS)
    unlisted = np.flatnonzero(TokenIndex(general).find(Spans.of(tokens)) == ABSENT)[specials:]
    wrong, is_profane = set(english.misspellings.unpack()), profanity_pattern("en").fullmatch
    is_banned = mask_of(
        lambda token: not is_word(token) or token in wrong or is_profane(token),
        tokens.take(unlisted).unpack(),
    )
    ids = np.arange(len(tokens))
    ids[unlisted[is_banned]] = UNKNOWN
    return tokens.take(ids)


def _names(spelled: Strings, ids: Ints, size: int) -> Strings:
    """By id: the general spelling if that has capitals, or else ""."""
    cased, chosen = np.flatnonzero(has_capitals(spelled)), np.full(size, len(spelled))
    chosen[ids[cased]] = cased
    return Strings.join([spelled, Strings.pack([""])]).take(chosen)


def _known_spellings(earlier: Lexicon, vocabulary: Vocabulary) -> dict[str, Ints]:
    old_ids = np.maximum(earlier.vocabulary.find(vocabulary.tokens), UNKNOWN)
    return {language: answers.take(old_ids) for language, answers in earlier.looked_up.items()}
