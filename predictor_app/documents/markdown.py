"""Markdown: the prose alone, each block on the line where the file has it."""

import re
from collections.abc import Iterator

from markdown_it import MarkdownIt
from markdown_it.token import Token

from predictor_app.documents import limits, markdown_dialects, text
from predictor_app.documents.document import FORCED_BREAK, Document, clean
from predictor_app.documents.html import HIDDEN_TAGS, ProseParser
from predictor_app.documents.markdown_blocks import block_tokens
from predictor_app.documents.options import NO_OPTIONS, ReadOptions

_INLINE = MarkdownIt("commonmark").enable("strikethrough").use(markdown_dialects.plugin)
# The inline parser is quadratic in the length of a paragraph, so a huge one goes in pieces.
_PIECE_LENGTH = 4000

_MARKS = "\\`*_~[<&{$"
_INLINE_MARKUP = re.compile(f"[{re.escape(_MARKS)}]")
_TAG = re.compile(r"<(/?)([a-zA-Z][\w-]*)")


def read(data: bytes, options: ReadOptions = NO_OPTIONS) -> Document:
    file = text.read(data, options)
    source, left_out = markdown_dialects.prepared(file.text), list(file.left_out)
    parts: list[str] = []
    line = 0
    for first_line, prose in _blocks(source, left_out):
        gap = max(first_line - line, 0)
        if parts and gap < 2:
            parts.append(FORCED_BREAK)
        parts += ["\n" * gap, prose]
        line += gap + prose.count("\n")
    parts.append("\n" * (source.count("\n") - line))
    return Document("".join(parts), True, file.encoding, tuple(left_out))


def _blocks(source: str, left_out: list[str]) -> Iterator[tuple[int, str]]:
    """The first line and the prose of each block that has any. Losses go to `left_out`."""
    definitions: dict[str, object] = {}
    tokens = block_tokens(source, definitions)
    # Code has no markup, whatever its characters.
    markup = (token.content for token in tokens if token.type in ("inline", "html_block"))
    marks = sum(map("".join(markup).count, _MARKS))
    limits.check_count(marks, limits.MAX_MARKDOWN_MARKS, "marks of Markdown")
    for token in tokens:
        if token.map is None:
            continue
        if token.type == "fence" and _is_open(token) and not token.level:
            left_out.append(
                f"the text from line {token.map[0] + 1} ({token.markup[:3]} is not closed)"
            )
        elif token.type == "html_block":
            parser = ProseParser()
            for line, paragraph in parser.paragraphs(token.content):
                yield token.map[0] + line, _on_one_line(paragraph)
            # An element can go on in a later block, but then this one has no blank line.
            if "\n\n" in token.content:
                left_out += parser.left_out(token.map[0])
        elif token.type == "inline":
            prose = _inline_prose(token.content, definitions)
            if words := prose.strip():
                yield token.map[0] + prose.count("\n", 0, prose.index(words[0])), words


def _is_open(fence: Token) -> bool:
    """Whether every line after the first is code, so that none closes the block."""
    first, end = fence.map or (0, 0)
    return end - first - 1 == len(fence.content.removesuffix("\n").split("\n")) and bool(
        fence.content
    )


def _inline_prose(content: str, definitions: dict[str, object]) -> str:
    if not _INLINE_MARKUP.search(content):
        return content
    content = markdown_dialects.unwrapped(content)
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
