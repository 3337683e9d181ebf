"""Which HTML elements are open at a point of a page, and so whether that point is hidden.

End tags may be left out or misplaced. These are the common cases of the HTML standard's rules.
"""

from collections import defaultdict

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


class OpenElements:
    """Each step takes constant time on average, however deep the nesting."""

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
