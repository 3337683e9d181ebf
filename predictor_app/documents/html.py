"""HTML: the text that a reader sees, without code and navigation."""

import re
from collections import Counter
from dataclasses import replace
from html.parser import HTMLParser

from predictor_app.documents import limits, text
from predictor_app.documents.document import Document
from predictor_app.documents.options import NO_OPTIONS, ReadOptions

Attributes = list[tuple[str, str | None]]

# `head` is not listed, as its end tag is optional; its children that hold text are listed instead.
HIDDEN_TAGS = frozenset(
    "title script style noscript template pre code samp nav button select textarea iframe svg "
    "math del xml rt rp".split()
)
_BLOCK_TAGS = frozenset(
    "address article aside blockquote body caption center dd details div dl dt fieldset "
    "figcaption figure footer form h1 h2 h3 h4 h5 h6 header hr legend li main nav ol p pre section "
    "summary table td th tr ul".split()
)
_VOID_TAGS = frozenset({"br", "hr", "img", "input", "link", "meta", "wbr"})
# What ends an element whose end tag is optional or often forgotten, besides that tag.
_RUBY_ENDS = _BLOCK_TAGS | {"ruby", "rb", "rt", "rp"}
_ENDED_BY = {
    "code": _BLOCK_TAGS,
    "samp": _BLOCK_TAGS,
    "p": _BLOCK_TAGS,
    "rt": _RUBY_ENDS,
    "rp": _RUBY_ENDS,
}
_CONTENTS = re.compile(r"(?:doc-|mso)?toc(?:\d|heading)?|table[-_]?of[-_]?contents", re.IGNORECASE)
# The marks of footnotes and pages, as EPUB and ARIA name them.
_MARKS = frozenset({"noteref", "backlink", "pagebreak"})
_MARK_ROLES = frozenset(f"doc-{mark}" for mark in _MARKS)
_LISTS = frozenset({"div", "section", "aside", "ol", "ul", "table", "p"})


def read(data: bytes, options: ReadOptions = NO_OPTIONS) -> Document:
    source, parser = text.read_markup(data, options.encoding), ProseParser()
    paragraphs = [each for _, each in parser.paragraphs(source.text)]
    limits.check_spaces(max(paragraphs, key=len, default=""))  # before the slow tidying
    document = Document.from_paragraphs(paragraphs)
    left_out = (*source.left_out, *parser.left_out())
    return replace(document, encoding=source.encoding, left_out=left_out)


class ProseParser(HTMLParser):
    """Collects paragraphs as tags go by. With no tree built, deep nesting costs nothing."""

    def __init__(self) -> None:
        super().__init__()
        self._paragraphs: list[tuple[int, list[str]]] = []
        self._in_paragraph = False
        self._hidden_by: str | None = None
        self._depth: Counter[str] = Counter()
        self._hidden_depth = self._hidden_line = 0

    def paragraphs(self, markup: str) -> list[tuple[int, str]]:
        """(line number in `markup`, counted from 0, text) for each paragraph."""
        limits.check_count(markup.count("<"), limits.MAX_HTML_TAGS, "tags")
        # The last tag flushes the text before it. `close` would too, but it takes quadratic time
        # over tags that never end, which a browser drops anyway.
        self.feed(markup + "<p>")
        return [(line, "".join(parts).strip()) for line, parts in self._paragraphs]

    def left_out(self, first_line: int = 0) -> list[str]:
        """After `paragraphs`: a note if something that was never closed hid the rest."""
        if self._hidden_by:
            line, cause = self._hidden_line, f"<{self._hidden_by}>"
        elif self.rawdata:
            line, cause = (
                self.getpos()[0],
                "a comment" if self.rawdata.startswith("<!--") else "a tag",
            )
        else:
            return []
        return [f"the text from line {first_line + line} ({cause} is not closed)"]

    def hides(self, tag: str, attributes: Attributes) -> bool:
        if attributes and tag in _LISTS and _is_contents(tag, attributes):
            return True
        # Other elements may have no end tag, and hiding one would hide the rest of the page.
        if tag in ("div", "span", "section", "a"):
            values = dict(attributes)
            style = (values.get("style") or "").lower().replace(" ", "")
            is_mark = values.get("epub:type") in _MARKS or values.get("role") in _MARK_ROLES
            return "hidden" in values or "display:none" in style or is_mark
        return tag in HIDDEN_TAGS

    def handle_starttag(self, tag: str, attrs: Attributes) -> None:
        self._depth[tag] += 1
        if self._hidden_by in ("p", "rt", "rp") and tag in _ENDED_BY[self._hidden_by]:
            self._hidden_by = None
        if self._hidden_by:
            return
        if tag in _BLOCK_TAGS:
            self._in_paragraph = False
        if tag == "br" and self._in_paragraph:
            self._paragraphs[-1][1].append("\n")
        if tag not in _VOID_TAGS and self.hides(tag, attrs):
            self._hidden_by, self._hidden_depth = tag, self._depth[tag]
            self._hidden_line = self.getpos()[0]

    def handle_endtag(self, tag: str) -> None:
        closes_hidden = tag == self._hidden_by and self._depth[tag] == self._hidden_depth
        if closes_hidden or tag in _ENDED_BY.get(self._hidden_by or "", ()):
            self._hidden_by = None
        self._depth[tag] -= 1
        if tag in _BLOCK_TAGS and not self._hidden_by:
            self._in_paragraph = False

    def handle_data(self, data: str) -> None:
        if self._hidden_by or not (self._in_paragraph or data.strip()):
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
