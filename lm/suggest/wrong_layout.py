"""Corrects Russian that was typed in the English layout ("ghbdtn"), and the reverse ("руддщ")."""

import re
from collections.abc import Callable
from dataclasses import replace

from lm.languages.wordfreq_files import prefix_share
from lm.suggest.offer import Offer

# The same keys in both layouts, without Shift and with it.
_ENGLISH = "`qwertyuiop[]asdfghjkl;'zxcvbnm,.~QWERTYUIOP{}ASDFGHJKL:\"ZXCVBNM<>"
_RUSSIAN = "ёйцукенгшщзхъфывапролджэячсмитьбюЁЙЦУКЕНГШЩЗХЪФЫВАПРОЛДЖЭЯЧСМИТЬБЮ"
_OTHER_LAYOUT = str.maketrans(_ENGLISH + _RUSSIAN, _RUSSIAN + _ENGLISH)
_OPENING, _CLOSING = "`'\"[{<~", "`'\"]}>,.;:"
_LONGEST = 32
_KEYS = re.compile(rf"(?<![^\s(«“—-])(?:[{re.escape(_ENGLISH)}]{{2,}}|[{_RUSSIAN}]{{2,}})\Z")

_PLAUSIBLE = 2e-5  # letters whose completions are this likely are taken as they stand
_ODDS = 300  # the converted letters must begin words this many times more often
_ODDS_IN_MID_SENTENCE = 10  # where the word before them is in the other script
_PLACES = 3  # at most so many converted words go before the completions
_COMPARED = 5  # letters; the short lists have the beginnings of most words, but not the words
_SEARCHED = 30

Complete = Callable[[str, int], list[Offer]]


def with_layout_corrections(
    text: str, offers: list[Offer], k: int, complete: Complete, may_displace: bool = True
) -> list[Offer]:
    """`offers`, and what the last keys of `text` begin in the other layout if that is likelier.

    `complete` gives the offers for a text. It may have to load a language, so it is seldom called.
    """
    if text[-1:].isspace() or k < 1:
        return offers
    start = max(0, len(text) - _LONGEST)
    found = _KEYS.search(text, max(start, text.rfind(" ", start)))
    if not found:
        return offers
    completions = [offer for offer in offers if not offer.is_correction]
    previous = text[max(0, found.start() - 3) : found.start()].rstrip(" ,")[-1:]
    switches = previous.isalpha() and previous.isascii() != found[0].isascii()
    as_typed = sum(offer.probability for offer in completions if offer.typed == found[0])
    if as_typed > _PLAUSIBLE and not switches:
        return offers
    if not switches and _follows_real_word(text[: found.start()]):
        return offers
    odds = _ODDS_IN_MID_SENTENCE if switches else _ODDS
    # A quote or bracket at the start may be a letter of the other layout, or just what it seems.
    for keys in dict.fromkeys((found[0], found[0].lstrip(_OPENING))):
        is_wrong = _is_in_wrong_layout(keys, as_typed, odds)
        if is_wrong and (converted := _converted(text, keys, k, complete)):
            first = _PLACES if may_displace else 0
            return [*converted[:first], *completions, *converted[first:]][:k]
    return offers


def _follows_real_word(before: str) -> bool:
    """Then the layout was right a moment ago, and these keys are a mere typo."""
    word = before[-_LONGEST:].rstrip(" ,").rpartition(" ")[2].lower()
    if not word.isalpha():
        return False
    written, other = ("en", "ru") if word.isascii() else ("ru", "en")
    converted = word.translate(_OTHER_LAYOUT)[:_COMPARED]
    return prefix_share(written, word[:_COMPARED]) >= prefix_share(other, converted)


def _is_in_wrong_layout(keys: str, probability: float, odds: float) -> bool:
    """`probability` is that of their completions, which include words too rare for the lists."""
    converted = keys.translate(_OTHER_LAYOUT).lower()
    if len(keys) < 2 or not any(map(str.isalpha, keys)):
        return False
    written, meant = ("en", "ru") if keys.isascii() else ("ru", "en")
    as_typed = keys.lower().lstrip(_OPENING).rstrip(_CLOSING)
    share = prefix_share(meant, converted[:_COMPARED])
    rival = share / odds
    return probability < rival and prefix_share(written, as_typed[:_COMPARED]) < rival


def _converted(text: str, keys: str, k: int, complete: Complete) -> list[Offer]:
    before, letters = text[: -len(keys)], keys.translate(_OTHER_LAYOUT)
    # A word that is typed in full is no completion, so it is sought one letter earlier.
    earlier = complete(before + letters[:-1], _SEARCHED)
    whole = [offer for offer in earlier if _plain(offer.word) == _plain(letters)]
    longer = [offer for offer in complete(before + letters, k) if offer.typed == letters]
    by_word = {offer.word: offer for offer in (*whole[:1], *longer) if not offer.is_correction}
    return [replace(offer, typed=keys, is_correction=True) for offer in by_word.values()]


def _plain(word: str) -> str:
    return word.lower().replace("ё", "е").replace("’", "'")
