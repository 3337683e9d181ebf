import re

import pytest

from lm.counts.ngrams import Ngrams
from lm.errors import PredictorError
from lm.generate.generator import generate
from lm.generate.request import Request
from lm.model.ngram_model import Model
from lm.model.sentence import explain_token, score_text
from lm.smoothing import METHODS
from predictor_app.library.manifest import SAMPLE_ROOT

TEXTS = [path.read_text("utf-8") for path in sorted(SAMPLE_ROOT.location.glob("*/*.txt"))]


@pytest.fixture(scope="module")
def samples():
    return Ngrams.train(TEXTS)


def texts(ngrams, method=None, forgotten=(), **request):
    model = Model(ngrams.table, method)
    return [s.text for s in generate(ngrams, model, Request(**{"seed": 1} | request), forgotten)]


def test_sentences_are_well_formed_new_and_in_one_script(samples):
    whole = " ".join(TEXTS)
    for text in texts(samples, count=500, length=25):
        assert re.search(r"[.!?…][\"')\]»]*$", text)
        assert re.search(r"[^\W_]", text)[0] == re.search(r"[^\W_]", text)[0].upper()
        assert not re.search(r" [,.;:!?)]|\( |  |<|,,|,\.", text)
        assert text.count('"') % 2 == 0
        assert (text.count("("), text.count("«")) == (text.count(")"), text.count("»"))
        assert not (re.search("[a-z]", text) and re.search("[а-я]", text))
        assert len(re.findall(r"[^\W\d]+(?:'\w+)*", text)) <= 27
        assert f". {text} " not in whole
        assert not re.search(r"\b(i|francisco|monday)\b(?!\.)", text)


def test_a_seed_decides(samples):
    assert texts(samples, seed=3) == texts(samples, seed=3) != texts(samples, seed=-3)


@pytest.mark.parametrize("name", METHODS)
def test_an_unseen_prompt_is_continued(samples, name):
    for text in texts(samples, name, prompt="my purple budget", count=3):
        assert re.match(r"my purple budget\W+\w", text)


def test_a_finished_prompt_gets_a_new_sentence_and_an_open_quote_is_closed(samples):
    assert all(
        re.match(r"Hi there\. \W*[A-ZА-ЯЁ\d]", t) for t in texts(samples, prompt="Hi there.")
    )
    assert all(text.count('"') % 2 == 0 for text in texts(samples, prompt='She said, "I'))


def test_copies_are_drawn_again_unless_they_cannot_be_avoided():
    ngrams = Ngrams.train(["The cat sat on a mat. The dog sat on a log."], 2)
    sources = {"The cat sat on a mat.", "The dog sat on a log."}
    assert sources.isdisjoint(texts(ngrams, "mle", count=30))
    assert sources & set(texts(ngrams, "mle", count=30, allow_copies=True))
    ngrams = Ngrams.train(["The cat sat. A dog ran."])
    stuck = generate(ngrams, Model(ngrams.table, "mle"), Request(seed=1))
    assert all(s.is_copy and s.text in ("The cat sat.", "A dog ran.") for s in stuck)


def test_forgotten_words_and_placeholders_are_never_drawn():
    ngrams = Ngrams.train(["Write to a@b.org and recieve it. We recieve mail. It is at www.x.org."])
    for name in METHODS:
        assert not re.search("recieve|<", " ".join(texts(ngrams, name, {"recieve"}, count=20)))


def test_each_word_explains_the_probability_it_was_drawn_with(samples):
    model = Model(samples.table)
    drawn = generate(samples, model, Request("I think", seed=2))
    for sentence in drawn + score_text(samples, model, "I lost my yak. It's gone!"):
        for token_score in sentence.scored:
            explanation = explain_token(samples, model, sentence, token_score)
            assert explanation.probability == pytest.approx(token_score.probability)
            seen = [level.order for level in explanation.sources[0].levels if level.raw_count]
            assert token_score.order == max(seen, default=0)


@pytest.mark.parametrize("bad", [{"count": 0}, {"count": 10**9}, {"length": 0}])
def test_requests_past_the_limits_are_refused(bad):
    with pytest.raises(PredictorError, match="must be from 1"):
        Request(**bad)
