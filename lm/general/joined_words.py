"""Puts back the words that wordfreq split at an apostrophe or a hyphen, and guesses how common
each is. All words here are in wordfreq's folded case, but for the hyphenated ones returned.
"""

from collections.abc import Mapping

from lm.spelling.hunspell import Dictionary

# wordfreq splits off an elided word of one or two letters. Each has the share of its count that
# stood before an apostrophe; below 1, it is a word by itself too.
_ELIDED = {
    "fr": dict.fromkeys("c d j l m n s t qu".split(), 1.0),
    "it": dict.fromkeys("c d l".split(), 1.0) | dict.fromkeys("m n s t v".split(), 0.1),
    "ca": dict.fromkeys("d l m n s t".split(), 1.0),
}
_ELIDED["it"]["un"] = 0.1
_ELIDES_BEFORE = tuple("aeiouyhàâæèéêëíìîïòóôœùúû")
# The everyday forms, which also stand in for a missing dictionary. Any other that a dictionary
# allows before a frequent word is meant for a rare homograph (d'est, "from the east"), so there
# the word counts as no more frequent than _RARELY_ELIDED.
_COMMON_ELISIONS = {
    "fr": """
        c'est c'était j'ai j'avais j'étais j'aime j'en j'espère j'aurais j'y j'adore n'est n'a n'ai
        n'y n'ont n'était n'avait n'en n'as n'es n'avez n'importe qu'il qu'elle qu'on qu'ils
        qu'elles qu'un qu'une qu'en qu'à qu'au qu'est d'un d'une d'autres d'autre d'abord d'accord
        d'être d'avoir d'ailleurs d'après d'en d'y d'ici d'où d'aller d'eau s'il s'ils s'est s'en
        s'y s'agit s'était m'a m'en m'ont t'as t'es t'en t'ai t'aime l'a l'ai l'ont l'avait l'on
        l'un l'une l'autre l'année l'an l'eau l'homme l'histoire l'heure l'état l'air l'argent
        l'école l'équipe l'article l'amour l'idée l'ensemble l'été
    """,
    "it": """
        c'è c'era c'erano c'entra l'ho l'ha l'hai l'hanno l'anno l'altro l'altra l'unico l'unica
        l'ultimo l'ultima l'uomo l'italia l'ora l'acqua l'idea l'amore d'accordo d'italia d'oro
        d'amore d'acqua un'altra un'ora un'idea
    """,
}
_FREQUENT, _RARELY_ELIDED = 5e-4, 2e-5
# A compound has this share of the count of its rarest part. Nothing in the list tells the
# everyday compounds from the rest, so they are named; German's dictionary lists none at all.
_COMPOUND_SHARE, _COMMON_SHARE = 0.01, 0.25
_COMMON_COMPOUNDS = {
    "fr": """
        peut-être rendez-vous c'est-à-dire week-end au-dessus au-delà celui-ci celle-ci ceux-ci
        lui-même elle-même moi-même eux-mêmes après-midi là-bas grand-mère grand-père États-Unis
    """,
    "de": "E-Mail E-Mails T-Shirt U-Bahn S-Bahn Baden-Württemberg Nordrhein-Westfalen",
    "it": "e-mail",
    "pl": "e-mail",
    "tr": "e-posta",
}


def elided_forms(
    language: str, frequencies: Mapping[str, float], dictionary: Dictionary | None, floor: float
) -> dict[str, float]:
    """f(j'ai) = f(j) × f(ai) / Σ f(w), over the words w that may follow j'."""
    if language not in _ELIDED:
        return {}
    common = set(_COMMON_ELISIONS.get(language, "").split())
    heads = {h: share * frequencies.get(h, 0) for h, share in _ELIDED[language].items()}
    allowed: dict[str, dict[str, float]] = {head: {} for head in heads}
    totals = dict.fromkeys(heads, 0.0)
    for word, frequency in frequencies.items():
        if not word.startswith(_ELIDES_BEFORE) or "'" in word:
            continue
        for head, head_share in heads.items():
            form = f"{head}'{word}"
            is_homograph = form not in common and (frequency > _FREQUENT or len(word) < 3)
            share = min(frequency, _RARELY_ELIDED) if is_homograph else frequency
            # The total only grows, so a form that is already below the floor need not be looked up.
            if head_share * share > floor * totals[head] and (
                form in common or (dictionary and dictionary.forms(form))
            ):
                allowed[head][form] = share
                totals[head] += share
    estimates = {
        form: share * min(1, heads[head] / totals[head])
        for head, forms in allowed.items()
        for form, share in forms.items()
    }
    return {form: share for form, share in estimates.items() if share >= floor}


def elided_heads(language: str, frequencies: Mapping[str, float], correct: set[str]) -> set[str]:
    """The entries that are only what stands before an apostrophe: l, qu, aujourd, dell."""
    if language not in _ELIDED:
        return set()
    joined: dict[str, float] = {}
    for word, share in frequencies.items():
        head, apostrophe, _ = word.partition("'")
        if apostrophe:
            joined[head] = joined.get(head, 0) + share
    return {head for head in _ELIDED[language] if len(head) == 1} | {
        head
        for head, share in joined.items()
        # French has qu and jusqu in its dictionary, as a spelling checker may split there.
        if head.endswith("qu") or (head not in correct and share > frequencies.get(head, 1))
    }


def hyphenated_words(
    language: str, frequencies: Mapping[str, float], dictionary: Dictionary | None, floor: float
) -> dict[str, float]:
    shares = dict.fromkeys(dictionary.hyphenated() if dictionary else (), _COMPOUND_SHARE)
    common = dict.fromkeys(_COMMON_COMPOUNDS.get(language, "").split(), _COMMON_SHARE)
    estimates = {}
    for word, share in (shares | common).items():
        parts = word.casefold().split("-")
        rarest = min(frequencies.get(part, 0) for part in parts)
        # The commoner the parts are, the less they say about the compound: pas-de-porte is rare.
        estimates[word] = share * (rarest if word in common else min(rarest, 1e-4))
    return {word: share for word, share in estimates.items() if share >= floor}
