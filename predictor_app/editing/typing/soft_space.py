"""The space that comes with an offer, and what the next keys do to it.

It moves behind a closing mark, and gives way to a mark that joins words. Some marks can be either,
so the keys after them may take the space out again or put it back.
"""

import re

from lm.text.spacing import space_before_mark
from predictor_app.editing.typing.accepting import Change
from predictor_app.editing.typing.marks import closes, takes_space_after
from predictor_app.editing.typing.place import Place

_CLITICS = ("s", "t", "d", "m", "ll", "re", "ve", "am", "all", "clock")
# The ends of addresses and file names. Those that often open a sentence, like "it", are left out.
_DOT_ENDINGS = (
    "com org net edu gov io dev info ru рф uk fr eu txt md rst pdf doc docx odt xlsx csv json "
    "toml yaml yml xml html css js ts py rs sh png jpg svg zip"
)
_ENDING = re.compile(rf"\w(?:\. (?:{_DOT_ENDINGS.replace(' ', '|')})|['’] (?:s|t|d|m|ll|re|ve))")
_LAST_WORD = re.compile(r"(?<=\S) (\S{0,40})$")


def at_soft_space(place: Place, key: str) -> Change | None:
    """What `key` does right after a soft space. None: nothing out of the ordinary."""
    column = place.column
    if key == " ":  # typed by habit, and there is one already
        return Change(column, column, "")
    last = place.line[max(0, column - 3) : column - 1]
    if key == "%" and place.buffer.format.lexer == "Tex":  # it begins a comment
        return None
    if key == "\n":
        return Change(column - 1, column, key)
    language = "" if key.isalnum() else place.language().language
    if not key.isalnum() and closes(key, place.paragraph[:-1], language):
        gap = space_before_mark(key, language) if last[-1:] not in "?!" or key == "»" else ""
        return Change(column - 1, column, gap + key + " " * takes_space_after(key))
    return Change(column - 1, column, key) if _joins(last, key) else None


def _joins(last: str, key: str) -> bool:
    """Whether `key` goes on with a word that ends in the two characters `last`."""
    if key.isdigit():  # 3.5, 1,000, 10:30
        return last[:1].isdigit() and last[1:] in (".", ",", ":")
    if key in "([":  # a Markdown link's address
        return last.endswith("]")
    if key == "/" and last.endswith(":"):
        return True
    return key in "-‐‑/'’@" and last[-1:] not in ".,;:!?…"


def after_joining_mark(place: Place, mark_at: int, key: str) -> Change | None:
    """Puts the space back where `key` shows that the mark at `mark_at` joined nothing."""
    written = place.line[mark_at : place.column] + key
    # In TeX and the like, --- stands against its word.
    is_dash = written in ("- ", "/ ") or (written == "--" and not place.buffer.format.lexer)
    is_quotation = (
        written[0] == "'"
        and written[1:].isalpha()
        and place.line[max(0, mark_at - 2) : mark_at].strip().lower() not in ("o", "d", "l")
        and not any(clitic.startswith(written[1:].lower()) for clitic in _CLITICS)
        and place.language().language == "en"
    )
    return Change(mark_at, place.column, f" {written}") if is_dash or is_quotation else None


def after_moved_space(place: Place, space_at: int, key: str) -> Change | None:
    """Takes the space at `space_at` out where `key` finishes an ending: example.com, it's."""
    if key.isalnum() or not _ENDING.fullmatch(place.line, space_at - 2, place.column):
        return None
    return Change(space_at, place.column, place.line[space_at + 1 : place.column] + key)


def joined(line: str, column: int) -> Change | None:
    """Takes out the space before the cursor, or before the letters that were typed after it."""
    found = _LAST_WORD.search(line, max(0, column - 42), column)
    return Change(found.start(), column, found[1]) if found else None
