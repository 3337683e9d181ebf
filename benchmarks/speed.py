"""Time predictor beside its peers, in one run, and print the ratios.

    python benchmarks/speed.py --large DIR --small DIR --prose DIR [--only train,suggest]

--large and --small hold about 10M and 1M words, as raw.txt and, one sentence a line with spaces
between tokens, as tokens.txt. --prose holds train/ and test.txt. A peer that is not installed is
named as skipped: KenLM's programs are looked for on PATH, Presage as a shared library, and nltk
and markovify as modules.
"""

import argparse
import ctypes.util
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

from presage import open_presage

from predictor_app import Predictor
from predictor_app.library.models import Library

PREDICTOR = [sys.executable, "-m", "predictor_app"]


@dataclass
class Cost:
    seconds: float
    megabytes: float


def resident(process: int) -> float:
    """The megabytes that a process and its children hold now, where Linux tells."""
    try:
        pages = int(Path(f"/proc/{process}/statm").read_text().split()[1])
        children = Path(f"/proc/{process}/task/{process}/children").read_text().split()
    except OSError:
        return 0
    return pages * os.sysconf("SC_PAGE_SIZE") / 1.024e6 + sum(map(resident, map(int, children)))


def run(*command: object, stdin: Path | None = None, repeats: int = 1) -> Cost:
    """The median time and the peak memory of a command, with all its processes."""
    costs = []
    for _ in range(repeats):
        began = time.perf_counter()
        with (stdin or Path(os.devnull)).open("rb") as source:
            quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
            process = subprocess.Popen([*map(str, command)], stdin=source, **quiet)
        peak = 0.0
        while not (ended := os.wait4(process.pid, os.WNOHANG))[0]:
            peak = max(peak, resident(process.pid))
            time.sleep(0.02)
        if ended[1]:
            sys.exit(f"failed: {' '.join(map(str, command))}")
        costs.append(Cost(time.perf_counter() - began, max(peak, ended[2].ru_maxrss / 1000)))
    return Cost(statistics.median(c.seconds for c in costs), max(c.megabytes for c in costs))


def seconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def report(work: str, ours: float, unit: str, peer: str, theirs: float | None) -> None:
    against = "skipped" if theirs is None else f"{theirs:8.2f} {unit:2}  ratio {ours / theirs:.3f}"
    print(f"{work:44} {ours:8.2f} {unit:2}  {peer:26} {against}", flush=True)


def train(path: Path, name: str, *options: object) -> Cost:
    return run(*PREDICTOR, "train", path, "--name", name, *options)


def save(name: str, text: str, scratch: Path) -> tuple[float, int]:
    """The CPU seconds of a process's first save, with its imports, and the bytes that it writes."""
    (path := scratch / "saved.txt").write_text(text, "utf-8")
    library, began = Library(), time.process_time()
    from predictor_app.library.recording import record

    record(library.home, journal := library.journal(name), path, None)
    return time.process_time() - began, sum(one.stat().st_size for one in journal.own.iterdir())


def training(large: Path, small: Path, scratch: Path) -> None:
    arpa, binary = scratch / "peer.arpa", scratch / "peer.bin"
    peer = memory = size = query = None
    if all(map(shutil.which, ("lmplz", "build_binary", "query"))):
        counting = run(
            *("lmplz", "-o", 5, "-S", "1G", "-T", scratch, "--arpa", arpa),
            stdin=large / "tokens.txt",
        )
        # The probing table is the quicker to build and to query, and the trie the smaller.
        peer = counting.seconds + run("build_binary", arpa, binary).seconds
        query = run("query", "-v", "summary", binary, stdin=small / "tokens.txt", repeats=3).seconds
        run("build_binary", "trie", arpa, binary)
        memory, size = counting.megabytes, binary.stat().st_size / 1e6
        arpa.unlink()

    options = "--tokenized", "--order", 5
    first = train(large / "tokens.txt", "tokens", *options)
    report("train, tokenized", first.seconds, "s", "lmplz + build_binary", peer)
    report("  peak memory", first.megabytes, "MB", "lmplz", memory)
    stored = sum(path.stat().st_size for path in (scratch / "models" / "tokens").iterdir())
    report("  on disk", stored / 1e6, "MB", "KenLM's trie", size)
    tenth = train(small / "tokens.txt", "tenth", *options)
    report("  10M words against 1M", first.seconds, "s", "ours on 1M", tenth.seconds)
    again = run(*PREDICTOR, "train", large / "tokens.txt", "--name", "tokens", *options, repeats=3)
    report("  again, with nothing changed", again.seconds, "s", "the first time", first.seconds)
    ours = run(*PREDICTOR, "evaluate", small / "tokens.txt", "-m", "tokens", repeats=3)
    report("evaluate the small corpus", ours.seconds, "s", "query", query)
    ours = run(*PREDICTOR, "score", small / "tokens.txt", "-m", "tokens", repeats=3)
    report("score each of its lines", ours.seconds, "s", "query", query)

    raw = train(large / "raw.txt", "raw", "--order", 5)
    report("train, raw, converting the general sources", raw.seconds, "s", "the same", peer)
    full = train(large / "raw.txt", "raw-again", "--order", 5).seconds
    report("train, raw, with those converted", full, "s", "the same", peer)
    text = (small / "raw.txt").read_text("utf-8")[:10_000]
    cpu, written = save("raw-again", text, scratch)
    report("save 10,000 characters into that model", cpu, "s", "its training", full)
    report("  written", written / 1e3, "kB", "the document", len(text.encode()) / 1e3)
    Predictor.open("sample")
    opening = {
        name: run(*PREDICTOR, "suggest", "Thank you very m", "-m", name, repeats=5).seconds
        for name in ("raw", "sample")
    }
    report("open and suggest once", opening["raw"], "s", "ours on the sample", opening["sample"])


def latencies(suggest: Callable[[str], list[str]], text: str) -> tuple[float, float]:
    """Median and 99th percentile in ms, asking before each letter until the word is offered."""
    times = []
    for word in re.finditer(r"[^\W\d_]+(?:'[^\W\d_]+)*", text):
        for cursor in range(*word.span()):
            before, began = text[:cursor], time.perf_counter()
            offered = suggest(before)
            times.append(1000 * (time.perf_counter() - began))
            if word[0].lower() in map(str.lower, offered):
                break
    return statistics.median(times), statistics.quantiles(times, n=100)[98]


def suggesting(prose: Path, scratch: Path) -> None:
    text = (prose / "test.txt").read_text(encoding="utf-8")

    def ours(name: str) -> tuple[float, float]:
        predictor = Predictor.open(name)
        return latencies(lambda before: [offer.word for offer in predictor.suggest(before)], text)

    train(prose / "train", "prose")
    median, slowest = ours("prose")
    peer = None, None
    if ctypes.util.find_library("presage") and shutil.which("text2ngram"):
        peer = latencies(open_presage(training_text(prose), scratch), text)
    report("one suggestion, median", median, "ms", "Presage", peer[0])
    report("one suggestion, 99th percentile", slowest, "ms", "Presage", peer[1])
    if (scratch / "models" / "raw").exists():
        report("one suggestion on 10M words, median", ours("raw")[0], "ms", "ours on prose", median)


def training_text(prose: Path) -> str:
    return "\n\n".join(path.read_text("utf-8") for path in sorted((prose / "train").iterdir()))


def python_peers(prose: Path) -> None:
    from lm.corpus.builder import corpus_of
    from lm.counts.ngrams import Ngrams, count_text
    from lm.counts.numbered_text import NumberedText
    from lm.generate.generator import generate
    from lm.generate.request import Request
    from lm.model.encoding import encode
    from lm.model.ngram_model import Model
    from lm.model.perplexity import evaluate
    from lm.text.tokenizer import PROSE

    text = training_text(prose)
    corpus = corpus_of([text], PROSE)
    numbered = NumberedText.of(corpus.packed(), PROSE)
    ngrams = count_text(numbered, 4)
    theirs = None
    if find_spec("markovify"):
        import markovify

        chain = markovify.Text(text)
        theirs = seconds(lambda: [chain.make_sentence() for _ in range(1000)])
    request, stored = (
        Request(count=1000, seed=1, mode="readable"),
        (numbered.corpus, numbered.token_of_form),
    )
    ours = seconds(lambda: generate(ngrams, Model(ngrams.table), request, text=stored))
    report("generate 1,000 sentences", ours, "s", "markovify", theirs)

    counting = scoring = None
    asked = (prose / "test.txt").read_text("utf-8")[:500]
    if find_spec("nltk"):
        from nltk.lm import KneserNeyInterpolated
        from nltk.lm.preprocessing import pad_both_ends, padded_everygram_pipeline
        from nltk.util import ngrams as windows

        def split(text: str) -> list[list[str]]:
            return [re.findall(r"\w+|[^\w\s]", s) for s in re.split(r"(?<=[.!?])\s", text.lower())]

        model = KneserNeyInterpolated(4)
        counting = seconds(lambda: model.fit(*padded_everygram_pipeline(4, split(text))))
        grams = [gram for s in split(asked) for gram in windows(pad_both_ends(s, 4), 4)]
        scoring = 1000 * seconds(lambda: model.perplexity(grams))
    report(
        "count prose to order 4", seconds(lambda: Ngrams.train([text])), "s", "nltk.lm", counting
    )
    ours = 1000 * seconds(
        lambda: evaluate(Model(ngrams.table, "kneser-ney"), encode(ngrams, asked))
    )
    report("score 500 characters, Kneser-Ney", ours, "ms", "nltk.lm", scoring)


def main() -> None:
    parser = argparse.ArgumentParser(description="Time predictor beside its peers.")
    for name in ("--large", "--small", "--prose"):
        parser.add_argument(name, type=Path, required=True)
    parser.add_argument("--only", default="train,suggest,python")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["PREDICTOR_HOME"] = scratch
        if "train" in given.only:
            training(given.large, given.small, Path(scratch))
        if "suggest" in given.only:
            suggesting(given.prose, Path(scratch))
        if "python" in given.only:
            python_peers(given.prose)


if __name__ == "__main__":
    main()
