"""The commands, in the order of `--help`."""

from typer import Typer

from predictor_app.cli import asking, editing, managing, measuring, training

app = Typer(
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.callback(invoke_without_command=True)(editing.predictor)
for panel, commands in {
    "Write": (editing.edit, asking.suggest, asking.explain, asking.generate),
    "Study": (measuring.evaluate, measuring.compare, measuring.stats),
    "Manage": (training.train, managing.forget, managing.settings),
}.items():
    for command in commands:
        app.command(rich_help_panel=panel)(command)
app.command("import", rich_help_panel="Manage")(training.import_)
app.command(rich_help_panel="Manage")(training.export)
app.add_typer(managing.models, name="models", rich_help_panel="Manage")
