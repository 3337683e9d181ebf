"""Fit the coefficients in lm/mixture/weights.json.

    python benchmarks/fit_weights.py FOLDER...

Each folder holds training text of one kind, as several files. The end of it is held out and typed:
against the rest at several sizes, trained on or saved, and as on a fresh install.
 The coefficients maximise the likelihood of the words typed. The file also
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
from typing import NamedTuple

import numpy as np

from lm.corpus.builder import corpus_of
from lm.corpus.match_index import MatchIndex
from lm.corpus.stored_text import StoredText
from lm.counts.conventions import DEFAULT_ORDER
from lm.counts.ngrams import count_text
from lm.counts.numbered_text import NumberedText
from lm.general.cache import GeneralCache
from lm.general.samples import Samples, sample_files
from lm.languages.names import NAMES
from lm.mixture.auxiliary import auxiliary_sources
from lm.mixture.engine import Engine
from lm.mixture.history import IncrementalReader, OpenVocabulary
from lm.mixture.lexicon import Lexicon
from lm.mixture.lexicon_builder import build_lexicon
from lm.mixture.recent import RecentWriting, SavedText
from lm.mixture.sources.longest_match import LongestMatch
from lm.mixture.sources.source import Context
from lm.mixture.word_classes import WordClasses
from lm.model.ngram_model import Model
from lm.text.tokenizer import PROSE

ROOT = Path(__file__).resolve().parent.parent
SOURCES = [
    *("model", "everyday", "match", "saved phrases", "saved words", "recent", "repeats"),
    *("related", "phrases", "words", "classes", "grammar"),
]
PACKAGES = "numpy", "pocketsphinx", "pymorphy3-dicts-ru", "wordfreq"
TYPED_CHARACTERS = 14_000
PENALTY = 3e-4


def texts_in(folder: Path) -> list[str]:
    return [path.read_text(encoding="utf-8") for path in sorted(folder.rglob("*.txt"))]


def stretches(text: str, count: int) -> list[str]:
    starts = np.linspace(0, max(0, len(text) - TYPED_CHARACTERS), count).astype(int)
    return [text[start : start + TYPED_CHARACTERS].partition("\n")[2] for start in starts]


def notes(text: str) -> list[str]:
    """Short documents, where there is little to learn from what has been typed."""
    return [paragraph[:250].rpartition(" ")[0] for paragraph in text.split(". ")[::2][:50]]


class Trial(NamedTuple):
    trained: list[str]
    typed: list[str]
    saved: str = ""
    general: str = "all"  # or "words", as for a language without trigrams or morphology; or "none"
    held_out: tuple[Path, ...] = ()  # of the samples
    language: str = ""


def trials(folders: list[Path]) -> Iterator[Trial]:
    parts = []
    for folder in folders:
        whole = "\n\n".join(texts_in(folder))
        cut = whole.index("\n", len(whole) - min(len(whole) // 3, 200_000))
        parts.append((whole[:cut], whole[cut:]))
    for language in filter(sample_files, NAMES):
        # Everyday writing, by a user who has trained on nothing, or on something else.
        held = tuple(sample_files(language)[1::4])
        texts = [path.read_text("utf-8") for path in held]
        typed = [text[:7000] for text in texts] + notes("\n".join(texts))
        yield Trial([], typed, held_out=held, language=language)
        yield Trial([texts[0][-700:]], typed[1::3], held_out=held, language=language)
        for whole in [whole for whole, _ in parts if language_of(whole) == language][:1]:
            yield Trial([whole], typed[::2], held_out=held, language=language)
    for whole, last in parts:
        pieces = iter(stretches(last, 12))

        def typed(pieces: Iterator[str] = pieces) -> list[str]:
            piece = next(pieces)
            return [piece[: len(piece) // 2], *notes(piece[len(piece) // 2 :])]

        yield Trial([whole], stretches(last, 5) + notes(last))
        yield Trial([whole], typed(), general="words")
        yield Trial([whole[-60_000:]], typed()[:1], general="none")
        for size in (600, 5000, 30_000, 150_000):
            yield Trial([whole[-size:]], typed())
        yield Trial([], typed())
        yield Trial([], typed(), general="words")
        yield Trial([], typed(), saved=whole[-3000:])
        yield Trial([], typed(), saved=whole[-60_000:])
        yield Trial([whole[:150_000]], typed(), saved=whole[-15_000:])


def language_of(text: str) -> str:
    return "ru" if sum("а" <= letter <= "я" for letter in text) > len(text) / 4 else "en"


def build(trial: Trial, cache: GeneralCache) -> Engine:
    language = trial.language or language_of(trial.typed[0])
    text = NumberedText.of(corpus_of(trial.trained or ["Nothing."], PROSE).packed(), PROSE)
    ngrams, tokens = count_text(text, DEFAULT_ORDER), text.tokens if trial.trained else None
    samples = None
    if trial.general == "all":
        samples = Samples.count(
            [one for one in sample_files(language) if one not in trial.held_out]
        )
    lexicon = build_lexicon(text.unigrams, tokens, [language], cache, samples)
    if trial.general == "words":
        classes = lexicon.classes
        if tokens is not None and not classes:
            stream, general = lexicon.from_model.take(tokens), lexicon.frequencies[language]
            likely = np.bincount(stream, minlength=len(general)) + 1e5 * general
            classes = WordClasses.learn(lexicon.vocabulary.tokens, stream, likely)
        lexicon = replace(lexicon, from_phrases=None, agreement=None, stems=None, classes=classes)
    elif trial.general == "none":
        lexicon = Lexicon.of_model(ngrams)
    index = MatchIndex.build(StoredText(text.corpus, text.token_of_form))
    recall = LongestMatch(None if trial.general == "none" else index, lexicon.model_ids, str)
    auxiliary = auxiliary_sources(lexicon, cache.english_trigrams(), recall)
    return Engine(ngrams, Model(ngrams.table), lexicon, auxiliary, samples, bool(trial.trained))


def observe(
    engine: Engine, words: OpenVocabulary, recent: RecentWriting | None, text: str
) -> Iterator[tuple[dict, np.ndarray, np.ndarray]]:
    """For each word: the features, and each source's availability and its share of the word."""
    columns = [SOURCES.index(source.key) for source in engine.mixture.sources]
    history, _ = IncrementalReader(words).read(text)
    for position in np.flatnonzero(history.is_word).tolist():
        predicted = engine.mixture.predict(Context(words, history.until(position), recent))
        given = predicted.available * predicted.of_word(history.ids.item(position))
        if given.any():
            by_column = [
                np.bincount(columns, x, len(SOURCES)) for x in (predicted.available, given)
            ]
            yield predicted.features, *by_column


def observe_trial(cache: Path, trial: Trial) -> list:
    engine = build(trial, GeneralCache(cache))
    words, recent = OpenVocabulary(engine.lexicon.vocabulary, PROSE), None
    if trial.saved:
        recent = RecentWriting(words, (SavedText("", corpus_of([trial.saved], PROSE).packed()),))
    return [row for text in trial.typed for row in observe(engine, words, recent, text)]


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
