"""The manual's commands and code are run, and must give what it shows."""

import os
import re
import shlex
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
COMMAND = re.compile(
    r"^\$ predictor (.*?)(?: \| ((?:head|sed) .*))?\n(?:(?!\$ |```).*\n)*", re.MULTILINE
)


@pytest.mark.parametrize(("page", "least"), [("methods.md", 10), ("exercises.md", 8)])
def test_a_page_shows_what_its_commands_print(run, page, least, tmp_path, monkeypatch):
    def with_output(found):
        if "--neural" in found[1]:  # it needs the download, and its last digits vary by processor
            return found[0]
        ran = run(*shlex.split(found[1]))
        assert ran.code == 0, ran.err
        shown = subprocess.check_output(shlex.split(found[2] or "cat"), input=ran.out.encode())
        lines = [line.rstrip() for line in shown.decode().splitlines()]
        return "\n".join([found[0].partition("\n")[0], *lines]).rstrip() + "\n"

    path = ROOT / "docs" / page
    written = path.read_text("utf-8")
    (folder := tmp_path / "course").mkdir()
    monkeypatch.chdir(folder)
    for writes_file in re.findall(r"(?m)^\$ ((?!predictor).* > \w+\.txt)$", written):
        subprocess.run(writes_file, shell=True, check=True)
    actual, commands = COMMAND.subn(with_output, written)
    if os.environ.get("UPDATE_SNAPSHOTS"):
        path.write_text(written := actual, "utf-8")
    assert commands >= least
    assert actual == written


def test_the_python_examples_run(capsys):
    script, code = re.findall(
        r"(?s)```python\n(.*?)```", (ROOT / "docs/python.md").read_text("utf-8")
    )
    exec(code)
    printed = capsys.readouterr().out.splitlines()
    assert printed[0].startswith("much ")
    assert all(line.startswith("I think") for line in printed[-3:])
    exec(script)
    fluent, shuffled = (line.split() for line in capsys.readouterr().out.splitlines()[-2:])
    assert float(fluent[0]) > float(shuffled[0])


def anchors(page):
    prose = re.sub(r"(?s)```.*?```", "", page.read_text("utf-8"))
    headings = re.findall(r"(?m)^#+ (.*)", prose)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_links_between_pages_lead_somewhere():
    for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]:
        for link in re.findall(r"\]\((?!https?:)([^)]+)", page.read_text("utf-8")):
            file, _, anchor = link.partition("#")
            target = page.parent / file if file else page
            assert target.exists(), f"{page.name} links to {link}"
            assert not anchor or anchor in anchors(target), f"{page.name} links to {link}"
