"""Finds telephone numbers by their shape. Years, dates, sums and ranges have other shapes."""

import re
from collections.abc import Iterable, Iterator

from lm.redaction.spans import Span

_GAP = r"[ \n–-]"
_SHAPES = (
    # North America: +1 415 555 0132, (415) 555-0132, 1-800-555-0199, 415.555.0132
    r"(?:\+?1[ \n.–-]?)?(?:\([2-9]\d\d\)[ \n-]?|[2-9]\d\d[ \n.–-])\d{3}[ \n.–-]\d{4}",
    # Russia: 8 (916) 123-45-67, 89161234567, (4852) 12-34-56
    rf"(?:\+7|8){_GAP}?\(?[3489]\d\d(?:\)?{_GAP}?\d){{7}}",
    rf"\(\d{{3,5}}\)[ \n]?\d{{1,3}}{_GAP}\d\d{_GAP}\d\d",
    # Without a code: 123-45-67, and 555-0132, which its zero tells from a range
    r"(?:\d{3}[ \n-])?\d{3}-\d\d-\d\d|[2-9]\d\d-0\d{3}",
    # With a country code, and 9 to 15 digits: +44 (0)20 7946 0958, +33.1.23.45.67.89
    rf"\+[1-9](?:\)?{_GAP}?\(?\d){{8,14}}|\+[1-9]\d{{0,2}}(?:\.\d{{1,4}}){{4,5}}",
    # With the 0 that most countries dial first: 020 7946 0958, 01 23 45 67 89
    rf"(?:0[1-9]\d{{1,3}}|\(0[1-9]\d{{0,3}}\)){_GAP}(?:\d{{3,4}}{_GAP}?\d{{4}}|\d{{6}})",
    r"0[1-9](?:[ .]\d\d){4}",
)
_PHONE = re.compile(
    rf"(?<![\w+$€£₽/=])(?<!\d[.,:–-])(?:{'|'.join(_SHAPES)})(?![\w%@]|[.,:/–-]\d| ?[$€£₽])"
)
# Sums and series, such as +1 500 000 000 and 250-500-1000.
_ROUND = re.compile(r"\+?\d{1,3}(?:\s\d{3})*\s000|\d+0{6}|(?:\d+0\W)+\d+00")

# Seven digits close together. They are sought in a copy of the text where every digit is a 0, as
# a pattern that begins with one fixed byte is many times faster than one that begins with a class.
_AS_ZEROS = bytes.maketrans(b"123456789", b"000000000")
_DIGITS = re.compile(rb"0(?:[ \n.()?-]{0,2}+0){6,}+")
_BEFORE, _AFTER = len("+("), len(" €")


def with_zeros(text: str) -> bytes:
    """One byte for each character, and a 0 for each digit."""
    return text.encode("ascii", "replace").translate(_AS_ZEROS)


def digit_runs(zeros: bytes) -> list[Span]:
    """The few places where a telephone, card or account number may be."""
    return [digits.span() for digits in _DIGITS.finditer(zeros)]


def phone_numbers(text: str, runs: Iterable[Span]) -> Iterator[Span]:
    """Those in the text's `digit_runs`. One may be wrapped over a line end; a column is none."""
    for start, end in runs:
        for found in _PHONE.finditer(text, start - _BEFORE, end + _AFTER):
            if found[0].count("\n") < 2 and not _ROUND.fullmatch(found[0]):
                yield found.span()
