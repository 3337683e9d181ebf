"""The command `score`."""

import sys
from collections.abc import Iterator
from typing import Annotated

from typer import Argument

from lm.errors import PredictorError
from predictor_app.cli.exchange import note_raw_text
from predictor_app.cli.options import (
    METHOD,
    Encoding,
    Json,
    open_language_model,
    read_text,
    shares,
)
from predictor_app.cli.output import complain, json_string
from predictor_app.options import ModelOptions
from predictor_app.views.text import safe


@shares(f"model {METHOD} private mix")
def score(
    options: ModelOptions,
    file: Annotated[str, Argument(help="A sentence a line; - is stdin.", show_default=False)],
    encoding: Encoding = None,
    as_json: Json = False,
) -> None:
    """For each line: its log10 probability, its tokens, how many are unknown, and the line.

    The columns have tabs between them. Results come as the lines do, in constant memory.

    \b
    predictor score candidates.txt | sort -gr | head
    predictor score - --smoothing katz --json < candidates.txt
    """
    scorer = open_language_model(options)
    opening = '{"lines": [\n'
    is_noted = False
    for number, lines in enumerate(_line_batches(file, encoding)):
        if not number:
            note_raw_text(scorer.counted, "\n".join(lines[:1000]))
        columns = scorer.score_batch(lines)
        if as_json:
            sys.stdout.write(opening + _json_rows(lines, *columns))
            opening = ",\n"
        else:
            sys.stdout.write(_rows(lines, *columns))
        sys.stdout.flush()
        if not is_noted and (is_noted := "\ufffd" in "".join(lines)):
            complain("Note: some bytes could not be decoded. --encoding names the encoding.")
    if as_json:
        print('{"lines": []}' if opening != ",\n" else "\n]}")


def _rows(lines: list[str], *columns: list[float] | list[int]) -> str:
    shown = lines if "".join(lines).isprintable() else map(safe, lines)
    return "".join(map("%.6f\t%d\t%d\t%s\n".__mod__, zip(*columns, shown, strict=True)))


def _json_rows(lines: list[str], log10: list[float], *counts: list[int]) -> str:
    """JSON has no infinity, so a probability of zero is null."""
    figures = ("null" if figure == -float("inf") else figure for figure in log10)
    row = '  {"text": %s, "log10": %s, "tokens": %d, "unknown": %d}'
    return ",\n".join(map(row.__mod__, zip(map(json_string, lines), figures, *counts, strict=True)))


def _line_batches(path: str, encoding: str | None) -> Iterator[list[str]]:
    """Plain text is streamed. Any other format is read whole, and its lines of prose are scored."""
    import gzip
    import io

    from predictor_app.documents import UnreadableError
    from predictor_app.documents.formats import TEXT, format_of
    from predictor_app.documents.lines import line_batches

    try:
        if format_of(path, b"") is not TEXT:
            yield read_text(path, encoding).splitlines()
            return
        # Not sys.stdin's own buffer: Python can't exit while a thread waits on that.
        source = io.FileIO(sys.stdin.fileno(), closefd=False) if path == "-" else io.FileIO(path)
        file = io.BufferedReader(source)
        is_packed = file.peek(2).startswith(b"\x1f\x8b")
    except OSError as error:
        raise PredictorError(
            f"Can't read {path}: {UnreadableError.from_os_error(error)}."
        ) from error
    try:
        yield from line_batches(gzip.GzipFile(fileobj=file) if is_packed else file, encoding)
    except UnreadableError as error:
        raise PredictorError(f"Can't read {'stdin' if path == '-' else path}: {error}.") from error
    file.close()
