"""Measure generated sentences against the raw training files, with none of predictor's tokenizing.

    python benchmarks/generation.py MODEL FOLDER [--exact]

MODEL was trained on the .txt files in FOLDER. A word is a run of letters and digits, in any case.
"""

import argparse
import re
import statistics
import time
from collections.abc import Iterator
from pathlib import Path

from predictor_app import Predictor

COUNT, COPIED_RUN = 1000, 12


def words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.lower())


def runs(text: str, size: int) -> Iterator[tuple[str, ...]]:
    found = words(text)
    return zip(*(found[offset:] for offset in range(size)), strict=False)


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure generated sentences.")
    parser.add_argument("model")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--exact", action="store_true")
    given = parser.parse_args()
    predictor = Predictor.open(given.model)
    started = time.perf_counter()
    sentences = [s.text for s in predictor.generate(n=COUNT, seed=1, exact=given.exact)]
    seconds = time.perf_counter() - started

    texts = [path.read_text("utf-8") for path in given.folder.rglob("*.txt")]
    pairs, long_runs = ({run for t in texts for run in runs(t, n)} for n in (2, COPIED_RUN))
    new = sum(not pairs.issuperset(runs(sentence, 2)) for sentence in sentences)
    copied = sum(not long_runs.isdisjoint(runs(sentence, COPIED_RUN)) for sentence in sentences)
    deciles = statistics.quantiles([len(words(sentence)) for sentence in sentences], n=10)
    print(f"with a new pair of words  {new / COUNT:.1%}")
    print(f"copying {COPIED_RUN} words in a row {copied / COUNT:.1%}")
    print(f"different sentences       {len(set(sentences))} of {COUNT}")
    print(f"words: 10%, median, 90%   {deciles[0]:.0f}, {deciles[4]:.0f}, {deciles[8]:.0f}")
    print(f"seconds                   {seconds:.2f}")


if __name__ == "__main__":
    main()
