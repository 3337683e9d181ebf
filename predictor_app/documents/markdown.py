"""Markdown: the prose alone, each block on the line where the file has it."""

import re
from collections.abc import Iterator

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, blockquote
from markdown_it.token import Token

from predictor_app.documents import text
from predictor_app.documents.document import FORCED_BREAK, Document, clean
from predictor_app.documents.html import HIDDEN_TAGS, ProseParser
from predictor_app.documents.options import NO_OPTIONS, ReadOptions

_LAZY_LINES = 20  # the most lines without a `>` that may continue one quotation


def _bounded_quote(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """markdown-it's blockquote rule with a bounded look-ahead; unbounded, it is quadratic."""
    if not (starts_here := blockquote(state, start, end, True)) or silent:
        return starts_here
    line, unmarked = start, 0
    while line < end and unmarked < _LAZY_LINES and not state.isEmpty(line):
        unmarked += not state.src.startswith(">", state.bMarks[line] + state.tShift[line])
        line += 1
    return blockquote(state, start, line, False)


# Blocks are parsed first, and inline markup only in those that have any.
_BLOCKS = MarkdownIt("commonmark", {"maxNesting": 100}).enable("table").disable("inline")
_BLOCKS.block.ruler.at(
    "blockquote", _bounded_quote, {"alt": ["paragraph", "reference", "blockquote", "list"]}
)
_INLINE = MarkdownIt("commonmark").enable("strikethrough")
# The inline parser is quadratic in the length of a paragraph, so a huge one goes in pieces.
_PIECE_LENGTH = 4000

_FRONT_MATTER = re.compile(
    r"---[ \t]*\n(?=\S).*?^(?:---|\.\.\.)[ \t]*$|\+\+\+[ \t]*\n.*?^\+\+\+[ \t]*$",
    re.DOTALL | re.MULTILINE,
)
_INLINE_MARKUP = re.compile(r"[\\`*_~\[<&]")
_TAG = re.compile(r"<(/?)([a-zA-Z][\w-]*)")
# Common extensions that CommonMark takes for text or, in the case of a footnote, for a link.
_FOOTNOTE = re.compile(r"^\[\^[^\s\[\]]+\]:[ \t]*", re.MULTILINE)
_FOOTNOTE_MARK = re.compile(r"\[\^[^\s\[\]]+\]")
_BOX_OR_CALLOUT = re.compile(r"\A\[(?:[ xX]|![A-Za-z]+)\](?=\s|\Z)")
_WIKI_LINK = re.compile(r"!\[\[[^\[\]\n]+\]\]|\[\[(?:[^\[\]|\n]+\|)?([^\[\]|\n]+)\]\](?!\()")
_FORMULA = re.compile(r"\A\$\$.*\$\$\Z", re.DOTALL)


def read(data: bytes, options: ReadOptions = NO_OPTIONS) -> Document:
    source = text.read(data).text
    if front := _FRONT_MATTER.match(source):
        source = "\n" * front[0].count("\n") + source[front.end() :]
    parts: list[str] = []
    line = 0
    for first_line, prose in _blocks(_FOOTNOTE.sub("- ", source)):
        gap = max(first_line - line, 0)
        if parts and gap < 2:
            parts.append(FORCED_BREAK)
        parts += ["\n" * gap, prose]
        line += gap + prose.count("\n")
    parts.append("\n" * (source.count("\n") - line))
    return Document("".join(parts), has_lines=True)


def _blocks(source: str) -> Iterator[tuple[int, str]]:
    """The first line and the prose of each block that has any."""
    definitions: dict[str, object] = {}
    for token in _BLOCKS.parse(source, definitions):
        if token.map is None:
            continue
        if token.type == "html_block":
            for line, paragraph in ProseParser().paragraphs(token.content):
                yield token.map[0] + line, _on_one_line(paragraph)
        elif token.type == "inline":
            prose = _inline_prose(token.content, definitions)
            if words := prose.strip():
                yield token.map[0] + prose.count("\n", 0, prose.index(words[0])), words


def _inline_prose(content: str, definitions: dict[str, object]) -> str:
    if _FORMULA.match(content):
        return ""
    if not _INLINE_MARKUP.search(content):
        return content
    content = _WIKI_LINK.sub(r"\1", _FOOTNOTE_MARK.sub("", _BOX_OR_CALLOUT.sub("", content)))
    return "".join(
        _visible(_INLINE.parseInline(piece, definitions)[0].children or [])
        if _INLINE_MARKUP.search(piece)
        else piece
        for piece in _pieces(content)
    )


def _pieces(content: str) -> Iterator[str]:
    """Cut where markup is least likely to be open: after a line, a sentence or a word."""
    start = 0
    while len(content) - start > _PIECE_LENGTH:
        end = start + _PIECE_LENGTH
        for mark in ("\n", ". ", " "):
            if (found := content.rfind(mark, end - _PIECE_LENGTH // 2, end)) >= 0:
                end = found + len(mark)
                break
        yield content[start:end]
        start = end
    yield content[start:]


def _visible(tokens: list[Token]) -> str:
    parts: list[str] = []
    hidden_by: str | None = None
    # A tag that is only mentioned, as in "the <title> of a page", has no end and hides nothing.
    tags = {token.content.lower() for token in tokens if token.type == "html_inline"}
    for token in tokens:
        if token.type in ("softbreak", "hardbreak"):
            parts.append("\n")
        elif token.markup == "autolink":
            hidden_by = "autolink" if token.type == "link_open" else None
        elif token.type == "html_inline" and (tag := _TAG.match(token.content)):
            closes, name = tag[1], tag[2].lower()
            if name in ("br", "p", "li", "div"):
                parts.append(" ")
            elif closes and name == hidden_by:
                hidden_by = None
            elif not closes and name in HIDDEN_TAGS and f"</{name}>" in tags:
                hidden_by = hidden_by or name
        elif token.type == "text" and not hidden_by:
            parts.append(_on_one_line(token.content))
    return "".join(parts)


def _on_one_line(words: str) -> str:
    # A character reference can stand for a line end or a control character.
    return clean(words).replace("\n", " ")
