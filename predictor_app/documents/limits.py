"""Limits on size and on work, so that a file is refused before it takes minutes or gigabytes."""

from predictor_app.documents.document import UnreadableError

MB = 10**6
GB = 10**9

MAX_FILE_BYTES = 1 * GB
# Prose packs to about a quarter and office XML to a twentieth; a bomb packs to a thousandth.
MAX_PACKING_RATIO = 100
ALWAYS_UNPACKED_BYTES = 100 * MB

# Parsers pay for each piece of markup, however short. A book of 1,000 pages has about 400,000
# words in 20,000 paragraphs; Word gives it up to 2 million tags and attributes, and about as many
# bytes once packed.
ALWAYS_PARSED_MARKUP = 1_000_000
MARKUP_PER_PACKED_BYTE = 10
MAX_MARKUP = 50_000_000
MAX_HTML_TAGS = 2_000_000
MAX_LEXED_CHARACTERS = 5 * MB  # of LaTeX and the like
MAX_MARKDOWN_LINES = 3_000_000
MAX_MARKDOWN_BLOCKS = 500_000
MAX_MARKDOWN_MARKS = 1_000_000
# A file that is little else than marks is no prose, and may have fewer: this many, and one more
# for every ten characters. The parser looks far ahead at a bracket, so that counts as several.
ALWAYS_PARSED_MARKDOWN_MARKS = 200_000
CHARACTERS_PER_MARKDOWN_MARK = 10
MARKS_PER_BRACKET, MARKS_PER_OPEN_BRACKET = 4, 16
MAX_PDF_STREAM_BYTES = 40 * MB
ALWAYS_PARSED_MAIL_LINES = 200_000  # in gzip; beyond that, one for each packed byte
MAX_XML_DEPTH = 200
LONGEST_RUN = 10 * MB  # characters without a space
MOST_NOTES = 20  # on the parts left out of one file

OUT_OF_MEMORY = "too large for the free memory"


def check_file_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise UnreadableError(f"larger than the limit of {_in_units(MAX_FILE_BYTES)}")


def check_unpacked_size(size: int, packed_size: int) -> None:
    limit = min(MAX_FILE_BYTES, max(ALWAYS_UNPACKED_BYTES, MAX_PACKING_RATIO * packed_size))
    if size > limit:
        raise UnreadableError(f"unpacks to more than the limit of {_in_units(limit)}")


def check_packed_markup(count: int, packed_size: int) -> None:
    limit = min(MAX_MARKUP, max(ALWAYS_PARSED_MARKUP, MARKUP_PER_PACKED_BYTE * packed_size))
    check_count(count, limit, "pieces of markup")


def check_markdown_work(marks: int, length: int) -> None:
    if marks > ALWAYS_PARSED_MARKDOWN_MARKS + length // CHARACTERS_PER_MARKDOWN_MARK:
        raise UnreadableError("has more marks or lines than the limit for a file of its size")


def check_count(count: int, limit: int, what: str) -> None:
    if count > limit:
        raise UnreadableError(f"has more than the limit of {limit:,} {what}")


def check_spaces(text: str) -> None:
    """Refuse an endless word. Ordinary text is checked in a few jumps."""
    start = 0
    while (end := start + LONGEST_RUN + 1) <= len(text):
        places = (text.rfind(space, start, end) for space in " \n\t\u00a0\u3000")
        start = next((place + 1 for place in places if place >= 0), 0)
        if not start:
            raise UnreadableError(f"has more than {LONGEST_RUN:,} characters without a space")


def _in_units(size: int) -> str:
    return f"{size / GB:.3g} GB" if size >= GB else f"{size / MB:.3g} MB"
