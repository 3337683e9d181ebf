"""HTML: the text that a reader sees, without code and navigation."""

import re
from collections import defaultdict
from dataclasses import replace
from html.parser import HTMLParser

from lm.redaction.marked_tables import PasswordCells
from predictor_app.documents import limits, text
from predictor_app.documents.document import NOTE_MARK, Document, ReadOptions

Attributes = list[tuple[str, str | None]]

# `head` is not listed, as its end tag is optional; its children that hold text are listed instead.
HIDDEN_TAGS = frozenset(
    "title script style noscript template pre code samp nav button select textarea iframe svg "
    "math del xml rt rp datalist noembed noframes".split()
)
_HIDING_STYLE = re.compile(
    r"(?<![\w-])(?:display\s*+:\s*+none|visibility\s*+:\s*+(?:hidden|collapse))\b", re.IGNORECASE
)
_CONTENTS = re.compile(r"(?:doc-|mso)?toc(?:\d|heading)?|table[-_]?of[-_]?contents", re.IGNORECASE)
# The marks of footnotes and pages, as EPUB and ARIA name them.
_MARKS = frozenset({"noteref", "backlink", "pagebreak"})
_MARK_ROLES = frozenset(f"doc-{mark}" for mark in _MARKS)
_LISTS = frozenset({"div", "section", "aside", "ol", "ul", "table", "p"})

BLOCK_TAGS = frozenset(
    "address article aside blockquote body caption center dd details dialog div dl dt fieldset "
    "figcaption figure footer form h1 h2 h3 h4 h5 h6 header hr legend li main menu nav ol p pre "
    "section summary table tbody td tfoot th thead tr ul".split()
)
VOID_TAGS = frozenset(
    "area base br col embed hr img input link meta param source track wbr".split()
)
# A start tag ends an open element of the first group, unless one of the second lies in between.
_CELLS, _ROW_GROUPS = ("td", "th", "caption", "colgroup"), ("thead", "tbody", "tfoot")
_IMPLIED_ENDS = {
    "li": (("li",), ("ul", "ol", "menu")),
    "option": (("option",), ()),
    "body": (("head",), ()),
    "tr": (("tr", *_CELLS), ("table",)),
    **dict.fromkeys(("dd", "dt"), (("dd", "dt"), ("dl",))),
    **dict.fromkeys(("td", "th"), (_CELLS, ("table",))),
    **dict.fromkeys(_ROW_GROUPS, ((*_ROW_GROUPS, "tr", *_CELLS), ("table",))),
    **dict.fromkeys(("rb", "rt", "rp"), (("rt", "rp"), ("ruby",))),
}
_PARAGRAPH_END = ("p", "rt", "rp"), ("button", "object", "template", "noscript", "svg")
_CODE_TAGS = ("code", "samp")  # often left open; they then last until a block's end tag
OPTIONAL_END_TAGS = frozenset({"p", *_IMPLIED_ENDS})


def read(data: bytes, options: ReadOptions) -> Document:
    source, parser = text.read_markup(data, options.encoding), ProseParser()
    paragraphs = [each for _, each in parser.paragraphs(source.text)]
    limits.check_spaces(max(paragraphs, key=len, default=""))  # before the slow tidying
    document = Document.from_paragraphs(paragraphs)
    left_out = (*source.left_out, *parser.left_out())
    return replace(document, encoding=source.encoding, left_out=left_out)


class OpenElements:
    """Which elements are open at a point of a page, and so whether that point is hidden.

    End tags may be left out or misplaced; these are the common cases of the standard's rules.
    Each step takes constant time on average, however deep the nesting.
    """

    def __init__(self) -> None:
        self._tags: list[str] = []  # outermost first
        self._depths: defaultdict[str, list[int]] = defaultdict(list)  # indices into `_tags`
        self._block_depths: list[int] = []
        self._hidden_depth = 0
        self.hidden_by: str | None = None  # the outermost open element that hides its content
        self.hidden_line = 0

    @property
    def depth(self) -> int:
        return len(self._tags)

    def close_implied_by(self, tag: str) -> None:
        """Call at a start tag, before `open`."""
        if self.hidden_by in _CODE_TAGS:
            return
        if tag in BLOCK_TAGS:
            self._close_any(*_PARAGRAPH_END)
        if tag in _IMPLIED_ENDS:
            self._close_any(*_IMPLIED_ENDS[tag])

    def open(self, tag: str, hides: bool, line: int) -> None:
        depth = len(self._tags)
        if hides and not self.hidden_by:
            self.hidden_by, self._hidden_depth, self.hidden_line = tag, depth, line
        self._tags.append(tag)
        self._depths[tag].append(depth)
        if tag in BLOCK_TAGS:
            self._block_depths.append(depth)

    def close(self, tag: str) -> None:
        if self.hidden_by in _CODE_TAGS and tag in BLOCK_TAGS:
            self.close_hidden()
        if not (depths := self._depths.get(tag)):
            return
        # In `<b><div></b>`, the `div` stays open.
        holds_block = bool(self._block_depths) and self._block_depths[-1] > depths[-1]
        ends_hiding = tag == self.hidden_by and depths[-1] == self._hidden_depth
        if tag in BLOCK_TAGS or ends_hiding or not holds_block:
            self.close_from(depths[-1])

    def close_hidden(self) -> None:
        self.close_from(self._hidden_depth)

    def close_from(self, depth: int) -> None:
        while len(self._tags) > depth:
            tag = self._tags.pop()
            self._depths[tag].pop()
            if tag in BLOCK_TAGS:
                self._block_depths.pop()
        if depth <= self._hidden_depth:
            self.hidden_by = None

    def _close_any(self, tags: tuple[str, ...], barriers: tuple[str, ...]) -> None:
        for tag in tags:
            if depths := self._depths.get(tag):
                open_barriers = filter(None, map(self._depths.get, barriers))
                if all(others[-1] <= depths[-1] for others in open_barriers):
                    self.close_from(depths[-1])


class ProseParser(HTMLParser):
    """Collects paragraphs as tags go by. With no tree built, deep nesting costs nothing."""

    def __init__(self, elements: OpenElements | None = None, first_line: int = 0) -> None:
        """The arguments are for markup that continues an earlier piece, as in Markdown."""
        super().__init__()
        self._paragraphs: list[tuple[int, list[str]]] = []
        self._in_paragraph = self._is_raised = False
        self._cells = PasswordCells()
        self._elements, self._first_line = elements or OpenElements(), first_line

    def paragraphs(self, markup: str) -> list[tuple[int, str]]:
        """(line number in `markup`, counted from 0, text) for each paragraph."""
        limits.check_count(markup.count("<"), limits.MAX_HTML_TAGS, "tags")
        # The last tag flushes the text before it. `close` would too, but it takes quadratic time
        # over tags that never end, which a browser drops anyway.
        self.feed(markup + "<wbr>")
        return [(line, "".join(parts).strip()) for line, parts in self._paragraphs]

    def left_out(self) -> list[str]:
        """After `paragraphs`: a note if something that was never closed hid the rest."""
        if (tag := self._elements.hidden_by) and tag not in OPTIONAL_END_TAGS:
            line, cause = self._elements.hidden_line, f"<{tag}>"
        elif self.rawdata:
            line = self._first_line + self.getpos()[0]
            cause = "a comment" if self.rawdata.startswith("<!--") else "a tag"
        else:
            return []
        return [f"the text from line {line} ({cause} is not closed)"]

    def hides(self, tag: str, attributes: Attributes) -> bool:
        if tag in HIDDEN_TAGS or (tag == "dialog" and "open" not in dict(attributes)):
            return True
        if not attributes:
            return False
        values = dict(reversed(attributes))  # of two with one name, the first counts
        is_mark = values.get("epub:type") in _MARKS or values.get("role") in _MARK_ROLES
        return (
            "hidden" in values
            or bool(_HIDING_STYLE.search(values.get("style") or ""))
            or (is_mark and tag in ("div", "span", "section", "a"))
            or (tag in _LISTS and _is_contents(tag, attributes))
        )

    def handle_starttag(self, tag: str, attrs: Attributes) -> None:
        elements = self._elements
        elements.close_implied_by(tag)
        is_shown = not elements.hidden_by
        self._is_raised = tag == "sup" or (self._is_raised and tag not in BLOCK_TAGS)
        self._cells.start(tag, dict(attrs))
        if is_shown and tag in BLOCK_TAGS:
            self._in_paragraph = False
        if is_shown and tag == "br" and self._in_paragraph:
            self._paragraphs[-1][1].append("\n")
        if tag not in VOID_TAGS:
            hides = is_shown and self.hides(tag, attrs)
            elements.open(tag, hides, self._first_line + self.lineno)

    def handle_endtag(self, tag: str) -> None:
        self._elements.close(tag)
        self._cells.end(tag)
        self._is_raised &= tag != "sup"
        if tag in BLOCK_TAGS and not self._elements.hidden_by:
            self._in_paragraph = False

    def handle_data(self, data: str) -> None:
        data = "" if self._elements.hidden_by else self._cells.shown(data)
        if self._is_raised and NOTE_MARK.fullmatch(data):
            return
        if not (data if self._in_paragraph else data.strip()):
            return
        if not self._in_paragraph:
            skipped_lines = data.count("\n", 0, len(data) - len(data.lstrip()))
            self._paragraphs.append((self.getpos()[0] - 1 + skipped_lines, []))
            self._in_paragraph = True
        self._paragraphs[-1][1].append(data.replace("\n", " "))

    def parse_marked_section(self, i: int, report: bool = True) -> int:
        """Pass over `<![...>` as a browser does, where the base class rejects unknown keywords."""
        end = self.rawdata.find(">", i)
        return end if end < 0 else end + 1


def _is_contents(tag: str, attributes: Attributes) -> bool:
    """Whether an element is marked as a table of contents, or as a line of one."""
    # An id such as `toc1` is where a link from the table leads.
    return any(
        (value or "").lower() == "toc" and tag != "p"
        if key == "id"
        else any(map(_CONTENTS.fullmatch, (value or "").split()))
        for key, value in attributes
        if key in ("id", "class", "role", "epub:type")
    )
