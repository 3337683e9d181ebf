"""What taking an offer does to the line it is in.

A space is added after the word. `soft_space` has what the next keys do to it.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from lm.suggest.phrases import MarkOffer, written
from lm.suggest.suggester import Offer
from lm.text.spacing import needs_space
from lm.text.words import rest_of_word
from predictor_app.editing.typing.marks import closes

_LONGEST_QUOTATION = 2000
_SNIPPET_GHOST = 60  # characters


@dataclass(frozen=True)
class Change:
    """Columns `start` to `end` of the line become `text`."""

    start: int
    end: int
    text: str

    @property
    def growth(self) -> int:
        """How many characters longer the line gets."""
        return len(self.text) - (self.end - self.start)


def acceptance(
    line: str,
    column: int,
    offer: Offer,
    phrase: Sequence[str] = (),
    is_new_word: bool = False,
    adds_space: bool = True,
) -> Change:
    """The offer takes the place of the word at the cursor, and one space follows it.

    With `is_new_word`, the letters after the cursor were there first and are a word of their own.
    """
    word = offer.word
    start = column - len(offer.typed)
    rest = rest_of_word(line, column) if offer.typed and not offer.is_snippet else ""
    if is_new_word and (offer.typed + rest).lower() != word.lower():
        rest = ""
    end = column + len(rest)
    text = _leading_space(line[:start], offer) + written(word, phrase)
    if not adds_space or text[-1].isspace():  # a snippet may end in a line break
        return Change(start, end, text)
    following = line[end : end + 1]
    trailing = "" if following and _attaches(following, line[:end]) else " "
    return Change(start, end + (following == " "), text + trailing)


def spaced_sentence(line: str, column: int, sentence: str) -> str:
    """`sentence` with the spaces that keep it apart from the words around `column`."""
    return " " * needs_space(line[:column]) + sentence + " " * line[column:][:1].isalnum()


def ghost_text(before: str, offer: Offer, phrase: Sequence[str] = ()) -> str:
    """What taking the offer would add. Nothing, if it would change letters already typed."""
    typed = offer.typed
    if offer.is_snippet:  # it replaces its short form, so it is shown beside that
        start = offer.word[:_SNIPPET_GHOST].replace("\n", "↵")
        return f" → {start}" + "…" * (len(offer.word) > _SNIPPET_GHOST)
    if isinstance(offer, MarkOffer):
        typed = typed.rstrip(" ")  # the mark takes the place of a soft space
    if offer.is_correction or not offer.word.lower().startswith(typed.lower()):
        return ""
    added = written(offer.word[len(typed) :], phrase)
    return _leading_space(before, offer) + added.replace("\n", "↵")


def _attaches(character: str, before: str) -> bool:
    """Whether `character` follows a word with no space between them."""
    return character in "-/'’" or closes(character, before[-_LONGEST_QUOTATION:])


def _leading_space(before: str, offer: Offer) -> str:
    if offer.is_snippet:  # a short form such as `;sig` may stand against a word
        return " " * (before[-1:].isalnum() and offer.word[0].isalnum())
    return " " * (not offer.typed and needs_space(before))
