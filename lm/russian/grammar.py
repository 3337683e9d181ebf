"""What a Russian lexicon gets from the morphological dictionary: more forms, lemmas and tags."""

import numpy as np

from lm.arrays import Floats, Ints, ranges
from lm.languages.profanity import profanity_pattern
from lm.russian.agreement import AgreementModel
from lm.russian.morphology import Morphology, Parses
from lm.russian.tags import Tagging
from lm.text.vocabulary import START

_OWN_WORDS, _FORMS_TRIED = 40_000, 120_000  # limits on the time that a large text takes
_RAREST_FORM = 0.004  # in expected uses
_YO_SHARE = 0.005  # a text that has ё in this share of its different words is written with ё
_GENERAL_WORTH = 0.5  # as forms share their counts, general frequencies are needed less
_FORM_PRIOR = 3.0  # in uses
_DISCOUNT = 0.8


def unlisted_forms(
    morphology: Morphology, own: list[str], uses: Ints, listed: list[str]
) -> list[str]:
    """The likelier inflections of the user's words, where the frequency list lacks them."""
    commonest = np.argsort(-uses.astype(np.int64), kind="stable")[:_OWN_WORDS]
    words = [own[token] for token in commonest.tolist()]
    parses = morphology.parse(words)
    rows = parses.likeliest(morphology.probabilities(parses))
    # Names would need their capitals, and the dictionary also lists common mistakes.
    is_plain = ~morphology.has(
        "Name", "Surn", "Patr", "Geox", "Orgn", "Trad", "Abbr", "Erro", "Dist", "Infr", "Arch"
    )
    tag_uses = np.bincount(parses.tags[rows], minlength=len(is_plain)) + 0.05
    rows = rows[is_plain[parses.tags[rows]]]
    lemma_of = _number_lemmas(words, parses, rows)[parses.words[rows]]
    _, first, forms_used = np.unique(lemma_of, return_index=True, return_counts=True)
    rows = rows[first]

    sizes = np.diff(morphology.starts)[parses.paradigms[rows]]
    lemmas = np.arange(len(rows)).repeat(sizes)
    forms = morphology.forms[ranges(morphology.starts[parses.paradigms[rows]], sizes)]
    weights = tag_uses[forms[:, 0]]
    expected = weights * (forms_used / np.bincount(lemmas, weights))[lemmas] * is_plain[forms[:, 0]]
    best = np.argsort(-expected, kind="stable")[:_FORMS_TRIED]
    best = best[expected[best] > _RAREST_FORM]
    stems = parses.stems(words, rows)
    pieces = zip(lemmas[best].tolist(), forms[best].tolist(), strict=True)
    spelled = {
        morphology.prefixes[prefix] + stems[lemma] + morphology.suffixes[suffix]
        for lemma, (_, prefix, suffix) in pieces
    }
    known = set("\n".join([*own, *listed]).lower().replace("ё", "е").split("\n"))
    has_yo = sum("ё" in word for word in words) > _YO_SHARE * len(words)
    is_profane = profanity_pattern("ru").fullmatch
    return [
        form if has_yo else plain
        for form in spelled
        if (plain := form.replace("ё", "е")) not in known and not is_profane(form)
    ]


def russian_grammar(
    morphology: Morphology, tokens: list[str], stream: Ints, uses: Floats, general: Floats
) -> AgreementModel:
    """Learns from `stream`. `uses` counts each token in the user's text, and `general` is its
    frequency in the language at large, scaled to the uses that it is worth.
    """
    # A model may have a second language, of which the grammar is to learn and offer nothing.
    initials = np.array(tokens, dtype="U1")
    is_latin = (initials >= "a") & (initials <= "z")
    uses, general = uses * ~is_latin, general * ~is_latin
    sentences = np.cumsum(stream == START)
    is_foreign = 3 * np.bincount(sentences, is_latin[stream]) >= np.bincount(sentences) - 2
    stream = stream[~is_foreign[sentences]]

    parses = morphology.parse(tokens)
    shares = morphology.probabilities(parses)
    lemma_of = _number_lemmas(tokens, parses, parses.likeliest(shares))
    in_stream = np.bincount(stream, minlength=len(tokens)) * ~is_latin
    tagging = Tagging.build(tokens, in_stream, parses, shares, morphology)

    # A lemma's forms are as common as in general text or, where that has few, as their tags are.
    tag_shares = tagging.totals(np.minimum(in_stream, 1)) + 1
    by_tag = (tag_shares[tagging.tags] * tagging.shares).sum(axis=0)[tagging.group_of]
    by_tag /= np.bincount(lemma_of, by_tag)[lemma_of]
    shared = _shared_uses(uses, lemma_of, general + _FORM_PRIOR * by_tag)
    frequencies = _GENERAL_WORTH * general + shared
    frequencies[START] = 0
    return AgreementModel.train(tagging, lemma_of, frequencies, stream)


def _number_lemmas(tokens: list[str], parses: Parses, likeliest: Ints) -> Ints:
    """A number for each token, from 0 without gaps, that the other forms of its lemma share."""
    plain = "\n".join(tokens).replace("ё", "е").split("\n")
    numbering: dict[str, int] = {}
    stems = [numbering.setdefault(stem, len(numbering)) for stem in parses.stems(plain, likeliest)]
    keys = -1 - np.arange(len(tokens))  # a token outside the dictionary is a lemma by itself
    keys[parses.words[likeliest]] = np.array(stems, np.int64) << 16 | parses.paradigms[likeliest]
    return np.unique(keys, return_inverse=True)[1].astype(np.int32)


def _shared_uses(uses: Floats, lemma_of: Ints, prior: Floats) -> Floats:
    """Absolute discounting within a lemma: each form gives a little, which `prior` shares out."""
    given = np.minimum(uses, _DISCOUNT)
    each = np.bincount(lemma_of, given) / np.bincount(lemma_of, prior)
    shared: Floats = uses - given + each[lemma_of] * prior
    return shared
