"""Fit the coefficients in lm/mixture/weights.json.

    python benchmarks/fit_weights.py FOLDER...

Each folder holds training text of one kind, as several files. Whole files are held out and typed:
against the rest of their folder at several sizes, and against the samples, as a user who has not
trained would. The coefficients maximise the likelihood of the words typed. The file also
records the command and the data, so that the fit can be repeated.
"""

import argparse
import hashlib
import json
import tempfile
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from importlib.metadata import version
from pathlib import Path

import numpy as np

from lm.corpus.builder import corpus_of
from lm.counts.ngrams import count_text
from lm.counts.numbered_text import NumberedText
from lm.counts.orders import DEFAULT_ORDER
from lm.general.cache import GeneralCache
from lm.mixture.auxiliary import auxiliary_sources
from lm.mixture.engine import Engine
from lm.mixture.history import IncrementalReader, OpenVocabulary
from lm.mixture.lexicon import Lexicon
from lm.mixture.lexicon_builder import build_lexicon
from lm.mixture.sources.source import Context
from lm.mixture.word_classes import WordClasses
from lm.model.ngram_model import Model
from lm.text.tokenizer import PROSE

ROOT = Path(__file__).resolve().parent.parent
SOURCES = "model recent repeats phrases words classes grammar related".split()
PACKAGES = "numpy", "pocketsphinx", "pymorphy3-dicts-ru", "wordfreq"
TYPED_CHARACTERS = 20_000
PENALTY = 6e-4


def texts_in(folder: Path) -> list[str]:
    return [path.read_text(encoding="utf-8") for path in sorted(folder.rglob("*.txt"))]


def stretches(text: str, count: int) -> list[str]:
    starts = np.linspace(0, max(0, len(text) - TYPED_CHARACTERS), count).astype(int)
    return [text[start : start + TYPED_CHARACTERS].partition("\n")[2] for start in set(starts)]


def notes(text: str) -> list[str]:
    """Short documents, where there is little to learn from what has been typed."""
    return [paragraph[:250].rpartition(" ")[0] for paragraph in text.split(". ")[::4][:80]]


def trials(folders: list[Path]) -> Iterator[tuple[list[str], list[str], str]]:
    """(training texts, texts to type, which general sources are at hand)."""
    english, russian = (texts_in(ROOT / "sample_corpora" / name) for name in ("english", "russian"))
    for held in (english[::2], english[1::2]):
        yield [text for text in english if text not in held], held[:3] + notes(held[3]), "all"
    yield english[1:], english[:1], "words"
    for folder in folders:
        *rest, last = texts = texts_in(folder)
        typed = (
            stretches(last, 3) if len(texts) < 3 else stretches(last, 2) + stretches(texts[0], 1)
        )
        rest = rest if len(texts) < 3 else rest[1:]
        whole = "\n\n".join(rest)
        yield rest, typed + notes(last), "all"
        yield rest, typed[:1] + notes(last), "none"
        yield rest, typed[:1] if whole.isascii() else typed + notes(last), "words"
        yield [whole[:30_000]], typed[1:2], "all"
        yield [whole[:150_000]], typed[2:3], "all"
        yield english + russian, typed[:2] + notes(last), "all"
        if whole.isascii():
            yield rest, english[len(whole) % 3 :: 4], "all"


def language_of(text: str) -> str:
    return "ru" if sum("а" <= letter <= "я" for letter in text) > len(text) / 4 else "en"


def build(texts: list[str], cache: GeneralCache, language: str, general: str = "all") -> Engine:
    corpus = corpus_of(texts, PROSE)
    text = NumberedText.of(corpus, PROSE)
    ngrams = count_text(text, DEFAULT_ORDER)
    lexicon = build_lexicon(text.unigrams, text.tokens, [language], cache)
    if general == "words":  # as for most languages, which have neither phrases nor a grammar
        stream = lexicon.from_model.take(text.tokens)
        likely = np.bincount(stream, minlength=len(lexicon.vocabulary))
        likely = likely + 1e5 * lexicon.frequencies[language]
        classes = lexicon.classes or WordClasses.learn(lexicon.vocabulary.tokens, stream, likely)
        lexicon = replace(lexicon, from_phrases=None, agreement=None, stems=None, classes=classes)
    elif general == "none":
        lexicon = Lexicon.of_model(ngrams)
    auxiliary = auxiliary_sources(lexicon, cache.english_trigrams())
    return Engine(ngrams, Model(ngrams.table), lexicon, auxiliary)


def observe(engine: Engine, text: str) -> Iterator[tuple[dict, np.ndarray, np.ndarray]]:
    """For each word: the features, and each source's availability and its share of the word."""
    columns = [SOURCES.index(source.key) for source in engine.mixture.sources]
    words = OpenVocabulary(engine.lexicon.vocabulary, PROSE)
    history, _ = IncrementalReader(words).read(text)
    for position in np.flatnonzero(history.is_word).tolist():
        predicted = engine.mixture.predict(Context(words, history.until(position)))
        given = predicted.available * predicted.of_word(history.ids.item(position))
        if given.any():
            by_column = [
                np.bincount(columns, x, len(SOURCES)) for x in (predicted.available, given)
            ]
            yield predicted.features, *by_column


def observe_trial(scratch: Path, trial: tuple[list[str], list[str], str]) -> list:
    training, typed, general = trial
    engine = build(training, GeneralCache(scratch), language_of(typed[0]), general)
    return [row for text in typed for row in observe(engine, text)]


def fit(observations: list) -> tuple[dict[str, list[float]], np.ndarray]:
    """The coefficients, by Adam on standardised features; and the bits each word then costs."""
    names = sorted({name for features, _, _ in observations for name in features})
    features = np.array(
        [[row.get(name, 0.0) for name in names] for row, _, _ in observations], "f4"
    )
    available, given = (np.array([row[i] for row in observations], "f4") for i in (1, 2))
    always = names.index("always")
    centre, spread = features.mean(axis=0), features.std(axis=0)
    centre[always], spread[spread == 0] = 0, 1
    features = (features - centre) / spread
    coefficients, speed, size = np.zeros((3, len(names), len(SOURCES)), "f4")
    for step in range(1, 301):
        scale = np.exp(features @ coefficients)
        weights, earned = scale * available, scale * given
        totals, probabilities = weights.sum(1, keepdims=True), earned.sum(1, keepdims=True)
        slope = features.T @ (earned / probabilities - weights / totals) / len(features)
        slope -= PENALTY * coefficients
        speed, size = 0.9 * speed + 0.1 * slope, 0.99 * size + 0.01 * slope**2
        coefficients += 0.05 * (1 - step / 320) * speed / np.sqrt(size / (1 - 0.99**step) + 1e-12)
    coefficients /= spread[:, None]
    coefficients[always] -= centre @ coefficients
    rows = np.round(coefficients.astype(float), 3).tolist()
    return dict(zip(names, rows, strict=True)), -np.log2(probabilities / totals).ravel()


def provenance(folders: list[Path], words: int, bits: float) -> dict[str, object]:
    """What a fit was made from. A folder goes by the last two parts of its path."""
    names = ["/".join(folder.resolve().parts[-2:]) for folder in folders]
    data = dict(zip(names, folders, strict=True)) | {"sample_corpora": ROOT / "sample_corpora"}
    return {
        "command": " ".join(["python benchmarks/fit_weights.py", *names]),
        "data": {name: describe(folder) for name, folder in data.items()},
        "packages": {name: version(name) for name in PACKAGES},
        "words typed": words,
        "bits per word": round(bits, 3),
    }


def describe(folder: Path) -> dict[str, object]:
    texts = texts_in(folder)
    return {
        "files": [path.relative_to(folder).as_posix() for path in sorted(folder.rglob("*.txt"))],
        "words": sum(len(text.split()) for text in texts),
        "sha256": hashlib.sha256("".join(texts).encode()).hexdigest(),
    }


def save(coefficients: dict[str, list[float]], fitted: dict[str, object]) -> None:
    rows = ",\n".join(f"    {json.dumps(name)}: {row}" for name, row in coefficients.items())
    record = json.dumps(fitted, indent=2).replace("\n", "\n  ")
    text = (
        f'{{\n  "sources": {json.dumps(SOURCES)},\n  "features": {{\n{rows}\n  }},\n'
        f'  "provenance": {record}\n}}\n'
    )
    (ROOT / "lm" / "mixture" / "weights.json").write_text(text, encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description="Fit the mixture's coefficients.")
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--cache", type=Path, help="keeps the general sources between runs")
    given = parser.parse_args()
    folders, observations = given.folders, []
    with tempfile.TemporaryDirectory() as scratch, ProcessPoolExecutor(2) as pool:
        for rows in pool.map(partial(observe_trial, given.cache or Path(scratch)), trials(folders)):
            observations += rows
    coefficients, bits = fit(observations)
    save(coefficients, provenance(folders, len(observations), float(bits.mean())))
    print(f"{len(observations):,} words, {bits.mean():.3f} bits each")


if __name__ == "__main__":
    main()
