"""The commands that measure a text with a model: `evaluate` and `score`."""

import math
import sys
from collections.abc import Iterator
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from lm.errors import PredictorError
from predictor_app.cli.inputs import (
    note_problems,
    note_raw_text,
    open_language_model,
    open_predictor,
    read_text,
    reading,
)
from predictor_app.cli.options import EVERY, METHOD, Encoding, Json, shares
from predictor_app.cli.output import complain, json_string, progress_bar, say_lines, show_json
from predictor_app.options import ModelOptions
from predictor_app.views.text import safe

if TYPE_CHECKING:
    from lm.model.perplexity import Evaluation


@shares(f"{EVERY} mix")
def evaluate(
    options: ModelOptions,
    file: Annotated[str, Argument(help="Text that the model has not seen; - is stdin.")],
    keystrokes: Annotated[
        bool, Option("--keystrokes", help="Also type the text, and count the keys saved.")
    ] = False,
    exact_case: Annotated[
        bool, Option("--exact-case", help="With --keystrokes: an offer's case must be right.")
    ] = False,
    fresh_offers: Annotated[
        bool,
        Option(
            "--fresh-offers", help="With --keystrokes: offers passed over make room for others."
        ),
    ] = False,
    tune: Annotated[
        bool, Option("--tune", help="With several -m: also find the best weights for this text.")
    ] = False,
    encoding: Encoding = None,
    as_json: Json = False,
) -> None:
    """The perplexity of the n-gram model alone on a file; lower is better.

    The network shows in the keys saved, so --neural implies --keystrokes.

    \b
    predictor evaluate held-out.txt --smoothing katz --order 3
    predictor evaluate letter.docx --keystrokes
    predictor evaluate held-out.txt -m notes -m novels --tune
    """
    if fresh_offers and not keystrokes:
        raise PredictorError("--fresh-offers needs --keystrokes.")
    if (keystrokes or options.neural) if options.mixed else tune:
        raise PredictorError("--tune needs several -m, and --keystrokes only one.")
    text, model = read_text(file, encoding), open_language_model(options)
    note_raw_text(model.counted, text)
    figures: dict[str, object] = {}
    lines: list[str] = []
    if model.is_probability or not keystrokes:
        evaluation = model.evaluate(text)
        figures, lines = asdict(evaluation), _evaluation_lines(evaluation)
    if tune:
        best = (tuned := model.tuned(text)).evaluate(text)
        figures |= {"mix": tuned.weights, "tuned": best}
        weights = ",".join(f"{weight:.3f}" for weight in tuned.weights)
        known = best.perplexity_without_unknown
        lines += [f"Best weights      --mix {weights}, which gives {known:,.2f} on known words"]
    if keystrokes or options.neural:
        from lm.study.keystrokes import measure_keystrokes

        predictor = open_predictor(options)
        with progress_bar() as progress:
            typing = measure_keystrokes(
                predictor.suggester, text, exact_case, progress, fresh_offers
            )
        note_problems(predictor)
        figures |= asdict(typing)
        fresh = ", with fresh offers" if fresh_offers else ""
        lines += [
            f"Keystrokes saved  {typing.savings:.2f}% "
            f"({typing.keys:,} keys for {typing.characters:,} characters){fresh}",
            f"Next word         first {typing.next_word_top1:.1f}%, "
            f"among five {typing.next_word_top5:.1f}%",
        ]
    show_json(figures) if as_json else say_lines("\n".join(lines))


def _evaluation_lines(result: "Evaluation") -> list[str]:
    def number(value: float) -> str:
        return f"{value:,.2f}" if math.isfinite(value) else "infinite"

    zeros = f": {result.zeros:,} of the tokens have probability zero" if result.zeros else ""
    return [
        f"Perplexity        {number(result.perplexity)}{zeros}",
        f"  known words     {number(result.perplexity_without_unknown)}",
        f"Cross-entropy     {number(result.cross_entropy)} bits a token",
        f"Tokens            {result.tokens:,}, of which {result.unknown:,} unknown "
        f"({result.unknown / result.tokens:.1%})",
    ]


@shares(f"model {METHOD} private mix")
def score(
    options: ModelOptions,
    file: Annotated[str, Argument(help="A sentence a line; - is stdin.")],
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

    with reading(path):
        try:
            if format_of(path, b"") is not TEXT:
                yield read_text(path, encoding).splitlines()
                return
            # Not sys.stdin's own buffer: Python can't exit while a thread waits on that.
            source = sys.stdin.fileno() if path == "-" else path
            file = io.BufferedReader(io.FileIO(source, closefd=path != "-"))
            is_packed = file.peek(2).startswith(b"\x1f\x8b")
        except OSError as error:
            raise UnreadableError.from_os_error(error) from error
        yield from line_batches(gzip.GzipFile(fileobj=file) if is_packed else file, encoding)
    file.close()
