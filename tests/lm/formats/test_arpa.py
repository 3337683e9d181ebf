import math

import pytest

from lm.counts.ngrams import Ngrams
from lm.errors import PredictorError
from lm.formats.arpa import read_arpa, write_arpa
from lm.mixture.engine import Engine
from lm.model.encoding import encode
from lm.model.ngram_model import Model
from lm.model.perplexity import evaluate
from lm.smoothing import METHODS
from lm.suggest.suggester import Suggester
from tests.lm.reference import as_text, random_corpus

ARPA = """written by hand

\\data\\
ngram 1=5
ngram 2=3

\\1-grams:
-1 <unk>
-99 <s> -0.5
-0.7 </s>
-0.4 a -0.25
-0.5 b -0.125

\\2-grams:
-0.1 <s> a
-0.2 a b
-0.3 a </s>

\\end\\
"""


def exported(ngrams, *choice):
    return "".join(write_arpa(Model(ngrams.table, *choice), ngrams.vocabulary))


@pytest.mark.parametrize(
    "name", [n for n, method in METHODS.items() if not method.not_arpa_because]
)
@pytest.mark.parametrize("order", [1, 2, 4])
def test_an_export_imports_to_the_same_probabilities(name, order):
    ngrams = Ngrams.train([as_text(random_corpus(1, 100, 20))], 4, tokenized=True)
    imported = read_arpa(exported(ngrams, name, order).splitlines())
    text = as_text(random_corpus(2, 30, 25))
    expected = evaluate(Model(ngrams.table, name, order), encode(ngrams, text))
    result = evaluate(Model(imported.table), encode(imported, text))
    assert result.perplexity == pytest.approx(expected.perplexity, rel=1e-5)
    assert Model(imported.table).distribution([1, 3, 4]).sum() == pytest.approx(1, abs=1e-5)
    again = read_arpa(exported(imported).splitlines())
    assert again.table.log_probabilities[order] == pytest.approx(
        imported.table.log_probabilities[order], abs=1e-5
    )


@pytest.mark.parametrize("name", ["mle", "laplace", "stupid-backoff"])
def test_what_arpa_cannot_express_is_refused(name):
    with pytest.raises(PredictorError, match="ARPA can't express"):
        exported(Ngrams.train(["a b"]), name)


@pytest.mark.parametrize("text", [ARPA, ARPA.upper().replace(" A", " a").replace(" B", " b")])
def test_a_context_without_followers_keeps_its_backoff_weight(text):
    ngrams = read_arpa(text.splitlines())
    model = Model(ngrams.table)
    perplexity = evaluate(model, encode(ngrams, "a b a")).perplexity
    assert math.log10(perplexity) * 4 == pytest.approx(0.1 + 0.2 + (0.125 + 0.4) + 0.3)
    offers = Suggester(Engine(ngrams, model)).suggest("b ")
    assert (offers[0].word, offers[0].probability) == ("a", pytest.approx(10**-0.525))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("-0.2 a b", "oops a b", "line 16: .* not a number"),
        ("-0.2 a b", "-0.2 a c", "line 16: the word 'c'"),
        ("-0.2 a b", "-0.2 a", "line 16: expected a probability"),
        ("-0.2 a b", "nan a b", "line 16: .* out of range"),
        ("-0.3 a </s>", "-0.3 a b", "line 17: .* listed twice"),
        ("2=3", "2=4", "line 19: the 2-grams end after 3 of the 4"),
        ("2=3", "2=2", "line 17: expected .end"),
        ("\\end\\\n", "", "line 18: .* ends early"),
        ("\\data\\", "", "not an ARPA file"),
        ("-0.2 a b", "0.2 a b", "line 16: .* out of range"),
        ("2=3", "2=999999999999999999", "line 19: the 2-grams end after 3"),
        ("written by hand", "iARPA", "line 1: .*IRSTLM's iARPA.*compile-lm"),
        ("written by hand", "qARPA 2 256 256", "line 1: .*IRSTLM's qARPA"),
    ],
)
def test_a_damaged_file_names_its_line(old, new, message):
    with pytest.raises(PredictorError, match=message):
        read_arpa(ARPA.replace(old, new).splitlines())


def test_a_logarithm_rounded_above_zero_is_zero():
    ngrams = read_arpa(ARPA.replace("-0.2 a b", "+1e-7 a b").splitlines())
    a, b = ngrams.vocabulary.ids(["a", "b"]).tolist()
    assert Model(ngrams.table).distribution([a])[b] == 1


def test_a_vocabulary_in_capitals_keeps_its_case():
    ngrams = read_arpa(ARPA.upper().splitlines())
    result = evaluate(Model(ngrams.table), encode(ngrams, "A B a"))
    assert result.unknown == 1
    assert math.log10(result.perplexity) * 4 == pytest.approx(0.1 + 0.2 + (0.125 + 1) + 0.7)
