"""Markup beyond CommonMark that holds no prose: Pandoc's, Obsidian's and the site generators'."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline

from predictor_app.documents import limits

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


def plugin(parser: MarkdownIt) -> None:
    may_interrupt = ["paragraph", "reference", "blockquote", "list"]
    parser.block.ruler.before("fence", "div_or_formula", _skip_block, {"alt": may_interrupt})
    parser.inline.ruler.before("link", "not_prose", _skip_inline)


def _is_metadata(yaml: str | None) -> bool:
    """Prose, too, can stand between two rules at the top of a file."""
    return yaml is None or bool(_YAML_KEY.search(yaml) and not _NOT_YAML.search(yaml))


def _skip_block(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    first = _line(state, start)
    if _DIV_FENCE.match(first):
        last: int | None = start
    elif first.startswith("$$") and first.count("$$") == 1:
        lines = range(start + 1, min(end, start + _LONGEST_FORMULA))
        # As in TeX, a blank line ends a formula, so a stray `$$` can't hide paragraphs.
        last = next((n for n in lines if state.isEmpty(n) or "$$" in _line(state, n)), None)
        if last is not None and not _line(state, last).split("{#")[0].rstrip().endswith("$$"):
            return False
    else:
        return False
    if last is not None and not silent:
        state.line = last + 1
    return last is not None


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
