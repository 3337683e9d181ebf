"""What a page can show of an experiment: the usual views, in the lesson's language."""

from collections.abc import Callable
from dataclasses import replace

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from lm.model.ngram_model import Model
from lm.model.sentence import likeliest_tokens
from lm.study.bigram_table import bigram_table
from lm.study.chain_rule import product_of
from lm.study.neural_comparison import compare_words, top_words
from lm.study.statistics import statistics
from lm.suggest.suggester import Suggester
from predictor_app.tour.experiment import Experiment
from predictor_app.views import charts
from predictor_app.views.bigram_table import counts_and_probabilities
from predictor_app.views.chain_rule import product_lines
from predictor_app.views.layout import table
from predictor_app.views.neural_comparison import top_words_view
from predictor_app.views.panel import panel_rows
from predictor_app.views.rows import Palette
from predictor_app.views.shares import amount
from predictor_app.views.text import bar, percent

_NEXT_TOKENS, _PATH_ROWS = 6, 12


def _path(experiment: Experiment, width: int, palette: Palette) -> RenderableType:
    rows = panel_rows(experiment.explanation, width, _PATH_ROWS, palette=palette, is_dense=True)
    return Group(*(row.text for row in rows))


def _next(experiment: Experiment, width: int, palette: Palette) -> RenderableType:
    """The likeliest tokens in the last word's place, and that word."""
    ngrams, model, why = experiment.ngrams, experiment.model, experiment.explanation
    context = ngrams.ids(why.context).tolist()
    likeliest = dict(likeliest_tokens(ngrams.vocabulary, model.distribution(context), _NEXT_TOKENS))
    grid = table(palette.say("after {}").format(" ".join(why.context) or "∅"), "count", "P", "")
    grid.columns[-1].justify = "left"
    for token, probability in (likeliest | {why.token: why.probability}).items():
        count = model.path(context).explain(ngrams.vocabulary.id(token), why.context)[0].raw_count
        drawn = Text(bar(probability, width // 3), palette.accent)
        figure = amount(probability, why.is_probability)
        style = palette.strong if token == why.token else ""
        grid.add_row(Text(token), str(count), figure, drawn, style=style)
    return _translated(grid, palette)


def _table(experiment: Experiment, width: int, palette: Palette) -> RenderableType:
    ngrams, method = experiment.ngrams, experiment.model.method
    model = Model(ngrams.table, method.name, 2, method.given.at_order(2))
    pairs = bigram_table(ngrams, model, [*dict.fromkeys(experiment.sentence.tokens)])
    return counts_and_probabilities(pairs, palette)


def _product(experiment: Experiment, width: int, palette: Palette) -> RenderableType:
    product = product_of(experiment.ngrams, experiment.model, experiment.sentence)
    return Group(*product_lines(product, width))


def _chart(name: str) -> Callable[[Experiment, int, Palette], RenderableType]:
    def view(experiment: Experiment, width: int, palette: Palette) -> RenderableType:
        figures = statistics(experiment.ngrams, experiment.model.order)
        rows = figures.good_turing[:4], figures.clinging[:4]
        figures = replace(figures, good_turing=rows[0], clinging=rows[1])
        return _translated(charts.TABLES[name](figures), palette)

    return view


VIEWS = {name: _chart(name) for name in charts.TABLES}
VIEWS |= {"path": _path, "next": _next, "table": _table, "product": _product}


def network_view(suggester: Suggester, phrase: str, palette: Palette) -> RenderableType:
    """The phrase's last word, and the likeliest in its place, by counts and by the network."""
    last = compare_words(suggester, phrase).words[-1]
    counts, network = (percent(side.probability or 0) for side in (last.counts, last.network))
    verdict = palette.say("network verdict").format(word=last.word, counts=counts, network=network)
    likeliest = top_words_view(top_words(suggester, phrase[: phrase.rfind(last.word)], 5))
    return Group(Text(verdict, palette.strong), _translated(likeliest, palette))


def _translated(view: RenderableType, palette: Palette) -> RenderableType:
    for column in view.columns if isinstance(view, Table) else ():
        column.header = Text(palette.say(str(column.header)))
    return view
