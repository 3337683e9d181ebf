"""Which reader takes which file."""

import re
from dataclasses import dataclass

from predictor_app.documents.document import UnreadableError
from predictor_app.documents.mail.layout import MBOX_EXTENSIONS, begins_like_mail

OPENING_BYTES = 8192  # how much of a file's start tells its format


@dataclass(frozen=True)
class Format:
    title: str  # as in "damaged PDF file"
    module: str  # of this package, with the function `read(data, options) -> Document`
    extensions: tuple[str, ...]
    opening: bytes | None = None  # a pattern for the first bytes, if the extension is unknown
    lexer: str = ""  # for a markup language, its class in `lexers`
    glued: str = "(?!)"  # a pattern for markup that follows a word with no space between


TEXT = Format("text", "text", ("txt", "text"))
MAIL = Format("mail", "mail.reader", ("eml", "emlx", *MBOX_EXTENSIONS))
MARKDOWN = Format("Markdown", "markdown", ("md", "markdown", "mdown", "mkd", "rmd", "qmd"))
FORMATS = (
    TEXT,
    MARKDOWN,
    Format("LaTeX", "markup", ("tex", "latex"), None, "Tex", r"~|\\(?:[,;%/@-]|footn|index)"),
    Format("Org", "markup", ("org",), None, "Org", r"\[fn:"),
    Format("reStructuredText", "markup", ("rst", "rest"), None, "Rst"),
    Format("AsciiDoc", "markup", ("adoc", "asciidoc"), None, "AsciiDoc", "footnote:"),
    Format("Typst", "markup", ("typ", "typst"), None, "Typst", "~|#footn"),
    Format("MDX", "markup", ("mdx",), None, "Mdx", "</"),
    Format("HTML", "html", ("html", "htm", "xhtml"), rb"(?i)\s*<(?:!doctype html|html[\s>])"),
    Format("Word", "docx", ("docx", "docm")),
    Format("OpenDocument", "odt", ("odt",)),
    Format("EPUB", "epub", ("epub",)),
    Format("PDF", "pdf", ("pdf",), rb"%PDF-\d"),
    MAIL,
)
_BY_EXTENSION = {extension: each for each in FORMATS for extension in each.extensions}


def extension_of(name: str) -> str:
    """In lower case and without the dot; that of `notes.MD.gz` is `md`."""
    _, dot, extension = name.lower().removesuffix(".gz").rpartition(".")
    return extension if dot else ""


def written_format(name: str, language: str = "") -> Format:
    """The format of a document in an editor, which may name its `language`, such as "latex"."""
    found = _BY_EXTENSION.get(extension_of(name)) or _BY_EXTENSION.get(language.lower())
    return found if found and (found.lexer or found is TEXT) else MARKDOWN


def format_of(name: str, data: bytes) -> Format:
    if known := _BY_EXTENSION.get(extension_of(name)):
        return known
    start = data[:OPENING_BYTES].removeprefix(b"\xef\xbb\xbf")
    if start.startswith(b"{\\rtf"):
        # It would pass for plain text, and its commands for words.
        raise UnreadableError("RTF is not supported; save it as .docx or plain text")
    if begins_like_mail(start):
        return MAIL
    return next((each for each in FORMATS if each.opening and re.match(each.opening, start)), TEXT)
