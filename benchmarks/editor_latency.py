"""How the editor feels, measured through a pty against a bare Textual TextArea.

    python benchmarks/editor_latency.py TEXT_FILE [--model NAME] [--size 80x24] [--neural]

TEXT_FILE supplies the keys to type and, repeated, the 1 MB document. The model must exist. A key's
time runs from writing it to the last byte of the paint that it causes. The apps take each key in
turn, so that a busy machine slows them alike. A first start has an empty data directory; the warm
start beside it has the sample model. Both are timed until a typed word shows.

--neural measures only the editor with the installed network on and off. The two take turns by runs
of keys at a typist's pace, so that a key meets the work that the keys before it gave the network.
As its offers may come in a second paint, the first and the last paint are both timed.
"""

import argparse
import fcntl
import os
import pty
import select
import statistics
import struct
import subprocess
import sys
import tempfile
import termios
import time
from collections import defaultdict
from contextlib import ExitStack, closing, suppress
from pathlib import Path

BARE = """
from textual.app import App
from textual.widgets import TextArea

class Bare(App):
    def compose(self):
        area = TextArea(placeholder="ready")
        area.cursor_blink = False
        yield area

Bare().run()
"""
# Longer than a frame, so that a paint in two parts counts whole. The phrase comes after it.
QUIET_SECONDS = 0.04
DOCUMENT_BYTES = 1_000_000
KEYS_A_TURN = 20


class Terminal:
    def __init__(
        self, command: list[str], size: tuple[int, int], first_paint: bytes, **variables: str
    ) -> None:
        self.master, slave = pty.openpty()
        fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("4H", size[1], size[0], 0, 0))
        environment = {k: v for k, v in os.environ.items() if k not in ("COLUMNS", "LINES")}
        environment |= {"TERM": "xterm-256color", "COLORTERM": "truecolor"} | variables
        self._began = time.perf_counter()
        self.process = subprocess.Popen(
            command, stdin=slave, stdout=slave, stderr=slave, env=environment
        )
        os.close(slave)
        self.start_seconds = self.until(first_paint)

    def until(self, text: bytes) -> float:
        """Read until `text` is painted. Returns the seconds since the start."""
        output = b""
        while text not in output:
            output += os.read(self.master, 1 << 16)
        return time.perf_counter() - self._began

    def drain(self, quiet: float) -> float:
        """Read until nothing comes for `quiet` seconds. Returns the time of the last byte."""
        last = time.perf_counter()
        while select.select([self.master], [], [], quiet)[0]:
            os.read(self.master, 1 << 16)
            last = time.perf_counter()
        return last

    def press(self, key: str) -> tuple[float, float]:
        """The seconds until the first byte and the last."""
        self.drain(QUIET_SECONDS)
        began = time.perf_counter()
        os.write(self.master, key.encode())
        select.select([self.master], [], [], 5)
        seconds = time.perf_counter() - began, self.drain(QUIET_SECONDS) - began
        self.drain(0.09)  # the phrase's paint, which must not compete with the next app's key
        return seconds

    def quit(self) -> None:
        os.write(self.master, b"\x11d")  # and discard, which leaves no draft
        with suppress(OSError):  # reading ends so when the app has gone
            self.drain(5)

    def close(self) -> None:
        self.process.kill()
        self.process.wait()
        os.close(self.master)


def first_starts(folder: Path, size: tuple[int, int], rounds: int) -> dict[str, float]:
    """The median seconds until a typed word shows, and until there are offers."""
    command = [sys.executable, "-m", "predictor_app", "edit", str(folder / "first.txt")]
    times: dict[str, list[float]] = defaultdict(list)
    for number in range(rounds):
        for name in ("first", "warm"):
            home = str(folder / f"home-{number}")
            with closing(Terminal(command, size, b"first.txt", PREDICTOR_HOME=home)) as terminal:
                os.write(terminal.master, b"Zygote ")
                times[name].append(terminal.until(b"Zygote"))
                if name == "first":
                    times["offers"].append(terminal.until(b"F1 "))
                terminal.quit()
    return {name: statistics.median(values) for name, values in times.items()}


def network_on_and_off(model: list[str], keys: str, size: tuple[int, int]) -> None:
    command = [sys.executable, "-m", "predictor_app"]
    # This fails if there is no network, fills its cache, and shows how long loading may take.
    began = time.perf_counter()
    check = [*command, "suggest", "The ", "--neural", *model]
    subprocess.run(check, stdout=subprocess.DEVNULL, check=True)
    loading = time.perf_counter() - began
    times: dict[str, list[tuple[float, float]]] = {"off": [], "on": []}
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        apps = {}
        for name, flag in (("off", "--no-neural"), ("on", "--neural")):
            edit = [*command, "edit", str(Path(folder, f"{name}.txt")), flag, *model]
            apps[name] = stack.enter_context(closing(Terminal(edit, size, b".txt")))
            os.write(apps[name].master, b"The ")
            apps[name].drain(loading)
        for start in range(0, len(keys), KEYS_A_TURN):
            for name, terminal in apps.items():
                times[name] += map(terminal.press, keys[start : start + KEYS_A_TURN])
                terminal.drain(1)  # the network's last work must not slow the other editor
        for terminal in apps.values():
            terminal.quit()
    for index, paint in enumerate(("first paint", "last paint")):
        off, on = print_keys(
            f"key to {paint}",
            {f"network {name}": [pair[index] for pair in pairs] for name, pairs in times.items()},
        )
        print(f"on / off, {paint:12}{on / off:.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("text", type=Path)
    parser.add_argument("--model")
    parser.add_argument("--size", default="80x24")
    parser.add_argument("--keys", type=int, default=120)
    parser.add_argument("--starts", type=int, default=7)
    parser.add_argument("--neural", action="store_true")
    options = parser.parse_args()
    columns, rows = map(int, options.size.split("x"))
    text = options.text.read_text("utf-8")
    keys = " ".join(text[len(text) // 2 :].split()[1:])[: options.keys]
    model = ["--model", options.model] if options.model else []
    if options.neural:
        network_on_and_off(model, keys, (columns, rows))
        return

    def bare() -> Terminal:
        return Terminal([sys.executable, "-c", BARE], (columns, rows), b"eady")

    def editor(path: Path) -> Terminal:
        command = [sys.executable, "-m", "predictor_app", "edit", str(path), "--no-neural", *model]
        return Terminal(command, (columns, rows), path.name.encode())

    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        # A warm start has compiled modules, even where the environment forbids writing them.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ["PYTHONPYCACHEPREFIX"] = str(Path(folder, "compiled"))
        empty, large = Path(folder, "empty.txt"), Path(folder, "large.txt")
        data = text.encode() * (DOCUMENT_BYTES // len(text.encode()) + 1)
        large.write_text(data[:DOCUMENT_BYTES].decode(errors="ignore"), "utf-8")
        starts: dict[str, list[float]] = {"bare": [], "editor": []}
        for _ in range(options.starts + 1):
            for name, launch in (("bare", bare), ("editor", lambda: editor(empty))):
                with closing(launch()) as terminal:
                    starts[name].append(terminal.start_seconds)
        apps = {
            "bare TextArea, empty": stack.enter_context(closing(bare())),
            "editor, empty": stack.enter_context(closing(editor(empty))),
            "editor, start of 1 MB": stack.enter_context(closing(editor(large))),
            "editor, end of 1 MB": stack.enter_context(closing(editor(large))),
        }
        os.write(apps["editor, end of 1 MB"].master, b"\x1b[1;5F")  # Ctrl+End
        for terminal in apps.values():
            terminal.drain(1)
        times: dict[str, list[float]] = {name: [] for name in apps}
        for key in keys:
            for name, terminal in apps.items():
                times[name].append(terminal.press(key)[1])
        for terminal in list(apps.values())[1:]:
            terminal.quit()
        first = first_starts(Path(folder), (columns, rows), options.starts)
    report(times, {name: statistics.median(values[1:]) for name, values in starts.items()})
    print(f"typed word shows: first start {first['first']:.2f} s, warm {first['warm']:.2f} s")
    print(f"first offers at {first['offers']:.1f} s")
    print(f"first / warm, start   {first['first'] / first['warm']:.2f}")


def print_keys(title: str, times: dict[str, list[float]]) -> list[float]:
    """Returns the medians."""
    medians = [statistics.median(values) for values in times.values()]
    print(f"{title:24}{'median':>10}{'95th':>10}")
    for (name, values), median in zip(times.items(), medians, strict=True):
        tail = statistics.quantiles(values, n=20)[-1]
        print(f"{name:24}{median * 1e3:7.1f} ms{tail * 1e3:7.1f} ms")
    return medians


def report(times: dict[str, list[float]], starts: dict[str, float]) -> None:
    medians = print_keys("key to paint", times)
    print(f"warm start: bare {starts['bare'] * 1e3:.0f} ms, editor {starts['editor'] * 1e3:.0f} ms")
    print(f"editor / bare, key    {medians[1] / medians[0]:.2f}")
    print(f"1 MB / empty, key     {max(medians[2:]) / medians[1]:.2f}")
    print(f"editor / bare, start  {starts['editor'] / starts['bare']:.2f}")


if __name__ == "__main__":
    main()
