"""Finds the numbers of cards, bank accounts and identity papers by their shapes."""

import re
from collections.abc import Iterable, Iterator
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


def private_numbers(text: str, runs: Iterable[Span]) -> Iterator[Span]:
    """Those in and around the text's `digit_runs`."""
    for start, end in runs:
        around = text, max(0, start - _REACH), end + _REACH
        yield from (
            card.span() for card in _CARD.finditer(text, start, end + 1) if _is_card(card[0])
        )
        for found in _IDENTITY_NUMBER.finditer(*around):
            checks = _CHECKS[(found.lastindex or 0) - 1]
            is_here = found.start() < end and found.end() > start
            if is_here and (not checks or any(_is_valid(check, found[0]) for check in checks)):
                yield found.span()
        for found in _IBAN.finditer(*around):
            if found.start() < end and found.end() > start and (length := _iban_length(found[0])):
                yield found.start(), found.start() + length


def insurance_numbers(text: str, zeros: bytes) -> Iterator[Span]:
    """`zeros` is `with_zeros(text)`."""
    for digits in _INSURANCE_END.finditer(zeros):
        if letters := _INSURANCE_START.search(text, max(0, digits.start() - 3), digits.start()):
            yield letters.start(), digits.end()


def _is_card(number: str) -> bool:
    groups = re.split(r"[\s-]", number)
    are_years = all(len(group) == 4 and group[:2] in ("19", "20") for group in groups)
    return sum(map(len, groups)) >= 13 and not are_years


def _iban_length(found: str) -> int:
    """The match may run on into the next words. An IBAN in fours is hidden even with a slip."""
    from stdnum import iban

    for word in re.finditer(r"\w+", found):
        if word.end() >= _SHORTEST_IBAN and iban.is_valid(
            found[: word.end()].replace("\n", " "), check_country=False
        ):
            return word.end()
    grouped = _GROUPED_IBAN.match(found)
    return grouped.end() if grouped else 0


def _is_valid(module: str, number: str) -> bool:
    # Imported late, as most texts have no such number.
    return bool(import_module(f"stdnum.{module}").is_valid(number))
