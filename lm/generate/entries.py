"""Finds the places in the text from which a prompt can be continued."""

from collections.abc import Iterator, Sequence

import numpy as np

from lm.arrays import Ints, Mask
from lm.generate.excerpt import Excerpt
from lm.text.vocabulary import END, START


def entries(
    text: Excerpt, prompt: Sequence[int], words: Sequence[bool], order: int, script: int
) -> Iterator[Ints]:
    """Sets of positions, from those that match most of the prompt's end to those that match least.

    `prompt` is token ids from <s> on, and `words` tells which of them are words.
    """
    is_usable = (text.is_prose & (text.sentence_scripts == script))[text.sentence]
    is_usable &= text.tokens != END
    if len(prompt) == 1:
        yield np.flatnonzero(is_usable & (text.tokens == START))
        return
    # The last word and the marks after it must match, or the next pair of words may be new.
    least = next((back for back, is_word in enumerate(words[::-1], 1) if is_word), len(prompt))
    most = max(least, min(order - 1, len(prompt)))
    matches: list[Mask] = [text.tokens == token for token in prompt[: -most - 1 : -1]]
    yield from _backing_off(is_usable, matches, least)
    if any(words):
        is_before_word = is_usable & np.roll(text.is_word & text.is_spaced, -1)
        if least > 1:  # the text may have the last word, though not with these marks
            yield np.flatnonzero(is_before_word & matches[least - 1])
        # What follows a word that was never seen is best guessed from what follows the rarest.
        uses = np.bincount(text.tokens)[text.tokens]
        is_candidate = is_usable & (text.scripts == script)
        matches[least - 1] = is_candidate & (uses == uses[is_candidate].min(initial=len(uses)))
        yield from _backing_off(is_usable, matches, least)
        yield np.flatnonzero(is_before_word & text.is_word)
    else:
        yield np.flatnonzero(is_usable & (text.tokens == START))


def _backing_off(is_usable: Mask, matches: list[Mask], least: int) -> list[Ints]:
    """`matches[n]` is where the token stands that is n before the prompt's last."""
    found, levels = np.flatnonzero(is_usable), []
    for back, match in enumerate(matches):
        found = found[found >= back]
        found = found[match[found - back]]
        levels.append(found)
    return levels[least - 1 :][::-1]
