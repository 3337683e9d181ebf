"""The command `compare`."""

from typing import Annotated

from typer import Argument, Option

from lm.errors import PredictorError
from predictor_app.cli.neural_comparison import compare_with_network
from predictor_app.cli.options import (
    Json,
    ModelName,
    Order,
    Private,
    Smoothing,
    open_predictor,
    read_document,
    typed_text,
)
from predictor_app.cli.output import progress_bar, show, show_json


def compare(
    context: Annotated[
        str | None, Argument(help="Show each method's top words after this text.")
    ] = None,
    file: Annotated[
        str | None, Option("--file", "-f", help="Show each method's perplexity on this file.")
    ] = None,
    sentence: Annotated[
        str | None, Option("--sentence", "-s", help="Show how surprising each word of it is.")
    ] = None,
    k: Annotated[int, Option("-k", min=1, help="How many words for each method.")] = 5,
    neural: Annotated[
        bool, Option("--neural/--no-neural", help="Compare the counts with the network instead.")
    ] = False,
    model: ModelName = None,
    smoothing: Smoothing = None,
    order: Order = None,
    private: Private = False,
    as_json: Json = False,
) -> None:
    """The smoothing methods side by side; by default on a held-out tenth of the training text.

    \b
    predictor compare
    predictor compare "I would like "
    predictor compare --file held-out.txt
    predictor compare --sentence "I lost my glasses in San Francisco."
    predictor compare --neural
    """
    from lm.model.sentence import score_text
    from predictor_app import study
    from predictor_app.views.comparison import comparison_view, offers_table
    from predictor_app.views.sentences import surprise_view

    if [context, file, sentence].count(None) < 2:
        raise PredictorError("Give a context, --file or --sentence, but only one of them.")
    if neural and file is not None:
        raise PredictorError("To test the network on a file, use: predictor evaluate --neural FILE")
    predictor = open_predictor(model, smoothing, order, alone=not neural, private=private)
    if neural:
        compare_with_network(predictor, context, sentence, k, as_json)
        return
    if sentence is not None:
        sentences = score_text(predictor.stored.ngrams, predictor.model, typed_text(sentence))
        tokens = [
            {
                "token": scored_sentence.tokens[token_score.index],
                "probability": token_score.probability,
                "order": token_score.order,
            }
            for scored_sentence in sentences
            for token_score in scored_sentence.scored
        ]
        show_json({"tokens": tokens}) if as_json else show(surprise_view(sentences))
    elif context is not None:
        offers = study.offers_by_method(predictor, typed_text(context), k)
        show_json({"suggestions": offers}) if as_json else show(offers_table(offers))
    else:
        text = None if file is None else read_document(file).text
        with progress_bar() as progress:
            comparison = study.compare_on_text(predictor, text, progress)
        show_json(comparison) if as_json else show(comparison_view(comparison))
