"""Save a page through the language server, and go on typing in another document.

    python benchmarks/learning.py HELD_OUT.txt --model NAME

It prints how soon a name from the page is offered, and how long the keys take meanwhile.
The model learns the page, so give it a copy of the data directory.
"""

import argparse
import random
import statistics
import string
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))  # before the `tests` of spylls
from tests.lsp.client import Client

PAGE, WRITTEN = 3000, 10_000  # characters
KEY_SECONDS = 0.05  # between keys
KEYS_AT_REST = 200


class Typist:
    """Types at the end of a document that already has some pages."""

    def __init__(self, client: Client, text: str) -> None:
        line = " ".join(text.split())
        self.client, self.column, self.keys = client, WRITTEN, line
        self.uri = client.open(line[:WRITTEN], "file:///typed.md")
        self.press()

    def press(self) -> float:
        """The milliseconds from the key to its offers."""
        time.sleep(KEY_SECONDS)
        began = time.perf_counter()
        self.client.change(self.uri, self.keys[self.column % len(self.keys)], (0, self.column))
        self.column += 1
        self.client.items(self.uri, 0, self.column)
        return 1000 * (time.perf_counter() - began)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("text", type=Path)
    parser.add_argument("--model", required=True)
    given = parser.parse_args()
    text = given.text.read_text("utf-8")
    name = "Zq" + "".join(random.choices(string.ascii_lowercase, k=6))
    client = Client("-m", given.model)
    client.start({"general": {"positionEncodings": ["utf-32"]}})
    typist = Typist(client, text)
    times = {"before the save": [typist.press() for _ in range(KEYS_AT_REST)]}
    # A save in the system's temporary folder would not be learned.
    with tempfile.TemporaryDirectory(prefix="benchmark-", dir=Path.home()) as folder:
        page = Path(folder, "page.md")
        page.write_text(f"We met {name} there.\n\n{text[-PAGE:]}", "utf-8")
        uri = client.open(page.read_text("utf-8"), page.as_uri())
        saved = time.perf_counter()
        client.notify("textDocument/didSave", textDocument={"uri": uri})
        keys = times["while it is learned"] = []
        while name not in client.labels("We met Zq"):
            keys.append(typist.press())
        offered = time.perf_counter() - saved
        keys += [typist.press() for _ in range(20)]
    client.close()
    print(f"save to first offer {offered:6.2f} s")
    print(f"{'a key, ms':20}{'median':>8}{'slowest':>8}")
    for stage, values in times.items():
        print(f"{stage:20}{statistics.median(values):8.1f}{max(values):8.1f}")


if __name__ == "__main__":
    main()
