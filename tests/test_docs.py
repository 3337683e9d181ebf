"""The manual's commands and code are run, and must give what it shows."""

import os
import re
import shlex
from pathlib import Path

ROOT = Path(__file__).parent.parent
COMMAND = re.compile(r"^\$ predictor (.*?)(?: \| head -(\d+))?\n(?:(?!\$ |```).*\n)*", re.MULTILINE)


def test_the_tour_shows_what_its_commands_print(run):
    def with_output(found):
        if "--neural" in found[1]:  # it needs the download, and its last digits vary by processor
            return found[0]
        ran = run(*shlex.split(found[1]))
        assert ran.code == 0, ran.err
        lines = [line.rstrip() for line in ran.out.splitlines()][: found[2] and int(found[2])]
        return "\n".join([found[0].partition("\n")[0], *lines]).rstrip() + "\n"

    path = ROOT / "docs" / "methods.md"
    written = path.read_text("utf-8")
    actual, commands = COMMAND.subn(with_output, written)
    if os.environ.get("UPDATE_SNAPSHOTS"):
        path.write_text(written := actual, "utf-8")
    assert commands >= 10
    assert actual == written


def test_the_python_example_runs(capsys):
    (code,) = re.findall(r"(?s)```python\n(.*?)```", (ROOT / "docs/python.md").read_text("utf-8"))
    exec(code)
    printed = capsys.readouterr().out.splitlines()
    assert printed[0].startswith("much ")
    assert all(line.startswith("I think") for line in printed[-3:])


def test_links_between_pages_lead_somewhere():
    for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]:
        for target in re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8")):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"
