"""What the title of a table's column says of its cells."""

import re

from lm.redaction.labels import KINDS, OTHER_COLUMNS, Kind
from lm.redaction.letters import letters_of

LONGEST_TITLE = 40
_NOT_SECRET = None, Kind.SEED, Kind.VARIABLE, Kind.NUMBER
_ACTIONS = "change", "enter", "forgot", "reset"  # "Reset password" names no column
_REMARK = re.compile(r"\(.*\)$")


def is_secret_title(cell: str, is_beside_login: bool = True) -> bool:
    """As "Password" and "Wifi password" are. "Pass" needs a title such as "User" beside it."""
    if len(cell := cell.strip()) > LONGEST_TITLE or cell.endswith((".", "!", "?")):
        return False
    words = letters_of(_REMARK.sub("", cell)).split()
    if kind := KINDS.get(" ".join(words)):
        return kind not in _NOT_SECRET and (is_beside_login or kind is not Kind.AMBIGUOUS)
    if len(words) == 1:  # some labels are listed by their stems
        return any(KINDS.get(words[0][:-length]) is Kind.PASSWORD for length in (1, 2, 3))
    kind = KINDS.get(" ".join(words[1:]))
    return kind not in (*_NOT_SECRET, Kind.AMBIGUOUS) and words[0] not in _ACTIONS


def is_other_title(cell: str) -> bool:
    """Whether tables of passwords often have such a column."""
    return len(cell := cell.strip()) <= LONGEST_TITLE and letters_of(cell).strip() in OTHER_COLUMNS
