"""Time a key's round trip through the language server, beside the direct call, in one run.

    python benchmarks/lsp_latency.py HELD_OUT.txt LONG.txt --model NAME [--keys 2000]

For each key the client sends the change and then asks for completions, as an editor does.
LONG.txt gives the megabyte after which HELD_OUT.txt is typed.
"""

import argparse
import statistics
import sys
import time
from pathlib import Path

from predictor_app import Predictor

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))  # before the `tests` of spylls
from tests.lsp.client import Client


def type_in_turn(
    model: str, starts: list[str], typed: list[str]
) -> tuple[list[float], list[float]]:
    """The milliseconds of each key, through the server and directly. Each text is a document."""
    client, predictor = Client("-m", model), Predictor.open(model)
    client.start({"general": {"positionEncodings": ["utf-32"]}})
    uris = [client.open(start, f"file:///{number}.md") for number, start in enumerate(starts)]
    cursors = [(start.count("\n"), len(start.rpartition("\n")[2])) for start in starts]
    texts, served, direct = list(starts), [], []
    for keys in zip(*typed, strict=True):
        for number, key in enumerate(keys):
            row, column = cursor = cursors[number]
            cursors[number] = (row + 1, 0) if key == "\n" else (row, column + 1)
            texts[number] += key
            began = time.perf_counter()
            client.change(uris[number], key, cursor)
            client.items(uris[number], *cursors[number])
            middle = time.perf_counter()
            predictor.suggest(texts[number])
            served.append(1000 * (middle - began))
            direct.append(1000 * (time.perf_counter() - middle))
    client.close()
    return served[len(starts) :], direct[len(starts) :]  # a document's first key reads it


def main() -> None:
    parser = argparse.ArgumentParser(description="Time the language server's completions.")
    parser.add_argument("text", type=Path)
    parser.add_argument("long", type=Path)
    parser.add_argument("--model", default="sample")
    parser.add_argument("--keys", type=int, default=2000)
    given = parser.parse_args()
    text, keys = given.text.read_text("utf-8"), given.keys
    rest, fifth = text[keys:], keys // 5
    cases = {
        "a new document": ([""], [text[:keys]]),
        "the end of 1 MB": ([given.long.read_text("utf-8")[: 10**6] + "\n\n"], [text[:keys]]),
        "five documents in turn": (
            [rest[n * 2000 :][:2000] for n in range(5)],
            [rest[(n + 1) * 2000 :][:fifth] for n in range(5)],
        ),
    }
    print(f"{'ms':24} {'median':>7} {'p99':>7}   direct: {'median':>7} {'p99':>7}")
    for name, (starts, typed) in cases.items():
        served, direct = (
            f"{statistics.median(times):7.2f} {statistics.quantiles(times, n=100)[98]:7.2f}"
            for times in type_in_turn(given.model, starts, typed)
        )
        print(f"{name:24} {served}           {direct}")


if __name__ == "__main__":
    main()
