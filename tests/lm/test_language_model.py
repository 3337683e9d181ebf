import math
import random

import pytest

from lm import LanguageModel, PredictorError
from lm.arrays import Strings
from lm.corpus.builder import corpus_of
from lm.corpus.corpus import token_stream
from lm.counts.ngrams import Ngrams
from lm.model.encoding import LineEncoder, encode
from lm.smoothing import METHODS
from lm.text.token_index import Spans, TokenIndex

SAM = ["I am Sam", "Sam I am", "I do not like green eggs and ham"]
PROSE = [
    "Thank you very much.",
    "Thank you, Ann! We thank you very much.",
    "Большое спасибо, Анна.",
]


@pytest.mark.parametrize("sentences", [SAM, [line.split() for line in SAM]])
def test_a_bigram_model_worked_by_hand(sentences):
    model = LanguageModel.train(iter(sentences), order=2, smoothing="mle")
    assert model.probability("I", ["<s>"]) == pytest.approx(2 / 3)
    assert model.probability("Sam", "and so I am") == model.probability("</s>", ["Sam"]) == 0.5
    assert model.score("I am Sam") == model.score(["I", "am", "Sam"])
    assert model.score("I am Sam") == pytest.approx(math.log10(1 / 9))
    assert model.perplexity(["I am Sam", "", " \n"]) == pytest.approx(9 ** (1 / 4))
    assert (model.score("Sam Sam"), model.perplexity(["Sam Sam"])) == (-math.inf, math.inf)


@pytest.mark.parametrize("smoothing", METHODS)
def test_a_score_is_the_sum_of_its_factors_and_survives_saving(smoothing, tmp_path):
    model = LanguageModel.train(PROSE, 3, smoothing)
    tokens = ["<s>", "We", "thank", "yaks", ",", "Ann", "</s>"]
    factors = [model.probability(tokens[n], tokens[:n]) for n in range(1, len(tokens))]
    assert 10 ** model.score("We thank yaks, Ann") == pytest.approx(
        math.prod(factors), rel=1e-9, abs=0
    )
    model.save(str(tmp_path / "model"))
    loaded = LanguageModel.load(tmp_path / "model")
    assert [*loaded.score_many(PROSE)] == [*model.score_many(PROSE)]
    assert (loaded.order, loaded.smoothing, loaded.tokenized) == (3, smoothing, False)


def test_parameters_and_conventions_are_saved(tmp_path):
    options = {"weights": [0.7, 0.3], "closed_vocabulary": True, "sentence_marks": False}
    LanguageModel.train(["a b a"], 2, "interpolation", **options).save(tmp_path / "model")
    model = LanguageModel.load(tmp_path / "model")
    assert model.vocabulary == ["a", "b"]
    assert model.probability("b", "a") == pytest.approx(0.7 + 0.3 / 3)
    with pytest.raises(PredictorError, match="lacks 'c'"):
        model.score("a c")


def test_strings_are_prose_unless_their_marks_stand_apart():
    assert "much" in LanguageModel.train(PROSE).vocabulary
    assert "Mr." in LanguageModel.train(["Mr. Li , I think , left ."]).vocabulary
    assert "much." in LanguageModel.train(PROSE, tokenized=True).vocabulary
    assert LanguageModel.train(["0 0 1"]).tokenized


@pytest.mark.parametrize("tokenized", [False, True])
def test_each_line_is_scored_by_itself(tokenized):
    pieces = [*" ".join(PROSE).split(), "", "-", "#", "1.", "\t", "\r", "\n", "<s>", "…", "\x02"]
    pieces += ["e.g.", "sign-", "\u2029", "\ud800", "x" * 1001, "<unk>", "\x0c", "\x85"]
    pieces += ["password:", "-----BEGIN KEY-----"]
    chance = random.Random(1)
    lines = [" ".join(chance.choices(pieces, k=chance.randrange(6))) for _ in range(300)]
    model = LanguageModel.train(PROSE, tokenized=tokenized)
    together = list(model.score_many(lines))
    alone = [next(model.score_many([line])) for line in lines]
    assert [score[1:] for score in together] == [score[1:] for score in alone]
    assert [score.log10 for score in together] == pytest.approx([score.log10 for score in alone])
    assert next(model.score_many([""])) == (pytest.approx(model.score([])), 1, 0)


def test_tokenized_text_is_encoded_as_training_reads_it():
    pieces = ["a", "bb", "длинноеслово", "длинноесловцо", "abcdefgh", "abcdefgh\0", "x" * 1001]
    pieces += ["<s>", "</s>", "<unk>", "\n", "\r\n", "\t", "\x01", "new", "\xa0"]
    ngrams, chance = Ngrams.train([" ".join(pieces[:7])], tokenized=True), random.Random(2)
    for _ in range(100):
        text = "a " + " ".join(chance.choices(pieces, k=20))
        corpus = corpus_of([text], ngrams.tokenizer)
        ids = ngrams.vocabulary.ids(corpus.tokens(ngrams.tokenizer).unpack())
        assert encode(ngrams, text).tolist() == token_stream(corpus.sentences(), ids).tolist()


def test_a_line_of_prose_is_encoded_as_a_text_is():
    ngrams = Ngrams.train(PROSE)
    for line in [*PROSE, "- One. Two? 3 — “four” etc. and five"]:
        assert LineEncoder(ngrams).encode([line])[0].tolist() == encode(ngrams, line).tolist()


def test_the_index_finds_what_a_dictionary_does():
    chance = random.Random(3)
    words = ["".join(chance.choices("aя", k=chance.randrange(14))) for _ in range(6000)]
    known = {word: number for number, word in enumerate(dict.fromkeys(words[:3000]))}
    found = TokenIndex(Strings.pack(known)).find(Spans.of(Strings.pack(words)))
    assert found.tolist() == [known.get(word, -1) for word in words]


def test_many_sentences_are_read_only_as_needed(monkeypatch):
    monkeypatch.setattr("lm.language_model._BATCH", 3)
    endless = iter(lambda: "I am", None)
    assert next(LanguageModel.train(SAM * 3).score_many(endless)).tokens == 3


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda _: LanguageModel.train("I am Sam"), TypeError, "not one str"),
        (lambda _: LanguageModel.train([[1, 2]]), TypeError, "list of strings"),
        (lambda _: LanguageModel.train([["New York"]]), PredictorError, "no space"),
        (lambda _: LanguageModel.train([]), PredictorError, "no words"),
        (lambda _: LanguageModel.train(SAM, smoothing="best"), PredictorError, "kneser-ney"),
        (lambda _: LanguageModel.load(__file__), PredictorError, "Can't load"),
        (lambda model: model.probability("I am"), PredictorError, "one token"),
        (lambda model: model.perplexity("I am"), TypeError, "not one str"),
        (lambda model: model.perplexity([""]), PredictorError, "no words"),
    ],
)
def test_mistakes_are_named(call, error, cause):
    with pytest.raises(error, match=cause):
        call(LanguageModel.train(SAM))


def test_it_uses_no_data_directory(home):
    before = sorted(home.path.rglob("*"))
    LanguageModel.train(PROSE).score("Thank you")
    assert sorted(home.path.rglob("*")) == before


@pytest.mark.parametrize(
    "sentences",
    [["Bonjour !", "Ça va ?"], ["Attention : il pleut ; bonjour"], ["Well . . . Bonjour"]],
)
def test_spaces_that_prose_has_before_marks_do_not_make_it_tokenized(sentences):
    model = LanguageModel.train([*sentences, "Mot de passe : tournesol"])
    assert "bonjour" in model.vocabulary
    assert "tournesol" not in model.vocabulary
