"""The memory of the language server and of the editor over many saves. It needs Linux's /proc.

    python benchmarks/memory.py TRAINING_FOLDER HELD_OUT.txt [--saves 200] [--only editor]

Each client gets a new data directory, with a model trained on the folder. Before each save it types
a piece of HELD_OUT.txt, and every 25 saves the model is trained again. Every few saves it goes
on to a new file. The server's client closes most of these, and leaves the others open.

It exits with 1 if the memory has grown too much since the second save, or a deleted file is mapped.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from editor_latency import Terminal

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))  # before the `tests` of spylls
from tests.lsp.client import Client
from tests.mapped import deleted_files

PREDICTOR = [sys.executable, "-m", "predictor_app"]
KEYS_A_SAVE, SAVES_A_FILE, FILES_TO_ONE_LEFT_OPEN = 40, 4, 5
MOST_GROWTH = 1.3
REST_SECONDS = 1.5  # before each measurement


def server_saves(notes: Path, pieces: list[str]) -> Iterator[int]:
    """Gives the process's id after each save."""
    with closing(Client()) as client:
        client.start({"general": {"positionEncodings": ["utf-32"]}})
        uri = ""
        for number, piece in enumerate(pieces):
            if number % SAVES_A_FILE == 0:
                if number // SAVES_A_FILE % FILES_TO_ONE_LEFT_OPEN:
                    client.notify("textDocument/didClose", textDocument={"uri": uri})
                path, text = notes / f"{number}.md", ""
                uri = client.open(text, path.as_uri())
            for key in piece:
                client.change(uri, key, (0, len(text)))
                text += key
                client.items(uri, 0, len(text))
            path.write_text(text, "utf-8")
            client.notify("textDocument/didSave", textDocument={"uri": uri})
            time.sleep(0.1)
            yield client.process.pid


def editor_saves(notes: Path, pieces: list[str]) -> Iterator[int]:
    with closing(Terminal(PREDICTOR, (120, 40), b"Offers")) as editor:
        for number, piece in enumerate(pieces):
            if number % SAVES_A_FILE == 0:
                (path := notes / f"{number}.md").touch()
                os.write(editor.master, b"\x0f")  # Ctrl+O
                editor.drain(0.3)
                os.write(editor.master, f"\x15{path}\r".encode())
                editor.drain(0.3)
            for key in piece:
                os.write(editor.master, key.encode())
                editor.drain(0.015)
            os.write(editor.master, b"\x13")  # Ctrl+S
            editor.until(b"and learned.")
            yield editor.process.pid


def resident_megabytes(process: int) -> float:
    pages = int(Path(f"/proc/{process}/statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE") / 1e6


def is_flat(name: str, saves: Iterator[int], count: int) -> bool:
    memory, deleted = {}, 0
    for number, process in enumerate(saves, 1):
        if number % 25 == 0:
            subprocess.run([*PREDICTOR, "models", "refresh"], capture_output=True, check=True)
        if number in (2, count) or number % 25 == 0:
            time.sleep(REST_SECONDS)
            memory[number], deleted = resident_megabytes(process), len(deleted_files(process))
            growth = memory[number] / memory[2]
            print(f"{name:8}{number:6}{memory[number]:8.0f}{growth:8.2f}{deleted:9}", flush=True)
    return memory[count] <= MOST_GROWTH * memory[2] and not deleted


def main() -> None:
    clients = {"server": server_saves, "editor": editor_saves}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("training", type=Path)
    parser.add_argument("text", type=Path)
    parser.add_argument("--saves", type=int, default=200)
    parser.add_argument("--only", choices=clients)
    given = parser.parse_args()
    text = " ".join(given.text.read_text("utf-8").split())
    if not 2 <= given.saves <= len(text) // KEYS_A_SAVE:
        parser.error(f"That text is enough for 2 to {len(text) // KEYS_A_SAVE} saves.")
    pieces = [text[n * KEYS_A_SAVE :][:KEYS_A_SAVE] for n in range(given.saves)]
    print(f"{'':8}{'saves':>6}{'MB':>8}{'growth':>8}{'deleted':>9}")
    results = []
    for name in [given.only] if given.only else clients:
        with tempfile.TemporaryDirectory() as scratch:
            os.environ["PREDICTOR_HOME"] = str(Path(scratch, "home").resolve())
            # Trained on by name, or a save in a temporary folder would not be learned.
            (notes := Path(scratch, "notes")).mkdir()
            command = [*PREDICTOR, "train", given.training, notes]
            subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, check=True)
            results.append(is_flat(name, clients[name](notes, pieces), given.saves))
    sys.exit(0 if all(results) else 1)


if __name__ == "__main__":
    main()
