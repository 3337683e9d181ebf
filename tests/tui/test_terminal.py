"""The real command in a pseudo-terminal: pipes, signals and exit codes."""

import os
import select
import signal
import subprocess
import sys
import time

import pytest

from predictor_app.editing.files.drafts import Drafts
from predictor_app.library.models import Library

pty = pytest.importorskip("pty")
pytestmark = pytest.mark.usefixtures("letters")
COMMAND = [sys.executable, "-m", "predictor_app"]
SAVE, QUIT = "\x13", "\x11"


class Terminal:
    def __init__(self, command, **streams):
        self.master, slave = pty.openpty()
        environment = os.environ | {"TERM": "xterm-256color", "COLUMNS": "80", "LINES": "24"}
        streams = {"stdin": slave, "stdout": slave, "stderr": slave} | streams
        self.process = subprocess.Popen(command, env=environment, **streams)
        os.close(slave)
        self.output = b""

    def until(self, condition):
        deadline = time.monotonic() + 60
        while not condition():
            assert time.monotonic() < deadline, self.output[-2000:]
            if self.master is None:
                time.sleep(0.02)
            elif select.select([self.master], [], [], 0.02)[0]:
                try:
                    self.output += os.read(self.master, 1 << 16)
                except OSError:  # the other end has closed
                    self.close()

    def sees(self, text):
        self.until(lambda: text.encode() in self.output)

    def type(self, keys):
        self.sees("Write")
        os.write(self.master, keys.encode())

    def exit_code(self):
        self.until(lambda: self.process.poll() is not None)
        return self.process.returncode

    def close(self):
        if self.master is not None:
            os.close(self.master)
            self.master = None


@pytest.fixture
def start():
    started = []

    def start(*arguments, command=COMMAND, **streams):
        started.append(Terminal([*command, *map(str, arguments)], **streams))
        return started[-1]

    yield start
    for terminal in started:
        terminal.process.kill()
        terminal.process.communicate()
        terminal.close()


def test_saving_and_quitting_in_one_chunk_keeps_the_order_and_learns(start, tmp_path):
    Library().preferences.change_settings(learn=True)
    terminal = start("edit", tmp_path / "note.txt", "--alone")
    terminal.type(f"abc\x7fd\x7fef. Thank you very m\t.{SAVE}{QUIT}")
    assert terminal.exit_code() == 0
    assert (tmp_path / "note.txt").read_text() == "abef. Thank you very much. "
    terminal.until(lambda: len(Library().sources("test")) == 2)


def test_a_line_feed_joins_a_suffix_only_to_a_word_just_taken(start, tmp_path):
    terminal = start("edit", tmp_path / "note.txt", "--alone")
    terminal.type(f"the bud\t\ns\rthe bud\t\rone two\nthree{SAVE}{QUIT}")
    assert terminal.exit_code() == 0
    assert (tmp_path / "note.txt").read_text() == "the budgets\nthe budget\none two\nthree"


def test_it_works_in_the_middle_of_a_pipe(start, tmp_path):
    (tmp_path / "in").write_bytes("Привет\r\n".encode())
    with (tmp_path / "in").open() as piped:
        terminal = start(stdin=piped, stdout=subprocess.PIPE)
    terminal.type(f"мир{QUIT}")
    assert terminal.exit_code() == 0
    assert terminal.process.stdout.read().decode() == "Привет\nмир"


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP", "SIGKILL"])
@pytest.mark.slow
def test_the_draft_outlives_a_signal(start, home, name):
    terminal = start()
    terminal.type("Zygote")
    terminal.sees("Zygote")
    if name == "SIGKILL":
        files = home.path / "drafts"
        terminal.until(lambda: any("Zygote" in file.read_text() for file in files.glob("*.json")))
    elif name == "SIGHUP":
        terminal.close()
    terminal.process.send_signal(getattr(signal, name))
    assert terminal.exit_code() != 0
    assert Drafts(home).adopt(None).text == "Zygote"


def test_a_crash_gives_an_exit_code_and_keeps_the_draft(start, home):
    crashing = """
from predictor_app.cli import main
from predictor_app.tui.app import PredictorApp
PredictorApp.action_next_order = lambda self: 1 / 0
main()
"""
    terminal = start(command=[sys.executable, "-c", crashing])
    terminal.type("Zygote\x1b[21~")  # F10
    assert terminal.exit_code() == 1
    assert Drafts(home).adopt(None).text == "Zygote"


def test_without_a_terminal_it_says_so():
    ran = subprocess.run(COMMAND, input="", capture_output=True, text=True, timeout=60, check=False)
    assert (ran.returncode, ran.stdout) == (1, "")
    assert "needs a terminal" in ran.stderr


@pytest.mark.parametrize(
    ("arguments", "text"),
    [(["+2", "FILE"], "a\n7bc\nd"), (["FILE", "+2:2"], "a\nb7c\nd"), (["+", "FILE"], "a\nbc\n7d")],
)
def test_it_starts_on_a_line_with_options_in_front(start, tmp_path, arguments, text):
    path = tmp_path / "note.txt"
    path.write_text("a\nbc\nd")
    arguments = [path if argument == "FILE" else argument for argument in arguments]
    terminal = start("-m", "test", "--private", "edit", *arguments)
    terminal.sees("private")
    terminal.type(f"7{SAVE}{QUIT}")
    assert terminal.exit_code() == 0
    assert path.read_text() == text


def test_discarding_fails_so_that_git_aborts(start, tmp_path):
    terminal = start("edit", tmp_path / "COMMIT_EDITMSG")
    terminal.type(f"Mend{QUIT}")
    terminal.sees("Save first?")
    terminal.type("d")
    assert terminal.exit_code() == 1
    assert not (tmp_path / "COMMIT_EDITMSG").exists()


@pytest.mark.parametrize("private", [[], ["--private"]])
@pytest.mark.slow
def test_quitting_in_the_first_build_leaves_things_sound(start, tmp_path, monkeypatch, private):
    Library().remove("test")
    Library().preferences.change_settings(learn=True)
    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setenv("TMPDIR", str(scratch))
    terminal = start("edit", tmp_path / "note.txt", *private)
    terminal.sees("Building the model")
    terminal.type(f"A zygote.{SAVE}{QUIT}")
    assert terminal.exit_code() == 0
    assert (tmp_path / "note.txt").read_text() == "A zygote."
    assert list(scratch.iterdir()) == []
    if private:
        assert Library().names() == []
    else:
        assert Library().journal("sample").find(str(tmp_path / "note.txt")).words == 2
