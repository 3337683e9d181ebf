"""The command `table`."""

from dataclasses import replace
from typing import Annotated

from typer import Argument, Option

from lm.errors import PredictorError
from predictor_app.cli.options import (
    Json,
    open_alone,
    shares,
    typed_text,
)
from predictor_app.cli.output import say, show, show_json
from predictor_app.options import ModelOptions


@shares("model smoothing add_k discount weights vocabulary_size private")
def table(
    options: ModelOptions,
    words: Annotated[
        list[str] | None,
        Argument(
            metavar="WORD...",
            help="The rows and columns, which may include <s> and </s>. By default the commonest.",
        ),
    ] = None,
    as_csv: Annotated[bool, Option("--csv", help="Print CSV.")] = False,
    as_json: Json = False,
) -> None:
    """The bigram counts, probabilities and adjusted counts of each pair of some words.

    \b
    predictor table i want to eat --smoothing mle
    predictor table "<s> i want to eat </s>" --smoothing laplace --add-k 0.5
    predictor table i want to eat --csv > bigrams.csv
    """
    from predictor_app.study import table_of
    from predictor_app.views.bigram_csv import table_csv
    from predictor_app.views.bigram_table import table_heading, table_view

    if as_csv and as_json:
        raise PredictorError("Give --csv or --json, but not both.")
    predictor = open_alone(replace(options, order=2))
    bigrams = table_of(predictor, typed_text(" ".join(words or ())))
    if as_json:
        show_json(bigrams)
    elif as_csv:
        print(table_csv(bigrams), end="")
    else:
        say(table_heading(bigrams, predictor.model.method))
        show("", table_view(bigrams))
