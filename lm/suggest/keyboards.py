"""Keyboard layouts: which letters they have, and how far apart those are."""

import math
from collections.abc import Iterable

_ROW_OFFSETS = (0.0, 0.25, 0.75)  # in key widths, from the top row of letters down


class Keyboard:
    def __init__(self, *rows: str) -> None:
        """The three rows of letters, top first, with a space for a key that has none."""
        places = {
            letter: (column + offset, row)
            for row, (letters, offset) in enumerate(zip(rows, _ROW_OFFSETS, strict=True))
            for column, letter in enumerate(letters)
            if letter != " "
        }
        self.places = places
        self.letters = "".join(places)
        # By pair of letters, in key widths.
        self.distances = {
            a + b: math.dist(places[a], places[b]) for a in places for b in places if a != b
        }


QWERTY = Keyboard("qwertyuiop", "asdfghjkl", "zxcvbnm")
QWERTZ = Keyboard("qwertzuiop", "asdfghjkl", "yxcvbnm")
AZERTY = Keyboard("azertyuiop", "qsdfghjklm", "wxcvbn")
JCUKEN = Keyboard("йцукенгшщзхъ", "фывапролджэ", "ячсмитьбю")
UKRAINIAN = Keyboard("йцукенгшщзх", "фівапролджє", "ячсмитьбю")
GREEK = Keyboard("  ερτυθιοπ", "ασδφγηξκλ", "ζχψωβνμ")
_BY_LANGUAGE = {
    "en": QWERTY,
    "fr": AZERTY,
    "ru": JCUKEN,
    "uk": UKRAINIAN,
    **dict.fromkeys(("cs", "de", "hu", "sh", "sk", "sl"), QWERTZ),
}
_US_LETTERS = {place: letter for letter, place in QWERTY.places.items()}
_US_KEYS = {
    letter: _US_LETTERS[place]
    for keyboard in (JCUKEN, UKRAINIAN, GREEK)
    for letter, place in keyboard.places.items()
    if place in _US_LETTERS
}


def us_key(letter: str) -> str:
    """The Latin letter on the key of a Cyrillic or Greek one. Any other is returned as it is."""
    return _US_KEYS.get(letter, letter)


def keyboard_for(letter: str, languages: Iterable[str]) -> Keyboard | None:
    """The layout that a writer of these languages most likely typed `letter` on."""
    usual = [_BY_LANGUAGE[language] for language in languages if language in _BY_LANGUAGE]
    candidates = (*usual, QWERTY, JCUKEN, UKRAINIAN, GREEK)
    return next((keyboard for keyboard in candidates if letter in keyboard.letters), None)
