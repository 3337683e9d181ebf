"""The ARPA reader on random files, against the format's definition."""

import math
import random

import pytest

from lm.errors import PredictorError
from lm.formats.arpa import read_arpa, write_arpa
from lm.model.encoding import encode
from lm.model.ngram_model import Model
from lm.model.perplexity import evaluate

WORDS = ["a", "A", "ёж", "no\xa0break", "-1.5", "\\end\\"]
JUNK = ["", "nan", "inf", "-inf", "1e999", "-1e99", "98", "9" * 30, "<s>", "<UNK>", "\0", "\\", "="]


def random_entries(rng):
    """N-grams with their two logarithms. Many lack their context, or their suffix."""
    ngrams = {(word,) for word in [*WORDS, "<s>", "</s>", "<unk>"]}
    for order in range(2, rng.randint(1, 5) + 1):
        for _ in range(rng.randint(1, 40)):
            sentence = ["<s>", *rng.choices(WORDS[:4], k=order), "</s>"]
            ngrams.add(tuple(sentence[(at := rng.randrange(3)) : at + order]))
    return {ngram: (-rng.uniform(0.1, 3), -rng.uniform(0, 1)) for ngram in sorted(ngrams)}


def as_lines(entries, rng):
    top = max(map(len, entries))
    header, body = ["\\data\\"], []
    for order in range(1, top + 1):
        ngrams = [ngram for ngram in entries if len(ngram) == order]
        rng.shuffle(ngrams)
        header.append(f"ngram {order}={len(ngrams)}")
        body += ["", f"\\{order}-grams:"]
        for ngram in ngrams:
            probability, backoff = entries[ngram]
            body.append(f"{probability}\t{' '.join(ngram)}" + f"\t{backoff}" * (order < top))
    return [*header, *body, "", "\\end\\"]


def by_definition(entries, ngram):
    if ngram in entries:
        return entries[ngram][0]
    return entries.get(ngram[:-1], (0, 0))[1] + by_definition(entries, ngram[1:])


def log_probability(ngrams, words):
    result = evaluate(Model(ngrams.table), encode(ngrams, " ".join(words)))
    return -math.log10(result.perplexity) * result.tokens


def exported(ngrams):
    return "".join(write_arpa(Model(ngrams.table), ngrams.vocabulary)).split("\n")


@pytest.mark.parametrize("seed", range(20))
def test_a_file_and_its_export_score_by_the_definition(seed):
    rng = random.Random(seed)
    entries = random_entries(rng)
    top, ngrams = max(map(len, entries)), read_arpa(as_lines(entries, rng))
    words = rng.choices(WORDS[:4], k=60) + WORDS
    tokens = ("<s>", *words, "</s>")
    windows = [tokens[max(0, end - top) : end] for end in range(2, len(tokens) + 1)]
    expected = sum(by_definition(entries, window) for window in windows)
    assert log_probability(ngrams, words) == pytest.approx(expected)
    assert log_probability(read_arpa(exported(ngrams)), words) == pytest.approx(expected)
    model = Model(ngrams.table)
    for window in windows:
        *context, word = map(ngrams.vocabulary.id, window)
        probability = model.distribution(context)[word]
        assert probability == pytest.approx(10 ** by_definition(entries, window), rel=1e-4)


def damaged(lines, rng):
    lines = list(lines)
    for _ in range(rng.randint(1, 2)):
        at = rng.randrange(len(lines))
        line, cut = lines[at], rng.randint(0, len(lines[at]))
        fields = line.split() or [""]
        fields[rng.randrange(len(fields))] = rng.choice(JUNK)
        spliced = line[:cut] + rng.choice(JUNK) + line[cut:]
        lines[at : at + 1] = rng.choice(
            [[], [line, line], [rng.choice(lines)], [line[:cut]], [spliced], [" ".join(fields)]]
        )
    return lines


@pytest.mark.parametrize("seed", range(10))
def test_a_damaged_file_is_usable_or_refused_by_line(seed):
    rng = random.Random(seed)
    lines, problems = as_lines(random_entries(rng), rng), []
    for _ in range(40):
        try:
            ngrams = read_arpa(damaged(lines, rng))
        except PredictorError as error:
            problems.append(str(error))
        else:
            assert not math.isnan(log_probability(ngrams, WORDS))
    assert problems
    assert all(problem.startswith("line ") for problem in problems)
