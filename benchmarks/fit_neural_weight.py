"""Fit `PRIORS` in lm/neural/stage.py, with the installed network.

    python benchmarks/fit_neural_weight.py FOLDER... [--characters 6000]

Each folder holds training text of one kind. A stretch of its last file is typed against the other
files, and another against the samples. The table gives bits a word for each prior.
"""

import argparse
import re
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from pathlib import Path

import numpy as np
from fit_weights import Trial, build, texts_in

from lm.general.cache import GeneralCache
from lm.mixture.document import DocumentModel
from lm.mixture.engine import Engine
from lm.neural.first_tokens import FirstTokens, first_token_table
from lm.neural.network import Network
from lm.neural.stage import NeuralStage, adapted_weight, certainty
from lm.suggest.rescoring import Query
from predictor_app.library.home import Home
from predictor_app.library.neural.store import NetworkStore

WEIGHTS = 0.0, 0.05, 0.1, 0.2, 0.4, 0.6, 0.7, 0.8, 0.9, 0.95
PRIOR_WORDS, POWERS = (2, 8, 32), (1, 2, 3)


def observe(network: Network, engine: Engine, text: str, language: str) -> Iterator[tuple]:
    """For each word: the counts' and the network's probability, the certainty, the ratios."""
    stage = NeuralStage(engine, FirstTokens.of(network, engine, first_token_table(network, engine)))
    document = DocumentModel(engine)
    for match in re.finditer(r"(?<!\S)[^\W\d_]+(?:'[^\W\d_]+)*", text):
        before = text[: match.start()]
        at = document.predict(before, match[0], "", is_begun=True)
        neural, ratios = stage.predict(Query.of(at, before, language))
        if (word := document.words.id(match[0].lower())) and neural.counts[word]:
            counts = neural.counts[word] / neural.counts[neural.groups.is_word].sum()
            yield counts, neural.probability(word) / neural.word_share, certainty(neural), ratios


def bits(rows: list[tuple], prior: float, prior_words: float, power: int) -> float:
    costs = []
    for counts, neural, sure, ratios in rows:
        weight = adapted_weight(ratios, prior, prior_words) * (1 - sure**power)
        costs.append(-np.log2(weight * neural + (1 - weight) * counts))
    return float(np.mean(costs))


def main() -> None:
    parser = argparse.ArgumentParser(description="Fit the network's prior weight.")
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--characters", type=int, default=6000)
    given = parser.parse_args()
    store = NetworkStore(Home.default())
    network = Network(*store.paths(store.required().generation)[:2])
    rows = defaultdict(list)
    with tempfile.TemporaryDirectory() as scratch:
        cache = GeneralCache(Path(scratch))
        for folder in given.folders:
            *rest, last = texts_in(folder)
            own, samples = (build(Trial(trained, [last]), cache) for trained in (rest, []))
            for engine, start in ((own, 0), (samples, len(last) // 2)):
                text = last[start : start + given.characters].partition(" ")[2]
                rows[own.language] += observe(network, engine, text, own.language)
    for language, observed in rows.items():
        print(f"{language}, {len(observed):,} words\npower words", *(f"{w:6}" for w in WEIGHTS))
        for power, words in product(POWERS, PRIOR_WORDS):
            row = (f"{bits(observed, weight, words, power):6.3f}" for weight in WEIGHTS)
            print(f"{power:5} {words:5}", *row)


if __name__ == "__main__":
    main()
