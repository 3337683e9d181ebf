"""markdown-it's block parser, with bounds on its work."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, blockquote
from markdown_it.token import Token

from predictor_app.documents import limits, markdown_dialects

_LAZY_LINES = 20  # the most lines without a `>` that may continue one quotation
_DEEPEST_LEVEL = 40  # a quotation is one level, and a list with its item two
_BLOCKS = "blocks of Markdown"
_BLOCK_START = re.compile(r"\n(?=\n\w|[ \t]*+(?:[-+*#]++|\d++[.)]) )")
_BRACKET_AT_START = re.compile(r"\n[ >]*+\[")
_CONTAINER_MARKS = re.compile(r"(?:[\s>]|(?:[-+*]|\d{1,9}[.)])(?!\S))*+")


def block_tokens(source: str, definitions: dict[str, object]) -> list[Token]:
    """The blocks, with their inline markup unparsed. Links' targets are put in `definitions`."""
    limits.check_count(source.count("\n"), limits.MAX_MARKDOWN_LINES, "lines of Markdown")
    # A table is parsed in one step, so its cells are counted beforehand.
    limits.check_count(source.count("|"), limits.MAX_MARKDOWN_BLOCKS, "table cells")
    # This spares parsing a file that plainly has too many blocks.
    limits.check_count(len(_BLOCK_START.findall(source)), limits.MAX_MARKDOWN_BLOCKS, _BLOCKS)
    # A line that opens with a bracket may define a link, which costs as much as a link does.
    brackets = len(_BRACKET_AT_START.findall(source))
    limits.check_markdown_work(
        source.count("\n") + brackets * limits.MARKS_PER_BRACKET, len(source)
    )
    return _PARSER.parse(source, definitions)


def _count_blocks(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    # An item of a list is five tokens: its opening and end, its paragraph's, and the content.
    limits.check_count(len(state.tokens) // 5, limits.MAX_MARKDOWN_BLOCKS, _BLOCKS)
    return False


def _flatten_deep_line(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Take a deeply nested line as a paragraph. At its own limit, markdown-it drops the rest."""
    if state.level < _DEEPEST_LEVEL:
        return False
    line = state.src[state.bMarks[start] + state.tShift[start] : state.eMarks[start]]
    token = state.push("inline", "", 0)
    token.content, token.map = _CONTAINER_MARKS.sub("", line, count=1), [start, start + 1]
    state.line = start + 1
    return True


def _bounded_quote(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """markdown-it's blockquote rule with a bounded look-ahead; unbounded, it is quadratic."""
    if not (starts_here := blockquote(state, start, end, True)) or silent:
        return starts_here
    line, unmarked = start, 0
    while line < end and unmarked < _LAZY_LINES and not state.isEmpty(line):
        unmarked += not state.src.startswith(">", state.bMarks[line] + state.tShift[line])
        line += 1
    return blockquote(state, start, line, False)


_PARSER = MarkdownIt("commonmark", {"maxNesting": 2 * _DEEPEST_LEVEL})
_PARSER.enable("table").disable("inline").use(markdown_dialects.plugin)
_PARSER.block.ruler.before("table", "count", _count_blocks)
_PARSER.block.ruler.before("table", "deep_line", _flatten_deep_line)
_PARSER.block.ruler.at(
    "blockquote", _bounded_quote, {"alt": ["paragraph", "reference", "blockquote", "list"]}
)
