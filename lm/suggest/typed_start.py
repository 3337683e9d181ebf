"""Decides whether the letters before the cursor begin a given word, or are the word before it."""

from collections.abc import Callable

from lm.suggest import error_model
from lm.suggest.keyboards import keyboard_for
from lm.suggest.suggester import Offer, Suggester
from lm.text.matching import match_key

_CORRECTIONS_SOUGHT = 10


def typed_start(
    suggester: Suggester, text: str, word: str, offers: Callable[[int], list[Offer]]
) -> str:
    """The letters of `text` that `word` would replace. `offers(k)` gives the best k for `text`."""
    typed = suggester.typed_part(text, word)
    if _is_start_of(suggester, typed, word):
        return typed
    for offer in offers(_CORRECTIONS_SOUGHT):
        if offer.is_correction and offer.word.lower() == word.lower():
            return offer.typed
    return ""


def _is_start_of(suggester: Suggester, typed: str, word: str) -> bool:
    if not typed or suggester.tokenizer.tokenized:
        return bool(typed) and word.startswith(typed)
    key, wanted = match_key(typed), match_key(word)
    is_typo = len(key) > 3 and not suggester.words.id(typed.lower())
    meant = error_model.sources(key, keyboard_for(key[0], ())) if is_typo else ()
    return wanted.startswith((key, *meant))
