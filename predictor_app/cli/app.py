"""The commands, in the order of `--help`."""

from collections.abc import Callable

from typer import Typer

from predictor_app.cli import (
    comparison,
    editing,
    exchange,
    line,
    management,
    measurement,
    neural,
    ngrams,
    prediction,
    scoring,
    settings,
    snippets,
    table,
    training,
    words,
)

app = Typer(
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.callback(invoke_without_command=True)(editing.predictor)
_PANELS: dict[str, tuple[Callable[..., None], ...]] = {
    "Write": (
        editing.edit,
        line.line,
        editing.lsp,
        prediction.suggest,
        prediction.explain,
        prediction.generate,
    ),
    "Study": (
        editing.tour,
        measurement.evaluate,
        scoring.score,
        comparison.compare,
        ngrams.ngrams,
        table.table,
        measurement.stats,
    ),
    "Manage": (training.train, words.words, management.forget, settings.settings),
}
for panel, commands in _PANELS.items():
    for command in commands:
        app.command(rich_help_panel=panel)(command)
app.command("import", rich_help_panel="Manage")(exchange.import_)
app.command(rich_help_panel="Manage")(exchange.export)
app.command(rich_help_panel="Manage")(exchange.tokenize)
app.add_typer(management.models, name="models", rich_help_panel="Manage")
app.add_typer(snippets.snippets, name="snippets", rich_help_panel="Manage")
app.add_typer(neural.neural, name="neural", rich_help_panel="Manage")
