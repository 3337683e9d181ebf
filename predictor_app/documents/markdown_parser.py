"""markdown-it with bounds on its work, and with rules that pass over markup beyond CommonMark:
Pandoc's, Obsidian's and the site generators'.
"""

import re

from markdown_it import MarkdownIt
from markdown_it.ruler import RuleOptionsType
from markdown_it.rules_block import StateBlock, blockquote
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from predictor_app.documents import limits

_LAZY_LINES = 20  # the most lines without a `>` that may continue one quotation
_DEEPEST_LEVEL = 40  # a quotation is one level, and a list with its item two
_BLOCKS = "blocks of Markdown"
_BLOCK_START = re.compile(r"\n(?=\n\w|[ \t]*+(?:[-+*#]++|\d++[.)]) )")
_BRACKET_AT_START = re.compile(r"\n[ >]*+\[")
_CONTAINER_MARKS = re.compile(r"(?:[\s>]|(?:[-+*]|\d{1,9}[.)])(?!\S))*+")

_FRONT_MATTER = re.compile(
    r"\s*+(?:---[ \t]*\n(?P<yaml>.*?)^(?:---|\.\.\.)|\+\+\+[ \t]*\n.*?^\+\+\+)[ \t]*$",
    re.DOTALL | re.MULTILINE,
)
_YAML_KEY = re.compile(r"^[^\s#:][^\n:]{0,60}:(?:\s|$)", re.MULTILINE)
_NOT_YAML = re.compile(rf"^(?![\s#\]}}-]|$|{_YAML_KEY.pattern})", re.MULTILINE)
_EMBEDDED_FILE = re.compile(r"data:[\w/+.-]{1,80};base64,[A-Za-z0-9+/=]+")
# CommonMark takes a footnote for a link's definition. As an item of a list, it keeps its text.
_FOOTNOTE = re.compile(r"^\[\^[^\s\[\]]+\]:[ \t]*", re.MULTILINE)

_DIV_FENCE = re.compile(r":{3,}(?:\s|[\w{]|$)|(?:!!!|\?\?\?\+?) [a-z]")
_LONGEST_FORMULA = 100  # lines

_ATTRIBUTE = r"""(?:[#.=][\w:.-]++|-|[\w-]++=(?:"[^"\n]*+"|[^\s"{}]++))"""
_ATTRIBUTES = rf"\{{:?(?:[ ]*+{_ATTRIBUTE})++[ ]*+\}}"
_SPAN = re.compile(rf"\[([^\[\]]*+)\](?={_ATTRIBUTES})")
_BOX_OR_CALLOUT = re.compile(r"\A\[(?:[ xX]|![A-Za-z]+)\](?=\s|\Z)")
_WIKI_LINK = re.compile(r"!\[\[[^\[\]\n]+\]\]|\[\[(?:[^\[\]|\n]+\|)?([^\[\]|\n]+)\]\](?!\()")
_NOT_PROSE = re.compile(
    rf"""{_ATTRIBUTES}
      | \[\^[^\s\[\]]++\]                                   # a footnote's mark
      | \[(?=[^\[\]]*?(?<![\w/])@\w)[^\[\]]++\](?![(\[])    # a citation: [see @key, p. 3]
      | <sup>(?:<a[^<>]*+>)?[\[\d,\]]++(?:</a>)?</sup>
      | \$\$[^$]++\$\$
      | \$(?!\s)[^$`\n]++(?<!\s)\$(?!\w)                    # Pandoc's rule, which spares prices
      | \{{\{{[<%][^{{}}]*+\}}\}} | \{{%[^{{}}]*+\}}        # Hugo's shortcodes, Liquid's tags
      | \A\[(?:TOC|toc)\]\Z
    """,
    re.VERBOSE,
)


def prepared(source: str) -> str:
    """The source without front matter and embedded pictures. Every line keeps its number."""
    source = _EMBEDDED_FILE.sub("#", source)
    limits.check_spaces(source)
    if (front := _FRONT_MATTER.match(source)) and _is_metadata(front["yaml"]):
        source = "\n" * front[0].count("\n") + source[front.end() :]
    return _FOOTNOTE.sub("- ", source)


def unwrapped(content: str) -> str:
    """A paragraph with its wiki links and spans replaced by their text."""
    return _WIKI_LINK.sub(r"\1", _SPAN.sub(r"\1", _BOX_OR_CALLOUT.sub("", content)))


def block_tokens(source: str, definitions: dict[str, object]) -> list[Token]:
    """The blocks, with their inline markup unparsed. Links' targets are put in `definitions`."""
    limits.check_count(source.count("\n"), limits.MAX_MARKDOWN_LINES, "lines of Markdown")
    # A table is parsed in one step, so its cells are counted beforehand.
    limits.check_count(source.count("|"), limits.MAX_MARKDOWN_BLOCKS, "table cells")
    # This spares parsing a file that plainly has too many blocks.
    limits.check_count(len(_BLOCK_START.findall(source)), limits.MAX_MARKDOWN_BLOCKS, _BLOCKS)
    # A line that opens with a bracket may define a link, which costs as much as a link does.
    work = source.count("\n") + limits.MARKS_PER_BRACKET * len(_BRACKET_AT_START.findall(source))
    limits.check_markdown_work(work, len(source))
    return _BLOCK_PARSER.parse(source, definitions)


def _count_blocks(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    # An item of a list is five tokens: its opening and end, its paragraph's, and the content.
    limits.check_count(len(state.tokens) // 5, limits.MAX_MARKDOWN_BLOCKS, _BLOCKS)
    return False


def _flatten_deep_line(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Take a deeply nested line as a paragraph. At its own limit, markdown-it drops the rest."""
    if state.level < _DEEPEST_LEVEL:
        return False
    line, token = _line(state, start), state.push("inline", "", 0)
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


def _is_metadata(yaml: str | None) -> bool:
    """Prose, too, can stand between two rules at the top of a file."""
    return yaml is None or bool(_YAML_KEY.search(yaml) and not _NOT_YAML.search(yaml))


def _skip_block(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Pass over the fence of a div, or a displayed formula."""
    first, last = _line(state, start), start
    if first.startswith("$$") and first.count("$$") == 1:
        lines = range(start + 1, min(end, start + _LONGEST_FORMULA))
        # As in TeX, a blank line ends a formula, so a stray `$$` can't hide paragraphs.
        last = next((n for n in lines if state.isEmpty(n) or "$$" in _line(state, n)), start)
        if last == start or not _line(state, last).split("{#")[0].rstrip().endswith("$$"):
            return False
    elif not _DIV_FENCE.match(first):
        return False
    if not silent:
        state.line = last + 1
    return True


def _skip_inline(state: StateInline, silent: bool) -> bool:
    if not (found := _NOT_PROSE.match(state.src, state.pos, state.posMax)):
        return False
    state.pos = found.end()
    if not silent:
        if state.src.startswith(tuple(".,;:!?)"), state.pos):
            state.pending = state.pending.rstrip(" ")
        for _ in range(found[0].count("\n")):
            state.push("softbreak", "br", 0)
    return True


def _line(state: StateBlock, number: int) -> str:
    return state.src[state.bMarks[number] + state.tShift[number] : state.eMarks[number]]


_INTERRUPTS: RuleOptionsType = {"alt": ["paragraph", "reference", "blockquote", "list"]}
_BLOCK_PARSER = MarkdownIt("commonmark", {"maxNesting": 2 * _DEEPEST_LEVEL})
_BLOCK_PARSER.enable("table").disable("inline")
_BLOCK_PARSER.block.ruler.before("fence", "div_or_formula", _skip_block, _INTERRUPTS)
_BLOCK_PARSER.block.ruler.before("table", "count", _count_blocks)
_BLOCK_PARSER.block.ruler.before("table", "deep_line", _flatten_deep_line)
_BLOCK_PARSER.block.ruler.at("blockquote", _bounded_quote, _INTERRUPTS)
INLINE_PARSER = MarkdownIt("commonmark").enable("strikethrough")
INLINE_PARSER.inline.ruler.before("link", "not_prose", _skip_inline)
