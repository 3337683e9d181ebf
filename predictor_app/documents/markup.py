"""LaTeX, Org, reStructuredText, AsciiDoc, Typst and MDX: their prose, each line where it stood."""

import re
from dataclasses import replace

from pygments.token import Text, Whitespace

from predictor_app.documents import lexers, limits, text
from predictor_app.documents.document import Document, ReadOptions

_GAP_BEFORE_MARK = re.compile(r"(?<=\w)[ \t]++(?=[,.;:!?)](?!\w))")


def read(data: bytes, options: ReadOptions, *, lexer: str) -> Document:
    file = text.read(data, options)
    limits.check_count(len(file.text), limits.MAX_LEXED_CHARACTERS, "characters of markup")
    file = replace(file, text=_GAP_BEFORE_MARK.sub("", prose_of(file.text, lexer)))
    if lexer == "Mdx":
        from predictor_app.documents.markdown import from_text

        return from_text(file)
    return file


def prose_of(source: str, lexer: str) -> str:
    """`lexer` names a class of `lexers`. Markup leaves only its line ends."""
    tokens = getattr(lexers, lexer)().get_tokens_unprocessed(source)
    return "".join(
        part if kind in (Text, Whitespace) else "\n" * part.count("\n") for _, kind, part in tokens
    )
