"""The command `compare`."""

from dataclasses import asdict, replace
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from lm.errors import PredictorError
from predictor_app.cli.inputs import open_alone, open_predictor, read_text, typed_text
from predictor_app.cli.options import METHOD, Encoding, Json, shares
from predictor_app.cli.output import fields_of, progress_bar, say, show, show_json
from predictor_app.options import ModelOptions

if TYPE_CHECKING:
    from predictor_app.predictor import Predictor


@shares(f"model {METHOD} private")
def compare(
    options: ModelOptions,
    context: Annotated[
        str | None, Argument(help="Show each method's top words after this text.")
    ] = None,
    file: Annotated[
        str | None, Option("--file", "-f", help="Show each method's perplexity on this file.")
    ] = None,
    sentence: Annotated[
        str | None, Option("--sentence", "-s", help="Show its probability, factor by factor.")
    ] = None,
    k: Annotated[int, Option("-k", min=1, help="How many words for each method.")] = 5,
    neural: Annotated[
        bool, Option("--neural/--no-neural", help="Compare the counts with the network instead.")
    ] = False,
    sizes: Annotated[
        bool, Option("--sizes", help="Show cross-entropy against the size of the training text.")
    ] = False,
    as_csv: Annotated[bool, Option("--csv", help="With --sizes: print CSV.")] = False,
    encoding: Encoding = None,
    as_json: Json = False,
) -> None:
    """The smoothing methods side by side; by default on a held-out tenth of the training text.

    --smoothing keeps one method. Without it, a parameter goes to each method that takes it.

    \b
    predictor compare
    predictor compare "I would like "
    predictor compare --file held-out.txt --order 2 --add-k 0.01
    predictor compare --sentence "I lost my glasses in San Francisco."
    predictor compare --sizes --order 3
    predictor compare --neural
    """
    from lm.study.compare import every_method
    from predictor_app import study
    from predictor_app.views import comparison as views

    if [context, file, sentence].count(None) < 2:
        raise PredictorError("Give a context, --file or --sentence, but only one of them.")
    if (as_csv and (as_json or not sizes)) or (sizes and (neural or context or sentence)):
        raise PredictorError("--sizes goes only with --file, and with either --csv or --json.")
    if neural and file is not None:
        raise PredictorError("To test the network on a file, use: predictor evaluate --neural FILE")
    if neural:
        _compare_with_network(options, context, sentence, k, as_json)
        return
    if sentence is not None:
        _show_sentence(open_alone(options), typed_text(sentence), as_json)
        return
    given = options.parameters()
    if options.smoothing is not None:
        predictor = open_alone(options)
        methods = {predictor.model.method.name: predictor.model.method.given}
    else:
        bare = ModelOptions(options.model, order=options.order, private=options.private)
        predictor = open_alone(bare)
        methods = every_method(predictor.model.table, given)
    heading = [f"With {label}."] if (label := views.parameters_label(given)) else []
    if context is not None:
        offers = study.offers_by_method(predictor, typed_text(context), k, methods)
        show_json({"suggestions": offers}) if as_json else show(*heading, views.OffersTable(offers))
        return
    text = None if file is None else read_text(file, encoding)
    figures: object
    with progress_bar() as progress:
        if sizes:
            figures = curve = study.curve_of(predictor, text, progress, methods)
            view = views.curve_view(curve)
        else:
            figures = comparison = study.compare_on_text(predictor, text, progress, methods)
            view = views.comparison_view(comparison)
    if as_csv:
        print(views.curve_csv(curve), end="")
    else:
        show_json(figures) if as_json else show(*heading, view)


def _show_sentence(predictor: "Predictor", text: str, as_json: bool) -> None:
    from lm.study.chain_rule import joined
    from predictor_app.study import scored_sentences
    from predictor_app.views.comparison import method_label
    from predictor_app.views.sentences import SurpriseView

    sentences, products = scored_sentences(predictor, text)
    if not as_json:
        say(f"{method_label(predictor.model.method)}, order {predictor.model.order}.")
        show("", SurpriseView(sentences, products))
        return
    tokens = [
        {"token": token, "probability": scored.probability, "order": scored.order}
        for sentence in sentences
        for scored in sentence.scored
        if (token := sentence.tokens[scored.index]) != "</s>"  # scripts expect only what was typed
    ]
    totals = "probability", "log10", "perplexity", "is_probability"
    each = [
        {"text": sentence.text.removesuffix(" </s>")} | fields_of(product, "factors", *totals)
        for sentence, product in zip(sentences, products, strict=True)
    ]
    show_json({"tokens": tokens, **fields_of(joined(products), *totals), "sentences": each})


def _compare_with_network(
    options: ModelOptions, context: str | None, sentence: str | None, k: int, as_json: bool
) -> None:
    from lm.study.neural_comparison import compare_examples, compare_words, top_words
    from predictor_app.views import neural_comparison as views

    suggester = open_predictor(replace(options, neural=False)).network_suggester()
    figures: object
    with progress_bar() as progress:
        if sentence is not None:
            figures = compared = compare_words(suggester, typed_text(sentence), progress)
            view = views.side_by_side_view(compared)
        elif context is not None:
            offers = top_words(suggester, typed_text(context), k)
            figures, view = {"suggestions": offers}, views.top_words_view(offers)
        else:
            examples = compare_examples(suggester, progress)
            described = [
                {"title": one.title, "look_at": one.look_at, **asdict(result)}
                for one, result in examples
            ]
            figures, view = {"examples": described}, views.examples_view(examples)
    show_json(figures) if as_json else show(view)
