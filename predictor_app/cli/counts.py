"""The commands that show what a model has counted: `ngrams`, `table`, `stats` and `words`."""

import sys
from dataclasses import replace
from itertools import islice
from typing import Annotated

from typer import Argument, Option

from lm.errors import PredictorError
from predictor_app.cli.inputs import open_alone, open_ngram_model, typed_text
from predictor_app.cli.options import METHOD, Json, shares
from predictor_app.cli.output import complain, progress_bar, say, show, show_json
from predictor_app.options import ModelOptions
from predictor_app.views.text import percent, plural, safe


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
        share = one.probability
        figure = percent(share) if model.method.is_probability else f"{share:.3g}"
        say(f"{one.count:>{width},}  {figure:>7}  {' '.join(one.tokens)}")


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
    from predictor_app.views.bigram_table import table_csv, table_heading, table_view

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


@shares("model")
def words(
    options: ModelOptions,
    containing: Annotated[str, Argument(help="Only words with these letters in them.")] = "",
    limit: Annotated[int, Option("--limit", "-n", min=0, help="Words to list; 0 is all.")] = 50,
    misspellings: Annotated[
        bool, Option("--misspellings", help="Only the likely misspellings.")
    ] = False,
    forget: Annotated[
        list[str] | None,
        Option("--forget", metavar="WORD", help="Forget this word first. May be repeated."),
    ] = None,
    as_json: Json = False,
) -> None:
    """List the names, jargon and typos that a model learned from your text.

    \b
    predictor words
    predictor words kube -m notes
    predictor words --misspellings --forget recieve
    """
    from lm.study.unusual_words import SEARCHED_FOR_MISSPELLINGS, UnusualWords
    from predictor_app.views.words import PARTLY_SEARCHED, words_table

    library = options.library()
    with progress_bar() as progress:
        cache = library.cache(progress=progress)
        stored = library.open(options.model, cache)
        unusual = UnusualWords(stored.ngrams, stored.own_lexicons(cache), cache)
        ids = unusual.containing(typed_text(containing))
        found = unusual.misspelled(ids, progress) if misspellings else map(int, ids)
        listed = list(islice(found, limit or None))
    for word in map(typed_text, forget or ()):
        library.preferences.forget(word)
        complain(f"Forgot {word}. To undo: predictor forget --restore {word}")
    forgotten = library.preferences.forgotten()
    described = [unusual.describe(word, forgotten) for word in listed]
    if as_json:
        show_json({"model": stored.name, "total": len(ids), "words": described})
    elif described:
        show(words_table(described))
    else:
        kind = "likely misspellings" if misspellings else "unusual words"
        say(f"{stored.name} has no {kind}{' with those letters' if containing else ''}.")
    if limit and len(listed) == limit < len(ids) and not as_json:
        complain(f"These are {limit:,} of {plural(len(ids), 'unusual word')}. --limit 0 lists all.")
    elif misspellings and len(ids) > SEARCHED_FOR_MISSPELLINGS:
        complain(PARTLY_SEARCHED)
