"""The commands `evaluate` and `stats`."""

import math
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from lm.errors import PredictorError
from predictor_app.cli.exchange import note_raw_text
from predictor_app.cli.options import (
    EVERY,
    Encoding,
    Json,
    note_problems,
    open_language_model,
    open_ngram_model,
    open_predictor,
    read_text,
    shares,
)
from predictor_app.cli.output import progress_bar, say, show, show_json
from predictor_app.options import ModelOptions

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
        lines += [
            f"Keystrokes saved  {typing.savings:.2f}% "
            f"({typing.keys:,} keys for {typing.characters:,} characters)"
            + ", with fresh offers"
            * fresh_offers,
            f"Next word         first {typing.next_word_top1:.1f}%, "
            f"among five {typing.next_word_top5:.1f}%",
        ]
    if as_json:
        show_json(figures)
    else:
        for line in lines:
            say(line)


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


@shares("model private")
def stats(
    options: ModelOptions,
    order: Annotated[int | None, Option(help="The order of the Good-Turing table.")] = None,
    as_json: Json = False,
) -> None:
    """What the training text looks like: Zipf's law, sparsity, Good-Turing, "Francisco".

    \b
    predictor stats --order 3
    """
    from lm.study.statistics import statistics
    from predictor_app.views.charts import statistics_view

    figures = statistics(open_ngram_model(options)[0], order)
    show_json(figures) if as_json else show(statistics_view(figures))
