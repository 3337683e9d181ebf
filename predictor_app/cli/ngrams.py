"""The command `ngrams`."""

import sys
from dataclasses import replace
from typing import Annotated

from typer import Argument, Option

from lm.errors import PredictorError
from predictor_app.cli.options import METHOD, Json, open_ngram_model, shares, typed_text
from predictor_app.cli.output import complain, say, show_json
from predictor_app.options import ModelOptions
from predictor_app.views.text import percent, safe


@shares(f"model {METHOD} private")
def ngrams(
    options: ModelOptions,
    context: Annotated[str, Argument(help="How they begin; <s> is a sentence's start.")] = "",
    top: Annotated[int, Option("--top", "-k", min=0, help="How many; 0 is all.")] = 20,
    as_counts: Annotated[
        bool, Option("--counts", help="Print every n-gram up to the order, for train --counts.")
    ] = False,
    as_json: Json = False,
) -> None:
    """The commonest n-grams, with their counts and the probability of their last token.

    They are pairs, or the context and one token, unless --order gives their length.

    \b
    predictor ngrams --order 3 --top 10
    predictor ngrams "thank you" --smoothing mle
    predictor ngrams --counts > notes.counts
    """
    from lm.formats.count_file import write_counts
    from lm.language_model import LanguageModel
    from lm.text.forgotten import holds_forgotten

    counted, model = open_ngram_model(options)
    forgotten = {*options.library().preferences.forgotten()}
    if as_counts:
        if context or as_json:
            raise PredictorError("--counts prints all of them, and takes no context or --json.")
        shown = safe if sys.stdout.isatty() else str
        for tokens, count in write_counts(counted, model.order):
            if not (forgotten and any(holds_forgotten(token, forgotten) for token in tokens)):
                print(f"{shown(' '.join(tokens))}\t{count}")
        return
    tokens = LanguageModel(counted, model).tokens(typed_text(context))
    order = options.order or (len(tokens) + 1 if tokens else min(2, model.order))
    if not len(tokens) <= order <= model.order:
        raise PredictorError(
            f"That context needs an order from {len(tokens) + 1}; this has {model.order}."
        )
    _, model = open_ngram_model(replace(options, order=order))
    listed = LanguageModel(counted, model, forgotten).ngrams(tokens, top)
    if as_json:
        show_json({"ngrams": [one._asdict() for one in listed]})
        return
    if not listed:
        complain("The model has no such n-gram.")
    width = len(f"{max((one.count for one in listed), default=0):,}")
    for one in listed:
        figure = (
            percent(one.probability) if model.method.is_probability else f"{one.probability:.3g}"
        )
        say(f"{one.count:>{width},}  {figure:>7}  {' '.join(one.tokens)}")
