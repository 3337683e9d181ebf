"""Formats text, percentages, bars and sizes for the terminal."""

import math
import re
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TypeVar

_Item = TypeVar("_Item")
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_EXPONENT = re.compile(r"(?<=\d)e([-+]?\d+)")
_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_EIGHTHS = " ▏▎▍▌▋▊▉"


def safe(text: str) -> str:
    """Replace control characters by visible ones, one for one, so no escape reaches a terminal."""
    return _CONTROLS.sub(_picture, text)


def one_line(text: str, longest: int = 60) -> str:
    """The start of a text that may have several lines, made safe."""
    line = safe(text[: longest + 1].replace("\n", "↵"))
    return line if len(line) <= longest else line[: longest - 1] + "…"


def _picture(control: re.Match[str]) -> str:
    code = ord(control[0])
    return chr(0x2400 + code) if code < 0x20 else "␡" if code == 0x7F else "\ufffd"


def percent(probability: float) -> str:
    """A short percentage. None shows as 0%: one under a millionth is a plain probability."""
    value = 100 * probability
    if value == 0:
        return "0%"
    if value < 0.0001:
        return powers_of_ten(f"{probability:.0e}")
    return f"{value:.{max(1, -math.floor(math.log10(value)) + (value >= 0.1))}f}%"


def powers_of_ten(figures: str) -> str:
    """Writes 9e-07 as a book would: 9×10⁻⁷."""
    return _EXPONENT.sub(lambda found: "×10" + str(int(found[1])).translate(_RAISED), figures)


def bar(share: float, width: int) -> str:
    """A bar `share` of `width` long; any share above zero shows."""
    eighths = max(share > 0, round(min(share, 1) * width * 8))
    return ("█" * (eighths // 8) + _EIGHTHS[eighths % 8]).rstrip()


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def size(count: int) -> str:
    return f"{count / 1e6:,.1f} MB" if count >= 100_000 else f"{count / 1e3:.0f} kB"


def short_path(path: str) -> str:
    """A file's name with its folder."""
    return safe("/".join(Path(path).parts[-2:]).lstrip("/"))


def packed(items: Iterable[_Item], fits: Callable[[list[_Item]], bool]) -> list[list[_Item]]:
    """The items in order, in groups as long as `fits` allows. One that never fits stands alone."""
    groups: list[list[_Item]] = [[]]
    for item in items:
        if groups[-1] and not fits([*groups[-1], item]):
            groups.append([])
        groups[-1].append(item)
    return groups
