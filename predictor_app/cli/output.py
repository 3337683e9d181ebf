"""Results go to stdout; progress, notes and errors go to stderr."""

import json
import math
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, is_dataclass
from typing import TYPE_CHECKING

from lm.progress import Progress
from predictor_app.views.text import safe

if TYPE_CHECKING:
    from rich.console import Console, RenderableType
    from rich.progress import Progress as Bar


def say(line: str) -> None:
    print(safe(line))


def say_lines(text: str) -> None:
    print(*map(safe, text.split("\n")), sep="\n")


def complain(message: str) -> None:
    print(*map(safe, message.split("\n")), sep="\n", file=sys.stderr)


def console(stderr: bool = False) -> "Console":
    from rich.console import Console

    return Console(stderr=stderr, markup=False, highlight=False, emoji=False)


def show(*renderables: "RenderableType") -> None:
    target = console()
    for renderable in renderables:
        target.print(renderable)


def show_json(value: object) -> None:
    print(_escaped(json.dumps(_plain(value), ensure_ascii=False, indent=2)))


def fields_of(value: object, *names: str) -> dict[str, object]:
    return {name: getattr(value, name, None) for name in names}


def json_string(text: str) -> str:
    encoded = json.encoder.encode_basestring(text)
    return encoded if encoded.isprintable() else _escaped(encoded)


def _escaped(text: str) -> str:
    """json escapes only the control characters below U+0020, so the others are escaped here."""
    return "".join(c if c == "\n" or safe(c) == c else f"\\u{ord(c):04x}" for c in text)


def _plain(value: object) -> object:
    if is_dataclass(value) and not isinstance(value, type):
        value = asdict(value)
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """A bar that appears at the first report. Without a terminal, only long waits are named."""
    bar: Bar | None = None
    named: set[str] = set()
    is_open = True  # a predictor may report later, when the screen is someone else's

    def report(stage: str, done: float) -> None:
        nonlocal bar
        if not is_open:
            return
        if not sys.stderr.isatty():
            if stage.startswith(("Preparing", "Waiting")) and stage not in named:
                named.add(stage)
                complain(f"{stage}…")
            return
        bar = bar or _started_bar()
        bar.update(bar.task_ids[0], description=stage, completed=done, total=1.001)

    try:
        yield report
    finally:
        is_open = False
        if bar is not None:
            bar.stop()


def _started_bar() -> "Bar":
    from rich import progress

    label = progress.TextColumn("{task.description:<34}")
    columns = progress.SpinnerColumn(), label, progress.BarColumn(), progress.TimeElapsedColumn()
    bar = progress.Progress(*columns, console=console(True), transient=True, redirect_stdout=False)
    bar.add_task("")
    bar.start()
    return bar
