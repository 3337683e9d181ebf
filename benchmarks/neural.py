"""What the installed network saves and costs, beside the counts alone and beside transformers.

    python benchmarks/neural.py HELD_OUT.txt [--model NAME] [--words 4000] [--peer ID_OR_FOLDER]

`--peer` names the same network for transformers, which with torch must then be installed.
"""

import argparse
import re
import resource
import statistics
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np

from lm.neural.network import Network
from lm.study.keystrokes import measure_keystrokes
from predictor_app import Predictor

CONTEXT, TIMED = 256, 200  # tokens


def peak_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6


def type_text(model: str | None, text: str) -> None:
    words, peaks = len(text.split()), []
    for neural in (False, True):
        predictor = Predictor.open(model, neural=neural)
        began = time.process_time()
        typed = measure_keystrokes(predictor.suggester, text)
        peaks.append(peak_megabytes())
        print(
            f"{'network' if neural else 'counts':8} savings {typed.savings:.2f}, "
            f"next word first {typed.next_word_top1:.1f}, "
            f"{(time.process_time() - began) / words * 1e3:.1f} ms a word"
        )
    passes = predictor.require_network().load().transformer.passes
    print(f"{passes / words:.2f} passes a word, {peaks[1] - peaks[0]:.0f} MB more at the peak")


def transformers_step(name: str, ids: list[int]) -> Callable[[int], float]:
    """The probability of the token at a position; positions must come in order."""
    import torch
    from transformers import AutoModelForCausalLM

    torch.set_num_threads(1)
    torch.set_grad_enabled(False)
    model = AutoModelForCausalLM.from_pretrained(name, dtype=torch.float32)
    cache = model(torch.tensor([ids[: CONTEXT - 1]])).past_key_values

    def step(at: int) -> float:
        logits = model(torch.tensor([ids[at - 1 : at]]), past_key_values=cache).logits
        return float(logits[0, -1].softmax(-1)[ids[at]])

    return step


def compare_passes(network: Network, peer: str, text: str) -> None:
    ids = network.encode(text)[: CONTEXT + TIMED]
    network.transformer.predict(ids, [CONTEXT - 1])
    steps = {
        "ours": lambda at: float(network.transformer.predict(ids, [at])[0][ids[at]]),
        "transformers": transformers_step(peer, ids),
    }
    results: dict[str, list[tuple[float, float]]] = {name: [] for name in steps}
    for at in range(CONTEXT, len(ids)):
        for name, step in steps.items():
            began = time.perf_counter()
            results[name].append((-np.log(step(at)), time.perf_counter() - began))
    for name, rows in results.items():
        losses, times = zip(*rows, strict=True)
        print(
            f"{name:13}{statistics.median(times) * 1e3:.1f} ms a pass, {np.mean(losses):.4f} nats"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("text", type=Path)
    parser.add_argument("--model")
    parser.add_argument("--words", type=int, default=4000)
    parser.add_argument("--peer")
    given = parser.parse_args()
    text = "".join(re.findall(r"\S+\s*", given.text.read_text("utf-8"))[: given.words])
    if given.peer:
        network = Predictor.open(given.model, neural=True).require_network().load()
        compare_passes(network, given.peer, text)
    else:
        type_text(given.model, text)


if __name__ == "__main__":
    main()
