"""Telling a sender's own words from what is quoted, forwarded or added by a program."""

import re
from itertools import pairwise

from predictor_app.documents.mail import citations, footers

# `>`, or the writer's initials before it, as The Bat! and Emacs put them.
_QUOTE = re.compile(r">|[^\W\d_]{1,12}>+(?: |$)")
_POSTSCRIPT = re.compile(r"P\. ?S\b|PS[:.]|ЗЫ\b")
_WIDTH = 70  # programs wrap at this column, or a little after
_RULE = re.compile(r"^[ \t]*[-_=*]{3,}[ \t]*$", re.MULTILINE)
_INVISIBLE = re.compile("[\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069]")
# Yahoo and Samsung run their lines together in the plain version of a message.
_RUN_IN_TITLE = re.compile(citations.TITLE_IN_DASHES, re.IGNORECASE)
_RUN_IN_ATTRIBUTION = re.compile(
    r"\b(?:On|Am|Le|El|Em|Op|Il|Den) (?:[^\s\d]{1,15} ){0,3}\d[^<>@]{5,120}"
    r"(?:<[^\s<>@]{1,80})?@[^\s:]{1,80}(?: [^\W\d]{1,15}){0,2} ?:"
)
_PGP_OPENING = re.compile(r"^-----BEGIN PGP SIGNED MESSAGE-----\n(?:Hash: .*\n)*", re.MULTILINE)


def without_quotes_and_signature(body: str) -> str:
    """Quotations leave a paragraph break, so answers written between them stay apart."""
    own = "\n".join(_Reply(_with_markers_apart(_PGP_OPENING.sub("", body))).own_lines())
    return footers.without_legal_notices(_RULE.sub("", own))


def _with_markers_apart(body: str) -> list[str]:
    def if_attribution(found: re.Match[str]) -> str:
        is_one = citations.attribution_start([found[0]], 0, quote_follows=False) is not None
        return f"\n{found[0]}\n" if is_one else found[0]

    lines = []
    for line in body.split("\n"):
        if ("---" in line or "@" in line) and not _QUOTE.match(line.lstrip()):
            line = _RUN_IN_TITLE.sub(r"\n\g<0>\n", line)
            line = _RUN_IN_ATTRIBUTION.sub(if_attribution, line).strip("\n")
        lines += line.split("\n")
    return lines


class _Reply:
    """Goes through a body once, from the top, and blanks the lines that are not the sender's."""

    def __init__(self, lines: list[str]) -> None:
        self._kept = lines
        # For matching only. What is kept stays as it was written.
        self._lines = [
            " ".join(_INVISIBLE.sub("", line).replace("：", ":").split()) for line in lines
        ]
        self._filled = [number for number, line in enumerate(self._lines) if line]
        self._quote_mark = ">"

    def own_lines(self) -> list[str]:
        lines, filled = self._lines, self._filled
        resume, in_signature = 0, False
        for index, number in enumerate(filled):
            if number < resume or not lines[number]:
                continue
            following = filled[index + 1] if index + 1 < len(filled) else None
            below = "" if following is None else lines[following]
            quote_follows = following is not None and self._begins_quote(following)
            if citations.is_title(lines[number]):
                resume = self._end_of_titled(index)
                self._blank(number, resume)
            elif self._is_quote(number):
                self._blank(number, number + 1 + self._wraps(number))
            elif self._is_device_line(number):
                self._blank(number, number + 1)
            elif citations.begins_headers(lines, number):
                return self._kept[:number]
            elif citations.is_lotus_date(lines, number):
                return self._kept[: filled[max(index - 1, 0)]]  # the line above names the sender
            elif (start := citations.attribution_start(lines, number, quote_follows)) is not None:
                if not quote_follows:
                    return self._kept[:start]  # nothing shows where the quotation ends
                self._quote_mark = "|" if below.startswith("|") else ">"
                self._blank(start, number + 1)
                in_signature = False  # it may stand above a quotation that has answers in it
            elif footers.begins_signature(self._kept[number], below) or (
                in_signature and not _POSTSCRIPT.match(lines[number])
            ):
                self._kept[number], in_signature = "", True
            else:
                in_signature = False
        return self._kept

    def _blank(self, start: int, end: int) -> None:
        self._kept[start:end] = self._lines[start:end] = [""] * (end - start)

    def _is_quote(self, number: int) -> bool:
        line = self._lines[number]
        if not (line.startswith(self._quote_mark) or _QUOTE.match(line)):
            return False
        return not (number and citations.leaves_address_open(self._lines[number - 1]))

    def _begins_quote(self, number: int) -> bool:
        """After an attribution, `|` marks a quotation too. Elsewhere it draws a table."""
        line = self._lines[number]
        return self._is_quote(number) or (line.startswith("|") and line.count("|") == 1)

    def _wraps(self, number: int) -> bool:
        """Whether the next line is the end of this quoted one, wrapped and left without a mark."""
        line, after = self._lines[number], self._lines[number + 1 : number + 3]
        if len(after) < 2 or not after[1].startswith(">") or line[-1] in ".?!:":
            return False
        is_full = len(line) + len(after[0].partition(" ")[0]) >= _WIDTH
        return is_full and after[0][:1].islower() and len(after[0]) < _WIDTH // 2

    def _is_device_line(self, number: int) -> bool:
        line, above = self._lines[number], self._lines[number - 1] if number else ""
        continues_sentence = line[0].islower() and above.count(" ") > 1 and above[-1].isalpha()
        return not continues_sentence and footers.is_device_line(line)

    def _end_of_titled(self, index: int) -> int:
        """The first line after a title that may be the sender's again."""
        lines, title, below = self._lines, self._filled[index], self._filled[index + 1 : index + 5]
        if below and self._is_quote(below[0]):
            return title + 1
        for last, following in pairwise(below):  # Proton Mail writes a title and an attribution
            start = citations.attribution_start(lines, last, quote_follows=True)
            if start == below[0] and self._is_quote(following):
                return title + 1
        depth = 0
        for number in range(title, len(lines)):  # mutt and Yandex close what they forward
            depth += citations.is_title(lines[number]) - citations.is_end_title(lines[number])
            if not depth:
                return number + 1
        return len(lines)
