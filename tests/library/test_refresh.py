"""Refreshing builds on the stored model, and must give what training from scratch gives."""

import random

import numpy as np
import pytest

from lm.spelling.hunspell import Dictionary
from predictor_app import Predictor
from predictor_app.library.training.run import Training, train

WORDS = (
    "the Apple apple tabl. of salt Gen. Lee zorb ran runs running NASA don't ещё молоко и в".split()
)


def paragraph(generator):
    words = generator.choices([*WORDS, f"new{chr(generator.randint(97, 122))}"], k=9)
    return " ".join(words).capitalize() + " end.\n\n"


def arrays(name):
    stored = Predictor.open(name).stored
    found = {**stored.ngrams.arrays(), **stored.text.arrays()}
    for code, lexicon in stored.lexicons.items():
        found |= {f"{code}.{key}": value for key, value in lexicon.arrays().items()}
    return found, [source.path for source in stored.sources.all()]


@pytest.mark.parametrize(
    "options", [{}, {"tokenized": True}, {"min_count": 3}, {"sentence_marks": False}], ids=str
)
def test_a_refreshed_model_is_the_one_from_scratch(home, tmp_path, monkeypatch, options):
    monkeypatch.setattr("lm.corpus.blocks.BLOCK", 100)
    monkeypatch.setattr("lm.mixture.lexicon_builder.CLASS_TOKENS", 200)
    generator, request = random.Random(1), Training([str(tmp_path)], **options)
    files = {name: [paragraph(generator) for _ in range(12)] for name in "bd"}
    for step, name in enumerate("bbaddc"):
        paragraphs = files.setdefault(name, [])
        at = generator.randint(0, len(paragraphs))
        paragraphs[at : at + step % 3] = [paragraph(generator)]
        for written in [name] if step else files:
            (tmp_path / f"{written}.txt").write_text("".join(files[written]))
        if step == 5:
            (tmp_path / "b.txt").unlink()
        assert train(home, "old", request).rebuilt
        train(home, f"new{step}", request)
        (refreshed, sources), (expected, expected_sources) = arrays("old"), arrays(f"new{step}")
        assert (refreshed.keys(), sources) == (expected.keys(), expected_sources)
        for key, values in expected.items():
            np.testing.assert_array_equal(refreshed[key], values, key, strict=True)


def test_a_small_change_is_not_spelled_anew(home, tmp_path, monkeypatch):
    text = tmp_path / "a.txt"
    text.write_text("The otter swims to the heron.\n\n" * 500)
    train(home, "m", Training([str(text)]))
    text.write_text(text.read_text() + "The vole swims.\n")
    asked = []
    monkeypatch.setattr(Dictionary, "accepts", lambda _, word: asked.append(word))
    assert train(home, "m", Training()).manifest.words == 3003
    assert asked == ["vole"]
