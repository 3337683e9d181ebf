"""Adds Russian hyphenated words to a frequency list that has only their parts.

wordfreq cuts text at hyphens, so it lists нибудь and not как-нибудь. The morphological dictionary
says which compounds exist, and their frequencies are estimated from those of their parts.
"""

import math
from collections import Counter

from lm.languages.profanity import profanity_pattern
from lm.russian.morphology import Morphology

_FIRST_PARTS = 40_000
_RAREST = 1e-7
# The most of a part's frequency that its compounds get, if it is also a word by itself.
_PARTICLES = {"то": 0.4, "либо": 0.4}
_IN_FUNCTION_WORDS, _IN_OTHERS = 0.15, 0.01
# Two very common words, as in по-за, would give their compound far too much; из-за is common too.
_VERY_COMMON, _BY_CHANCE = 3e-4, 0.02
# The dictionary has these as words, but they are hardly written without a hyphen.
_BOUND = {"нибудь", "таки", "кое"}
_ADVERB_RARITY = 4
_LOWER_IN_NAMES = {"на", "де", "эль", "ла", "ле", "сюр", "да", "ди", "дель", "оф", "эс"}


def russian_compounds(frequencies: dict[str, float]) -> tuple[dict[str, float], set[str]]:
    """The compounds' frequencies by their spelling, and the listed parts that are no words."""
    morphology = Morphology()
    found = morphology.compounds(list(frequencies)[:_FIRST_PARTS])
    # The dictionary always has ё, and the list has most such words both ways.
    found = list(dict.fromkeys([*found, *(word.replace("ё", "е") for word in found)]))
    compounds = [word for word in found if all(part in frequencies for part in word.split("-"))]
    parts = list(dict.fromkeys(part for word in compounds for part in word.split("-")))
    parses = morphology.parse(parts)
    free = {parts[row] for row in parses.words.tolist()} - _BOUND
    # The dictionary has русски as an adverb. One that really stands alone, such as дружески, is
    # about as frequent as its adjective.
    free -= {
        part
        for part in free
        if part.endswith("ски")
        and f"по-{part}" in compounds
        and _ADVERB_RARITY * frequencies[part] < frequencies.get(f"{part}й", 0)
    }

    parses = morphology.parse(compounds)
    is_name = morphology.has("Geox", "Name", "Surn", "Orgn")
    is_noun = morphology.has("NOUN")
    is_function = morphology.has("Apro", "NPRO", "ADVB", "PREP", "CONJ", "PRCL", "PRED")
    is_mistake = morphology.has("Erro", "Dist", "Abbr", "INTJ")
    tags = {
        compounds[parses.words[row]]: parses.tags[row]
        for row in parses.likeliest(morphology.probabilities(parses))
        if not is_mistake[parses.tags[row]]
    }

    # A part's frequency is shared among its compounds, more going to those with a common partner.
    claims = {word: _claims(word.split("-"), frequencies) for word in tags}
    claimed: Counter[str] = Counter()
    for claim in claims.values():
        claimed.update(claim)
    listed: dict[str, float] = {}
    is_profane = profanity_pattern("ru").fullmatch
    fragments: set[str] = set()
    for word, claim in claims.items():
        rate = _IN_FUNCTION_WORDS if is_function[tags[word]] else _IN_OTHERS
        rarest_part = min(frequencies[part] for part in claim)
        if rarest_part > _VERY_COMMON and claim.keys().isdisjoint({"из", *_PARTICLES}):
            rate *= _BY_CHANCE
        offers = {part: frequencies[part] * share / claimed[part] for part, share in claim.items()}
        # A bound part is evidence of its compounds. A free one only sets a limit.
        bound = [offer for part, offer in offers.items() if part not in free]
        limits = [offer * _PARTICLES.get(part, rate) for part, offer in offers.items()]
        frequency = min([*(bound or limits), rarest_part])
        if frequency >= _RAREST and not any(map(is_profane, claim)):
            listed[_capitalized(word) if is_name[tags[word]] else word] = frequency
            # A loan in a compound noun, as in реалити-шоу, may also stand alone.
            if is_name[tags[word]] or not is_noun[tags[word]]:
                fragments |= claim.keys() - free
    return listed, fragments


def _claims(parts: list[str], frequencies: dict[str, float]) -> dict[str, float]:
    """The compound's weight among those of each of its parts."""
    return {
        part: math.sqrt(min(frequencies[other] for other in parts[:at] + parts[at + 1 :]))
        for at, part in enumerate(parts)
    }


def _capitalized(name: str) -> str:
    first, *rest = name.split("-")
    return "-".join([first.title(), *(p if p in _LOWER_IN_NAMES else p.title() for p in rest)])
