"""Finds the numbers of telephones, cards, bank accounts and identity papers by their shapes."""

import re
from collections.abc import Iterator
from importlib import import_module

from lm.redaction.spans import Span

_CARD = re.compile(r"[0-9][0-9]{3}(?:[\s-][0-9]{4,6}){2,3}(?:[\s-][0-9]{1,4}\b)?")
_IBAN = re.compile(r"\b[A-Za-z]{2}\d\d(?:[ \n-]?[A-Za-z\d]){11,30}\b")
_GROUPED_IBAN = re.compile(r"[A-Z]{2}\d\d(?:[ \n][A-Z\d]{4}\b){3,7}(?:[ \n]\d{1,3}\b)?")
_SHORTEST_IBAN = 15
_REACH = 40  # of a number, beyond its run of digits
# A shape that other numbers have too comes with the modules of python-stdnum that check it.
_IDENTITY_NUMBERS = {
    r"\d{3}[-–]\d\d[-–]\d{4}": "",  # United States
    r"\d{3} \d\d \d{4}": "us.ssn",
    r"\d{3}-\d{3}-\d{3}[ -]\d\d": "",  # Russia
    r"\d{3}\.\d{3}\.\d{3}-\d\d": "",  # Brazil
    r"756\.\d{4}\.\d{4}\.\d\d": "",  # Switzerland
    r"\d\d\.\d\d\.\d\d-\d{3}\.\d\d": "",  # Belgium
    r"[12] \d\d \d\d \d[\dAB] \d{3} \d{3}(?: \d\d)?": "",  # France
    r"\d\d \d{6} [A-Z] \d\d ?\d": "",  # Germany's pensions
    r"\d\d\.?\d{3}\.?\d{3}[ -]?[A-Z]": "es.dni",
    r"[XYZ][ -]?\d{7}[ -]?[A-Z]": "es.nie",
    r"\d{3}-\d{3}-\d{3}": "ca.sin",
    r"\d\d \d{3} \d{3} \d{3}": "de.idnr",
    r"\d{11}": "de.idnr pl.pesel tr.tckimlik no.fodselsnummer",
    r"\d{6}(?:\d\d)?[-+]\d{4}": "se.personnummer dk.cpr",
    r"\d{6}[-+A]\d{3}[\dA-Y]": "fi.hetu",
    r"\d{6}/\d{3,4}": "cz.rc",
    r"\d{6}-\d{7}": "kr.rrn",
}
_ALONE = r"(?<![\w$€£₽])(?<!\d[.,–-])(?:{})(?![\w%]|[.,–-]\d)"
_IDENTITY_NUMBER = re.compile(_ALONE.format("|".join(f"({shape})" for shape in _IDENTITY_NUMBERS)))
_CHECKS = [modules.split() for modules in _IDENTITY_NUMBERS.values()]
# Britain's has too few digits to make a run, so it is sought by its end.
_INSURANCE_END = re.compile(rb"00 ?00 ?00 ?[A-D]\b")
_INSURANCE_START = re.compile(r"\b[A-Z]{2} ?\Z")

_GAP = r"[ \n–-]"
# Years, dates, sums and ranges have other shapes.
_PHONE_SHAPES = (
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
    rf"(?<![\w+$€£₽/=])(?<!\d[.,:–-])(?:{'|'.join(_PHONE_SHAPES)})(?![\w%@]|[.,:/–-]\d| ?[$€£₽])"
)
# Sums and series, such as +1 500 000 000 and 250-500-1000.
_ROUND = re.compile(r"\+?\d{1,3}(?:\s\d{3})*\s000|\d+0{6}|(?:\d+0\W)+\d+00")

# Seven digits close together. They are sought in a copy of the text where every digit is a 0, as
# a pattern that begins with one fixed byte is many times faster than one that begins with a class.
_AS_ZEROS = bytes.maketrans(b"123456789", b"000000000")
_DIGITS = re.compile(rb"0(?:[ \n.()?-]{0,2}+0){6,}+")
_BEFORE, _AFTER = len("+("), len(" €")


def private_numbers(text: str) -> Iterator[Span]:
    zeros = text.encode("ascii", "replace").translate(_AS_ZEROS)  # a byte for each character
    for digits in _DIGITS.finditer(zeros):
        yield from _numbers_around(text, *digits.span())
    for digits in _INSURANCE_END.finditer(zeros):
        if letters := _INSURANCE_START.search(text, max(0, digits.start() - 3), digits.start()):
            yield letters.start(), digits.end()


def _numbers_around(text: str, start: int, end: int) -> Iterator[Span]:
    """Those that overlap one run of digits."""
    around = text, max(0, start - _REACH), end + _REACH
    yield from (card.span() for card in _CARD.finditer(text, start, end + 1) if _is_card(card[0]))
    for found in _IDENTITY_NUMBER.finditer(*around):
        checks = _CHECKS[(found.lastindex or 0) - 1]
        is_here = found.start() < end and found.end() > start
        if is_here and (not checks or any(_is_valid(check, found[0]) for check in checks)):
            yield found.span()
    for found in _IBAN.finditer(*around):
        if found.start() < end and found.end() > start and (length := _iban_length(found[0])):
            yield found.start(), found.start() + length
    for found in _PHONE.finditer(text, start - _BEFORE, end + _AFTER):
        # A telephone number may be wrapped over one line end; a column of figures is none.
        if found[0].count("\n") < 2 and not _ROUND.fullmatch(found[0]):
            yield found.span()


def _is_card(number: str) -> bool:
    groups = re.split(r"[\s-]", number)
    are_years = all(len(group) == 4 and group[:2] in ("19", "20") for group in groups)
    return sum(map(len, groups)) >= 13 and not are_years


def _iban_length(found: str) -> int:
    """The match may run on into the next words. An IBAN in fours is hidden even with a slip."""
    from stdnum import iban

    for word in re.finditer(r"\w+", found):
        number = found[: word.end()].replace("\n", " ")
        if len(number) >= _SHORTEST_IBAN and iban.is_valid(number, check_country=False):
            return word.end()
    grouped = _GROUPED_IBAN.match(found)
    return grouped.end() if grouped else 0


def _is_valid(module: str, number: str) -> bool:
    # Imported late, as most texts have no such number.
    return bool(import_module(f"stdnum.{module}").is_valid(number))
