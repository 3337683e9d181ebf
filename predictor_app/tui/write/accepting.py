"""What taking an offer does to the line it is in."""

from collections.abc import Sequence
from dataclasses import dataclass

import regex

from lm.suggest.suggester import Offer
from lm.text.spacing import needs_space

_REST_OF_WORD = regex.compile(r"(?:['’]?[\p{L}\p{M}\u200c\u200d])*+")
_HUGGING = frozenset(".,;:!?…)]}»”’'%-/、，。！？")


@dataclass(frozen=True)
class Change:
    """Columns `start` to `end` of the line become `text`."""

    start: int
    end: int
    text: str


def rest_of_word(line: str, column: int) -> str:
    found = _REST_OF_WORD.match(line, column)
    return found[0] if found else ""


def acceptance(
    line: str, column: int, offer: Offer, phrase: Sequence[str] = (), is_new_word: bool = False
) -> Change:
    """The offer takes the place of the word at the cursor, and one space follows it.

    With `is_new_word`, the letters after the cursor were there first and are a word of their own.
    """
    word = offer.word.replace("'", "’") if "’" in offer.typed else offer.word
    start = column - len(offer.typed)
    rest = rest_of_word(line, column) if offer.typed else ""
    if is_new_word and (offer.typed + rest).lower() != word.lower():
        rest = ""
    end = column + len(rest)
    following = line[end : end + 1]
    trailing = "" if following and hugs(following, line[:end]) else " "
    text = _leading(line[:start], offer) + " ".join([word, *phrase]) + trailing
    return Change(start, end + (following == " "), text)


def ghost_text(before: str, offer: Offer, phrase: Sequence[str] = ()) -> str:
    """What taking the offer would add. Nothing, if it would change letters already typed."""
    typed = offer.typed.replace("’", "'")
    if offer.is_correction or not offer.word.lower().startswith(typed.lower()):
        return ""
    return _leading(before, offer) + " ".join([offer.word[len(typed) :], *phrase])


def hugs(character: str, before: str) -> bool:
    """Whether `character` follows a word with no space between them."""
    return before.count('"') % 2 == 1 if character == '"' else character in _HUGGING


def _leading(before: str, offer: Offer) -> str:
    return " " * (not offer.typed and needs_space(before))
