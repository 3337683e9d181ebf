"""The error model of a noisy channel: P(typed | meant), for strings that are one edit apart.

The figures are round estimates, for a typist who gets a few keys in a hundred wrong. Each is the
chance of one particular error at one place, relative to typing that place correctly.
"""

from functools import cache

from lm.suggest.keyboards import Keyboard

UNDOUBLED = 2e-2  # "occured"
DROPPED = 3e-3  # "hlp"
SWAPPED = 3e-3  # "teh"
DOUBLED = 3e-3  # "untill"
ADJACENT = 1e-3  # the key beside the right one
SOUND_ALIKE = 1e-3  # "seperate", "карова"
UNRELATED = 1e-5
_EXTRA = 0.5  # a key is struck as well as the right one this much less often than in its place
_AT_START = 0.3  # first letters are seldom wrong
_ADJACENT_WIDTHS = 1.3
_FALL_PER_WIDTH = 20
_SOUNDS = "aeiouy cs ck sz ао еия иы еэ ьъ зс дт бп вф гк жш шщ"


def sources(typed: str, keyboard: Keyboard | None, floor: float = 0.0) -> dict[str, float]:
    """The strings that one error turns into `typed`, each with P(typed | it).

    Wrong and extra letters are tried only where that is above `floor`.
    """
    letters = keyboard.letters if keyboard else "".join(sorted(set(typed)))
    # Dropped letters are most of the strings, so they are made in one go.
    found = {
        head + other + tail: DROPPED if head else _AT_START * DROPPED
        for head, tail in ((typed[:at], typed[at:]) for at in range(len(typed)))
        for other in letters
    }

    def add(meant: str, likelihood: float) -> None:
        if likelihood > found.get(meant, floor):
            found[meant] = likelihood

    for at, letter in enumerate(typed):
        head, tail, scale = typed[:at], typed[at + 1 :], 1.0 if at else _AT_START
        confusions = _confusions(letter, keyboard)
        for other, likelihood in confusions.items():
            if scale * likelihood <= floor:
                break
            add(head + other + tail, scale * likelihood)
        add(head + letter + letter + tail, scale * UNDOUBLED)
        beside = max(confusions.get(other, UNRELATED) for other in (head[-1:], tail[:1]))
        add(head + tail, DOUBLED if letter == head[-1:] else scale * _EXTRA * beside)
    for meant in transpositions(typed):
        add(meant, SWAPPED)
    found.pop(typed, None)
    return found


def sources_twice(typed: str, keyboard: Keyboard | None, floor: float) -> dict[str, float]:
    """As `sources`, for two errors of which one is a swapped, doubled or undoubled letter."""
    first = dict.fromkeys(transpositions(typed), SWAPPED)
    for at, letter in enumerate(typed):
        if typed[at - 1 : at] == letter:
            first[typed[:at] + typed[at + 1 :]] = DOUBLED
        else:
            first[typed[:at] + letter + typed[at:]] = UNDOUBLED
    found: dict[str, float] = {}
    for halfway, likelihood in first.items():
        for meant, further in sources(halfway, keyboard, floor).items():
            found[meant] = max(likelihood * further, found.get(meant, 0))
    return found


def transpositions(typed: str) -> list[str]:
    return [typed[:i] + typed[i + 1] + typed[i] + typed[i + 2 :] for i in range(len(typed) - 1)]


@cache
def _confusions(letter: str, keyboard: Keyboard | None) -> dict[str, float]:
    """P(letter is typed | another is meant), likeliest first."""
    if keyboard is None:
        return {}
    alike = "".join(group for group in _SOUNDS.split() if letter in group)
    likelihoods = {}
    for other in keyboard.letters.replace(letter, ""):
        beyond = max(0.0, keyboard.distances.get(letter + other, 9.0) - _ADJACENT_WIDTHS)
        by_distance = ADJACENT / _FALL_PER_WIDTH**beyond
        likelihoods[other] = max(by_distance, SOUND_ALIKE if other in alike else UNRELATED)
    return dict(sorted(likelihoods.items(), key=lambda item: -item[1]))
