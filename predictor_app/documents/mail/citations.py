"""The lines with which a mail program introduces an earlier message.

Each function looks at the stripped lines of a body, from the line with the given number.
"""

import re
from itertools import islice

from predictor_app.documents.mail import wording
from predictor_app.documents.mail.wording import any_of, entries

LONGEST_LINE = 300
_ATTRIBUTION_LINES = 4
_HEADER_LINES = 60  # with the blank ones that HTML leaves, and a wrapped list of recipients

_ADDRESS = re.compile(r"\w@\w")
_BRACKETED_ADDRESS = re.compile(r"[<\[(] ?[^\s<>\[(@]{1,80}@")
_OPEN_ADDRESS = re.compile(r"<(?:[^<>@]*@[^<>]*)?$")
_TIME = re.compile(r"\d[:h]\d\d|(?:kl\.?|klo) \d|\d\.\d\d(?![.\d])")
_NUMERIC_DATE = re.compile(r"\d[./-](?:\d\d?|[A-Z][a-z]{2})[./-]\d\d?")
_DATE = re.compile(rf"(?<!\d)(?:19|20)\d\d(?!\d)|{_NUMERIC_DATE.pattern}")
_DATE_FIRST = re.compile(r"(?:[^\s\d]+ ){0,4}[^\s\d]{0,3}\d")
_WEEKDAY_FIRST = re.compile(r"On \w{3}, ")
_SENTENCE_END = re.compile(r"\w{4}\.$|[!?]$")

_WROTE = re.compile(
    rf"\b{any_of(wording.WROTE)}\b(?:\(\w+\)|/a)?|{any_of(wording.WROTE_WITHOUT_SPACES)}", re.I
)
_PRONOUN = re.compile(rf"(?<![\w@.<-])(?:I|{any_of(wording.PRONOUNS)})(?: |:$)")
_PLAIN_WORD = re.compile(r"(?<!\S)[^\W\d_]+(?=[,:]?(?!\S))")

_TITLE = any_of(wording.TITLES)
_DASHES = r"[-_=‐—–*]{2,}+"
TITLE_IN_DASHES = rf"(?<!-)-{{3,}}+ ?{_TITLE} ?-{{3,}}+"
_TITLE_LINE = re.compile(
    rf"{_DASHES} ?(?:{_TITLE}(?: .*)?|forwarded by .*?) ?{_DASHES}|{_DASHES} ?{_TITLE}:?"
    rf"|{_TITLE} ?:|{_DASHES} ?{_TITLE} from .*"
    r"|>>> .*\d:\d\d.* >>>"  # GroupWise
    r"|from \S+ +\w{3} \w{3} [ \d]?\d \d\d:\d\d:\d\d .*",  # a message pasted from an mbox
    re.I,
)
_END_TITLE_LINE = re.compile(rf"{_DASHES} ?{any_of(wording.END_TITLES)} ?{_DASHES}", re.I)
# A title in whatever language, a title without dashes, or a rule.
_ABOVE_HEADERS = re.compile(rf"-{{4,}}+ ?[^\W\d][^-]*-{{4,}}|{_TITLE}|_{{20,}}", re.I)
_ANY_SENDER = re.compile(r"[^\s:]+(?: [^\s:]+)? ?: .*[<\[][^\s@]+@")

_FIELDS = {label: name for name, each in wording.HEADER_LABELS.items() for label in entries(each)}
_LABEL = re.compile(rf"(?<!\S)\**({any_of(','.join(_FIELDS))})\** ?:", re.I)
_LOTUS_DATE = re.compile(r"[\d./-]{8,10} \d\d?:\d\d(?: [AP]M)?(?= |$)")


def is_title(line: str) -> bool:
    """Such as "-----Original Message-----"."""
    return len(line) <= LONGEST_LINE and bool(_TITLE_LINE.fullmatch(line))


def is_end_title(line: str) -> bool:
    return bool(_END_TITLE_LINE.fullmatch(line))


def leaves_address_open(line: str) -> bool:
    """Whether a `>` at the start of the next line only closes a wrapped address."""
    return "@" in line and bool(_OPEN_ADDRESS.search(line[-LONGEST_LINE:]))


def begins_headers(lines: list[str], number: int) -> bool:
    """Whether a copy of a message's headers begins here, as Outlook and Lotus Notes write one."""
    line = lines[number]
    if _LABEL.match(line):
        return _are_headers(_fields(lines, number))
    if not _ABOVE_HEADERS.fullmatch(line):
        return False
    first, second = [*_next_lines(lines, number + 1, 2), "", ""][:2]
    if (label := _LABEL.match(first)) and _field(label[1]) == "from":
        return line[0].isalpha() or bool(_ADDRESS.search(first))
    return bool(_ANY_SENDER.match(first) and _DATE.search(second) and _TIME.search(second))


def is_lotus_date(lines: list[str], number: int) -> bool:
    """Older Lotus Notes writes the sender and the date without labels, then "To" and "Subject"."""
    if not _LOTUS_DATE.match(lines[number]):
        return False
    first_words = (line.split()[0].rstrip(":") for line in _next_lines(lines, number + 1, 10))
    return {"To", "Subject"} <= set(first_words)


def _next_lines(lines: list[str], start: int, count: int) -> list[str]:
    filled = filter(None, lines[start : start + _HEADER_LINES])
    return [line[:LONGEST_LINE] for line in islice(filled, count)]


def _field(label: str) -> str:
    return _FIELDS.get(label.lower(), "other")


def _fields(lines: list[str], start: int) -> dict[str, str]:
    """The values of the labelled lines from `start` on, with the lines that they wrap to."""
    fields: dict[str, str] = {}
    name, wraps, after_gap = "", 0, False
    for whole_line in lines[start : start + _HEADER_LINES]:
        if not (line := whole_line[:LONGEST_LINE]):
            after_gap = True
            continue
        if _LABEL.match(line):
            pieces = _LABEL.split(line)  # some programs put all of them on one line
            for label, value in zip(pieces[1::2], pieces[2::2], strict=True):
                name = _field(label)
                if name in fields and name != "other":
                    return fields
                fields[name] = value.strip(" *")
            wraps = 0
        else:
            wraps += not ("@" in line or ";" in line)
            # A gap ends the block, unless it parts a label from its value, as a table's cells do.
            if wraps > 2 or (after_gap and fields[name]):
                break
            if not fields[name] or _BRACKETED_ADDRESS.search(line):
                fields[name] += line
        after_gap = False
    return fields


def _are_headers(fields: dict[str, str]) -> bool:
    """A journey also has a "From", a "To" and a date, so those alone are not enough."""
    names = fields.keys() - {"other"}
    if "from" not in names:
        is_yandex = fields.get("to", "").endswith(");")  # the attribution below names the sender
        return {"to", "subject"} <= names and ("sent" in names or is_yandex)
    if "sent" in names or "subject" in names:
        return True
    if len(names) > 1 and _ADDRESS.search(fields["from"] + fields.get("to", "")):
        return True
    return "to" not in names and bool(_TIME.search(fields.get("date", "")))


def attribution_start(lines: list[str], last: int, quote_follows: bool) -> int | None:
    """Where the "On Monday, Ann wrote:" that ends on line `last` begins, if one does."""
    if not (quote_follows or lines[last].endswith((":", "--"))):
        return None
    start, below = None, ""
    for first in range(last, max(last - _ATTRIBUTION_LINES, -1), -1):
        line = lines[first]
        if not line and _WROTE.fullmatch(below.rstrip(" :")):
            continue
        ends_sentence = below and not below.startswith("<") and _SENTENCE_END.search(line)
        if not line or len(line) > LONGEST_LINE or ends_sentence:
            break
        joined = f"{line} {below}".strip()
        # An attribution takes in the line above only for its date, or for the name of its address.
        is_wrapped = (
            (_DATE_FIRST.match(line) and _DATE.search(line) and not _DATE.search(below))
            or _OPEN_ADDRESS.search(line)
            or (below.startswith("<") and not _prose_words(line) and line[-1].isalpha())
        )
        if (start is None or is_wrapped) and _is_attribution(joined, quote_follows):
            start = first
        below = joined
    return start


def _is_attribution(text: str, quote_follows: bool) -> bool:
    """A person may write "On 5 May my aunt wrote:". A program adds a time or an address."""
    in_dashes = text.startswith("--") and text.endswith("--")
    text = text.strip("-* ")
    is_closed = in_dashes or text.endswith(":")
    wrote, address, date = _WROTE.search(text), _ADDRESS.search(text), _DATE.search(text)
    if not (wrote or address or date):
        return False
    time, bracketed = _TIME.search(text), _BRACKETED_ADDRESS.search(text)
    date_first = date and _DATE_FIRST.match(text)
    if wrote and date_first and time and bracketed and is_closed:
        return True  # whatever the writer is called
    if _PRONOUN.search(text):
        return False
    prose = _prose_words(_WROTE.sub("", text))
    # The names of days and months are in lower case in many languages.
    if sum(len(word) > 3 for word in prose) > (4 if date else 1):
        return False
    if wrote:
        if bracketed or (date and (time or address)):
            return is_closed or not _SENTENCE_END.search(text)
        is_program_date = _NUMERIC_DATE.search(text) or (date and _WEEKDAY_FIRST.match(text))
        if is_program_date or in_dashes or address:
            return is_closed and len(prose) < 3
        return quote_follows and is_closed and bool(date or time or not prose)
    if not quote_follows:
        return bool(date_first and time and bracketed and re.search(r"[>)] ?:$", text))
    if is_closed:
        return bool((address and (date or not prose)) or (date_first and time))
    return bool(date_first and bracketed and text.endswith(">"))


def _prose_words(text: str) -> list[str]:
    """The words that are no part of a name, by their case."""
    words = _PLAIN_WORD.findall(text)
    return [word for word in words if word.islower() and word not in ("van", "von", "de", "der")]
