"""A sentence's probability written out as a product, with its logarithm and perplexity."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, RenderResult
from rich.text import Text

from lm.study.chain_rule import Factor, Product
from predictor_app.views.text import one_line, packed, powers_of_ten

_LONGEST_TOKEN = 20
_LONGEST_FRACTION = 24  # characters; a longer one can't be checked by hand
_NAMED = 3


@dataclass(frozen=True)
class ProductView:
    product: Product
    is_brief: bool = False  # then the factors are named only if that takes two lines at most

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        yield from product_lines(self.product, options.max_width, self.is_brief)
        yield from totals(self.product)
        yield from (Text(note, "dim") for note in _notes(self.product))


def product_lines(product: Product, width: int, is_brief: bool = False) -> Iterator[Text]:
    letter = _letter(product)
    names = _multiplied([_name(letter, factor) for factor in product.factors], width)
    steps = [_multiplied(list(map(_value, product.factors)), width), [_result(product)]]
    if steps[0] == steps[1]:  # a single factor
        del steps[0]
    if not is_brief or len(names) <= 2:
        steps.insert(0, names)
    for step, lines in enumerate(steps):
        for index, line in enumerate(lines):
            lead = "  × " if index else "  = " if step else f"{letter} = "
            yield Text.assemble(lead, (line, "bold" if lines is steps[-1] else ""))


def totals(product: Product) -> Iterator[Text]:
    letter, log10, perplexity = _letter(product), product.log10, product.perplexity
    bases = {"log₁₀": 1, "ln": math.log(10), "log₂": math.log2(10)}
    logarithms = "   ".join(f"{log} {letter} = {log10 * by:.3f}" for log, by in bases.items())
    yield Text(logarithms.replace("-", "−").replace("inf", "∞"))
    if perplexity is None:
        yield Text("These are scores, not probabilities, so there is no perplexity.")
    else:
        shown = f"{perplexity:,.2f}" if perplexity < 1e9 else powers_of_ten(f"{perplexity:.2e}")
        formula = f"Perplexity = P^(−1/{len(product.factors)}) = "
        yield Text.assemble(formula, (shown.replace("inf", "∞"), "bold"))


def together(product: Product) -> list[Text]:
    """The closing lines for a text of several sentences."""
    whole = f"{_letter(product)} = {_result(product)}"
    return [Text(f"All the sentences together: {whole}", "bold"), *totals(product)]


def _letter(product: Product) -> str:
    return "P" if product.is_probability else "S"


def _name(letter: str, factor: Factor) -> str:
    *context, token = (one_line(t, _LONGEST_TOKEN) for t in (*factor.context, factor.token))
    return f"{letter}({token} | {' '.join(context)})" if context else f"{letter}({token})"


def _value(factor: Factor) -> str:
    if factor.fraction:
        return "/".join(f"{part:.15g}" for part in factor.fraction)
    return powers_of_ten(f"{factor.probability:.3g}")


def _result(product: Product) -> str:
    if product.log10 == -math.inf:
        return "0"
    if product.log10 > -300:
        decimal = powers_of_ten(f"{product.probability:.3g}")
    else:  # too small for a float, so the digits come from the logarithm
        power = math.floor(product.log10)
        digits, carry = f"{10 ** (product.log10 - power):.2e}".split("e")
        decimal = powers_of_ten(f"{digits}e{power + int(carry)}")
    exact = product.fraction
    if exact is None or exact.denominator == 1 or exact.denominator >= 10**_LONGEST_FRACTION:
        return decimal
    return f"{exact} = {decimal}" if len(str(exact)) <= _LONGEST_FRACTION else decimal


def _multiplied(terms: Sequence[str], width: int) -> list[str]:
    """The terms with × between, in lines that leave room for a lead of four columns."""
    lines = packed(terms, lambda line: cell_len(" × ".join(line)) <= width - 4)
    return [" × ".join(line) for line in lines]


def _notes(product: Product) -> Iterator[str]:
    if zeros := [_name(_letter(product), f) for f in product.factors if not f.probability]:
        yield f"One factor of 0 makes the product 0: {_some(zeros)}."
    if unseen := [f"“{one_line(' '.join(c))}”" for f in product.factors if (c := f.unseen_context)]:
        yield f"Never seen, so a shorter context answered: {_some(unseen)}."
    if unknown := [one_line(f.token, _LONGEST_TOKEN) for f in product.factors if not f.known]:
        yield f"Unknown, so scored as <unk>: {_some(unknown)}."


def _some(items: Sequence[str]) -> str:
    distinct = list(dict.fromkeys(items))
    more = len(distinct) - _NAMED
    return ", ".join(distinct[:_NAMED]) + f" and {more} more" * (more > 0)
