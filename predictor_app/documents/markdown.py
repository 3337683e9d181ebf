"""Markdown: the prose alone, each block on the line where the file has it."""

import re
from collections.abc import Iterable, Iterator

from markdown_it.token import Token

from predictor_app.documents import limits, text
from predictor_app.documents.document import FORCED_BREAK, Document, ReadOptions, clean
from predictor_app.documents.html import HIDDEN_TAGS, OPTIONAL_END_TAGS, OpenElements, ProseParser
from predictor_app.documents.markdown_parser import INLINE_PARSER, block_tokens, prepared, unwrapped

# The inline parser is quadratic in the length of a paragraph, so a huge one goes in pieces.
_PIECE_LENGTH = 4000

_MARKS = "\\`*_~[<&{$"
_INLINE_MARKUP = re.compile(f"[{re.escape(_MARKS)}]")
_TAG = re.compile(r"<(/?)([a-zA-Z][\w-]*)")
# A bracket that is still open at the next one, other than that of a `[[wiki link]]`.
_OPEN_BRACKET = re.compile(r"\[(?!\[[^\[\]]*+\]\])(?=[^\[\]]*+\[)")
_SENTENCES = re.compile(
    r"\W{0,3}[^\W\d_a-z][^\W\d_A-Z'’]*+\S*+ \S++ \S|(?s:\w++ \w++ .*\w[.!?…]\Z)"
)
_CODE = re.compile(r"[={}<>\\|]|\w[(\[]|;$|^\s*+[#$%]| --?[a-z]|: \w+Error", re.MULTILINE)
_MAY_HIDE = re.compile("hidden|style", re.IGNORECASE)
_END_TAG = re.compile(r"</([a-zA-Z][\w-]*)")


def read(data: bytes, options: ReadOptions) -> Document:
    return from_text(text.read(data, options))


def from_text(file: Document) -> Document:
    source, left_out = prepared(file.text), list(file.left_out)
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
    tokens = [one for token in block_tokens(source, definitions) for one in _indented_prose(token)]
    # Code has no markup, whatever its characters.
    markup = [token for token in tokens if token.type in ("inline", "html_block")]
    _check_marks("".join(token.content for token in markup), len(source))
    # An element of raw HTML can span blocks, and hide the Markdown between its tags.
    elements = OpenElements()
    last_ends = {
        tag.lower(): token.map[0]
        for token in markup
        if token.map
        for tag in _END_TAG.findall(token.content)
    }
    for token in tokens:
        if token.map is None:
            continue
        if token.type == "fence" and _is_open(token) and not token.level:
            cause = f"{token.markup[:3]} is not closed"
            left_out.append(f"the text from line {token.map[0] + 1} ({cause})")
        elif token.type == "html_block":
            parser = ProseParser(elements, token.map[0])
            for line, paragraph in parser.paragraphs(token.content):
                yield token.map[0] + line, _on_one_line(paragraph)
            tag = elements.hidden_by
            if not tag or last_ends.get(tag, -1) <= token.map[0]:
                if "\n\n" in token.content:  # only an unclosed block runs over a blank line
                    left_out += parser.left_out()
                if tag in HIDDEN_TAGS or tag in OPTIONAL_END_TAGS:
                    elements.close_hidden()
        elif token.type == "inline":
            prose = _inline_prose(token.content, definitions, elements)
            if words := prose.strip():
                yield token.map[0] + prose.count("\n", 0, prose.index(words[0])), words
    left_out += [note for note in ProseParser(elements).left_out() if note not in left_out]


def _indented_prose(token: Token) -> Iterator[Token]:
    """CommonMark takes indented text for code, but people and admonitions indent prose too."""
    if token.type != "code_block" or not token.map:
        yield token
        return
    line = token.map[0]
    for paragraph in token.content.split("\n\n"):
        if _SENTENCES.match(paragraph.strip()) and not _CODE.search(paragraph):
            yield Token("inline", "", 0, map=[line, line], content=paragraph)
        line += paragraph.count("\n") + 2


def _check_marks(markup: str, file_length: int) -> None:
    marks = sum(map(markup.count, _MARKS))
    limits.check_count(marks, limits.MAX_MARKDOWN_MARKS, "marks of Markdown")
    marks += (limits.MARKS_PER_BRACKET - 1) * markup.count("[")
    still_open = len(_OPEN_BRACKET.findall(markup))
    marks += (limits.MARKS_PER_OPEN_BRACKET - limits.MARKS_PER_BRACKET) * still_open
    limits.check_markdown_work(marks, file_length)


def _is_open(fence: Token) -> bool:
    """Whether every line after the first is code, so that none closes the block."""
    first, end = fence.map or (0, 0)
    code_lines = fence.content.removesuffix("\n").split("\n")
    return bool(fence.content) and len(code_lines) == end - first - 1


def _inline_prose(content: str, definitions: dict[str, object], elements: OpenElements) -> str:
    if not _INLINE_MARKUP.search(content):
        return "" if elements.hidden_by else content
    content, depth = unwrapped(content), elements.depth
    tokens = (token for piece in _pieces(content) for token in _inline_tokens(piece, definitions))
    ended = {tag.lower() for tag in _END_TAG.findall(content)}
    prose = "".join(_visible(tokens, elements, ended))
    elements.close_from(depth)  # what a paragraph opens ends with it
    return prose


def _inline_tokens(piece: str, definitions: dict[str, object]) -> list[Token]:
    if not _INLINE_MARKUP.search(piece):
        return [Token("plain", "", 0, content=piece)]
    return INLINE_PARSER.parseInline(piece, definitions)[0].children or []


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


def _visible(tokens: Iterable[Token], elements: OpenElements, ended: set[str]) -> Iterator[str]:
    """`ended` names the elements whose end tag is in the paragraph."""
    in_autolink = False
    for token in tokens:
        if token.type in ("softbreak", "hardbreak"):
            yield "\n"
        elif token.type == "plain":
            yield "\n" * token.content.count("\n") if elements.hidden_by else token.content
        elif token.markup == "autolink":
            in_autolink = token.type == "link_open"
        elif token.type == "html_inline" and (tag := _TAG.match(token.content)):
            closes, name = tag[1], tag[2].lower()
            if name in ("br", "p", "li", "div"):
                yield " "
            # A tag that is only mentioned, as in "the <title> of a page", hides nothing.
            may_hide = name not in HIDDEN_TAGS and _MAY_HIDE.search(tag.string)
            if closes or name in ended or may_hide:
                ProseParser(elements).feed(token.content)
        elif token.type == "text" and not (in_autolink or elements.hidden_by):
            yield _on_one_line(token.content)


def _on_one_line(words: str) -> str:
    # A character reference can stand for a line end or a control character.
    return clean(words).replace("\n", " ")
