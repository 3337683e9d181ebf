"""The commands, in the order of `--help`."""

from typer import Typer

from predictor_app.cli import (
    comparison,
    counts,
    editing,
    exchange,
    management,
    measurement,
    neural,
    prediction,
    preferences,
    training,
)
from predictor_app.cli.options import Command

app = Typer(
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.callback(invoke_without_command=True)(editing.predictor)


def _add(panel: str, *commands: Command) -> None:
    for command in commands:
        app.command(command.__name__.rstrip("_"), rich_help_panel=panel)(command)


_add("Write", editing.edit, editing.line, editing.lsp)
_add("Write", prediction.suggest, prediction.explain, prediction.generate)
_add("Study", editing.tour, measurement.evaluate, measurement.score, comparison.compare)
_add("Study", counts.ngrams, counts.table, counts.stats)
_add("Manage", training.train, counts.words, preferences.forget, preferences.settings)
_add("Manage", exchange.import_, exchange.export, exchange.tokenize)
app.add_typer(management.models, name="models", rich_help_panel="Manage")
app.add_typer(preferences.snippets, name="snippets", rich_help_panel="Manage")
app.add_typer(neural.neural, name="neural", rich_help_panel="Manage")
