"""Reads figures and formulas as they are displayed, allowing for their rounding."""

import math
import re
from decimal import Decimal
from itertools import product
from typing import NamedTuple

from predictor_app.views.shares import NOTHING

NUMBER = re.compile(r"\d*\.?\d+(?:e[-+]?\d+)?%?")
WORDS_FOR_ZERO = {
    NOTHING,
    "unseen",
    "not listed",
    "never seen",
    "not used yet",
    "no class",
    "no tag",
    "no pair",
}


def with_exponents(text):
    """9×10⁻⁷ as 9e-7."""
    lowered = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")
    return re.sub("×10([⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+)", lambda found: "e" + found[1].translate(lowered), text)


class Interval(NamedTuple):
    """The values that a rounded figure may stand for."""

    low: float
    high: float

    def times(self, other):
        return Interval(max(self.low, 0) * max(other.low, 0), self.high * other.high)

    def meets(self, other):
        slack = 1 + 1e-6  # some tables are stored in single precision
        return self.low <= other.high * slack and other.low <= self.high * slack


def figure(text):
    """A number that is right to within half a unit of its last digit."""
    if text in WORDS_FOR_ZERO:
        return Interval(0, 0)
    number, scale = Decimal(text.strip("<%")), 0.01 if text.endswith("%") else 1
    value, error = float(number) * scale, 0.5 * 10.0 ** number.as_tuple().exponent * scale
    return Interval(0, value) if text.startswith("<") else Interval(value - error, value + error)


def operand(text):
    """A number in a formula: a percentage, or three significant digits without trailing zeros."""
    if text.endswith("%"):
        return figure(text)
    value = float(text)
    error = min(0.5, 0.005 * 10 ** math.floor(math.log10(value))) if value else 0
    return Interval(value - error, value + error)


def evaluate(formula):
    """What a reader gets who works the formula out. Unknown notation fails the test."""
    if formula in WORDS_FOR_ZERO:
        return Interval(0, 0)
    if rarity := re.fullmatch(r"1 in ([\d,]+)", formula):
        low, high = figure(rarity[1].replace(",", ""))
        return Interval(1 / high, 1 / low)
    formula = re.sub(r"listed: |fit ", "", formula)  # labels, not operations
    formula = re.sub(r"^(\S+) of (.*)", r"\1 × (\2)", formula)
    template = NUMBER.sub("{}", formula).replace("×", "*").replace("−", "-")
    assert set(template) <= set("{}()+-*/ "), f"{formula} is not arithmetic"
    corners = product(*map(operand, NUMBER.findall(formula)))
    values = [eval(template.format(*corner)) for corner in corners]
    return Interval(min(values), max(values))


def calculate(numbers):
    """What a calculator gives for the numbers just as they are printed."""
    expression = numbers.replace("×", "*").replace("−", "-").replace("^", "**")
    assert set(NUMBER.sub("", expression)) <= set("()+-*/ "), f"{numbers} is not arithmetic"
    return eval(expression)
