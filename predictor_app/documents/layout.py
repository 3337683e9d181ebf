"""From printed lines back to paragraphs. A PDF stores only where each line stands."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

BROKEN_WORD = "\ufffe"  # what PDFium puts for a hyphen that ends a line
_PAGE_NUMBER = re.compile(
    r"[-–— ]*(?:(?:page|стр\.?|страница) )?(?:\d{1,4}|[ivx]{1,6})(?: ?(?:of|из|/) ?\d+)?[-–— ]*",
    re.IGNORECASE,
)
_SENTENCE_END = re.compile(r"[.!?…:][\"'”’»)\]]*$")
_BULLET = re.compile(r"^[•◦▪●‣\uf0b7\uf0a7]\s*")
_WORD = re.compile(r"\w+(?:-\w+)*")
_SPLIT_WORD = re.compile(rf"\b(\w+){BROKEN_WORD}\n(\w+)")
_NEIGHBOURS = 6


@dataclass(frozen=True, slots=True)
class Line:
    """Measured in points, from the page's bottom left corner."""

    text: str
    left: float
    right: float
    bottom: float
    size: float


def paragraphs(pages: list[list[Line]]) -> list[str]:
    body, footnotes = _body_and_footnotes(_without_running_lines(pages))
    spacing = _usual_spacing(body)
    text = "".join([*_with_breaks(body, spacing), *_with_breaks(footnotes, spacing)])
    return _dehyphenate(text).split("\n\n")


def _without_running_lines(pages: list[list[Line]]) -> list[list[Line]]:
    """Drop page numbers, headers and footers, which would land in the middle of sentences."""

    def signature(line: Line) -> tuple[str, int]:
        return re.sub(r"\d+", "", line.text), round(line.bottom)

    margins = [_margin_lines(page) for page in pages]
    repeats = Counter(signature(line) for lines in margins for line in lines)
    # A title page has no header, and in a long text two pages can end alike by chance.
    enough = 2 if len(pages) <= 3 else 3
    kept = []
    for page, lines in zip(pages, margins, strict=True):
        running = {
            line
            for line in lines
            if _PAGE_NUMBER.fullmatch(line.text)
            or (repeats[signature(line)] >= enough and not _SENTENCE_END.search(line.text))
        }
        kept.append([line for line in page if line not in running])
    return kept


def _margin_lines(page: list[Line]) -> set[Line]:
    """The lines of the top and the bottom row, if a gap sets them off from the rest."""
    found = set()
    ordered = sorted(page, key=lambda line: line.bottom)
    for lines in (ordered, ordered[::-1]):
        distances = [abs(line.bottom - lines[0].bottom) / lines[0].size for line in lines]
        row = sum(distance < 0.5 for distance in distances)
        if row < len(lines) and distances[row] > 1.7:
            found.update(lines[:row])
    return found


def _body_and_footnotes(pages: list[list[Line]]) -> tuple[list[Line], list[Line]]:
    """Separate the small print that ends each page, as it would split a sentence that runs on."""
    letters: Counter[float] = Counter()
    for page in pages:
        for line in page:
            letters[round(line.size, 1)] += len(line.text)
    small = 0.92 * max(letters, key=letters.__getitem__, default=0)
    body: list[Line] = []
    footnotes: list[Line] = []
    for page in pages:
        end = max((at + 1 for at, line in enumerate(page) if line.size > small), default=len(page))
        body += page[:end]
        footnotes += page[end:]
    return body, footnotes


def _usual_spacing(lines: list[Line]) -> float:
    """The step from line to line inside a paragraph, in font sizes."""
    steps = sorted(
        step
        for above, below in pairwise(lines)
        # A sentence that runs on is the surest sign of one paragraph.
        if not _SENTENCE_END.search(above.text)
        and below.text[0].islower()
        and (step := (above.bottom - below.bottom) / below.size) > 0.5
    )
    return steps[len(steps) // 2] if steps else 1.4


def _with_breaks(lines: list[Line], spacing: float) -> Iterator[str]:
    for index, line in enumerate(lines):
        nearby = lines[max(index - _NEIGHBOURS, 0) : index + _NEIGHBOURS]
        is_last = index + 1 == len(lines)
        ends = is_last or _ends_paragraph(line, lines[index + 1], nearby, spacing)
        yield _BULLET.sub("", line.text) + ("\n\n" if ends else "\n")


def _ends_paragraph(line: Line, following: Line, nearby: list[Line], spacing: float) -> bool:
    if line.text.endswith(BROKEN_WORD):
        return False
    step = (line.bottom - following.bottom) / following.size  # Not above zero on a new page.
    resized = not 0.9 < line.size / following.size < 1.1
    if resized or step > 1.2 * spacing or _BULLET.match(following.text):
        return True
    column = [each for each in nearby if each.left < line.right and each.right > line.left]
    margin = max((each.right for each in column), default=line.right)
    room = margin - line.right
    if not _SENTENCE_END.search(line.text):
        # A short line before a capital is a heading in the body font, or an item of a list.
        return room > line.right - line.left and not following.text[0].islower()
    letter = (following.right - following.left) / len(following.text)
    next_word = letter * (len(following.text.split()[0]) + 1)
    next_word_fits = room > next_word + 0.1 * (margin - line.left)
    indented = 0.8 < (following.left - line.left) / following.size < 6
    return next_word_fits or indented


def _dehyphenate(text: str) -> str:
    """Join words split over lines. The hyphen stays if the word looks like a compound."""
    # PDFium doesn't mark the hyphen that ends a page.
    text = re.sub(r"(?<=[^\W\d])[-\u00ad]\n(?=\w)", f"{BROKEN_WORD}\n", text)
    words = set(_WORD.findall(_SPLIT_WORD.sub("", text).lower()))
    # If no split word also occurs whole, the document probably breaks lines only at real hyphens.
    hyphenates = any((head + tail).lower() in words for head, tail in _SPLIT_WORD.findall(text))

    def rejoin(found: re.Match[str]) -> str:
        head, tail = found[1].lower(), found[2].lower()
        compound = (
            f"{head}-{tail}" in words
            or (not hyphenates and head in words and tail in words)
            or (found[1][-1].islower() and not found[2][0].islower())
        )
        return ("-" if compound and head + tail not in words else "").join(found.groups())

    return _SPLIT_WORD.sub(rejoin, text).replace(BROKEN_WORD, "")
