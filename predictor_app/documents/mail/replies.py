"""Telling a sender's own words from quotations and signatures, in English and Russian mail."""

import re

_LONGEST_MARKER = 300
_ATTRIBUTION_LINES = 3

# Nothing from such a line on is the sender's prose.
_END = re.compile(
    r"""--
      | -{2,}\s*(?:original|forwarded|исходное|пересылаемое|пересланное|перенаправленное)
        \s(?:message|сообщение)\b.*
      | (?:begin\ forwarded\ message|начало\ переадресованного\ (?:сообщения|письма)):
      | -----BEGIN\ PGP\ SIGNATURE-----
    """,
    re.IGNORECASE | re.VERBOSE,
)
_DEVICE = re.compile(
    r"(?!.(?-i:[^A-Z])*\.$)"  # a sentence that names no brand is the sender's own
    r"(?:sent from (?:my|mail for|yahoo|outlook)|get outlook for|отправлено (?:с|из))(?: \S+){0,5}",
    re.IGNORECASE,
)
# Outlook quotes without `>`: the quoted mail follows a copy of its headers.
_FROM = re.compile(r"\*?(?:From|От|От кого):")
_NEXT_HEADER = re.compile(r"\*?(?:Sent|Date|To|Subject|Отправлено|Дата|Кому|Тема):")

_WROTE = re.compile(r"(?:wrote|writes|пишет|писал\S*)(?: \S+){0,4} ?:$")
_ENDS_IN_ADDRESS = re.compile(r"@[\w.-]+ ?>?\)? ?:$")
_TIME_OR_ADDRESS = re.compile(r"\d:\d\d|\w@\w")
_DATED_OPENING = re.compile(r"(?:On|В) .*\d|(?:\w+, )?\d")


def without_quotes_and_signature(body: str) -> str:
    """Quotations leave a paragraph break, so answers written between them stay apart."""
    lines = body.split("\n")
    nonblank = [(number, line.strip()) for number, line in enumerate(lines) if line.strip()]
    for index, (number, line) in enumerate(nonblank):
        following = nonblank[index + 1][1] if index + 1 < len(nonblank) else ""
        if line.startswith(">"):
            lines[number] = ""
        elif len(line) > _LONGEST_MARKER:
            continue
        elif _END.fullmatch(line) or (_FROM.match(line) and _NEXT_HEADER.match(following)):
            return "\n".join(lines[:number]).rstrip("_-\n \t")
        elif _DEVICE.fullmatch(line) and _stands_alone(lines, number):
            lines[number] = ""
        elif line.endswith(":"):
            quote_follows = following.startswith(">")
            start = _attribution_start(lines, number, quote_follows)
            if start is not None and not quote_follows:
                return "\n".join(lines[:start])
            if start is not None:
                lines[start : number + 1] = [""] * (number + 1 - start)
    return "\n".join(lines)


def _stands_alone(lines: list[str], number: int) -> bool:
    return not "".join(lines[max(number - 1, 0) : number] + lines[number + 1 : number + 2]).strip()


def _attribution_start(lines: list[str], last: int, quote_follows: bool) -> int | None:
    """Where the "On Monday, Ann wrote:" that ends on line `last` begins, if one does."""
    for first in range(last, max(last - _ATTRIBUTION_LINES, -1), -1):
        if not lines[first].strip() or len(lines[first]) > _LONGEST_MARKER:
            break
        joined = " ".join(" ".join(lines[first : last + 1]).split())
        # "On 5 May she wrote:" may be the sender's own story; a program adds a time or an address.
        sure = quote_follows or _TIME_OR_ADDRESS.search(joined)
        if sure and _DATED_OPENING.match(joined) and _introduces_quote(joined):
            return first
    return last if quote_follows and _introduces_quote(lines[last].strip()) else None


def _introduces_quote(line: str) -> bool:
    return bool(_WROTE.search(line) or _ENDS_IN_ADDRESS.search(line))
