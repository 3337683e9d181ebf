"""Textbook conventions and limits on the vocabulary, through the commands."""

import json

import pytest

from predictor_app import Predictor, PredictorError

TEXTBOOK = "--tokenized", "--closed-vocabulary", "--no-sentence-marks"
LINES = "a b a c\nb a b\nc a\n" * 5


@pytest.fixture
def learn(run, tmp_path):
    def learn(text, *options, file="text.txt"):
        (tmp_path / file).write_text(text, "utf-8")
        return run("train", tmp_path / file, *options)

    return learn


@pytest.fixture
def ask(run):
    def ask(*arguments):
        ran = run(*arguments, "--json")
        assert ran.code == 0, ran.err
        return json.loads(ran.out)

    return ask


@pytest.fixture
def file_of(tmp_path):
    def file_of(text):
        (tmp_path / "test.txt").write_text(text, "utf-8")
        return tmp_path / "test.txt"

    return file_of


def tokens():
    return Predictor.open().stored.ngrams.vocabulary.tokens.unpack()[3:]


@pytest.mark.parametrize("method", [["mle"], ["absolute", "--discount", "0"]])
def test_relative_frequency(learn, ask, method):
    learn("кот сидел на\n" * 8 + "кот сидел дома\n" * 32, *TEXTBOOK)
    explained = ask("explain", "кот сидел ", "--word", "на", "--smoothing", *method)
    assert explained["probability"] == pytest.approx(0.2)


def test_add_one_with_a_given_vocabulary_size(learn, ask, run, file_of):
    learn("tea " * 3 + "milk " * 97, "--order", "1", "--no-sentence-marks")
    add_one = "--smoothing", "laplace", "--vocabulary-size", "1000"
    assert ask("explain", "", "-w", "tea", *add_one)["probability"] == pytest.approx(4 / 1100)
    assert ask("explain", "", "-w", "rum", *add_one)["probability"] == pytest.approx(1 / 1100)
    assert ask("suggest", "t", *add_one)["suggestions"][0]["probability"] == pytest.approx(4 / 1100)
    assert ask("evaluate", file_of("tea rum"), *add_one)["perplexity"] == pytest.approx(550)
    assert "has 3 tokens, counting <unk>" in run("suggest", "", "--vocabulary-size", "2").err
    sized = Predictor.open(vocabulary_size=1000).using(smoothing="laplace", alone=False)
    assert sized.explain("", "tea").probability == pytest.approx(4 / 1100)
    with pytest.raises(PredictorError, match="no spelling"):
        sized.generate()


def test_good_turing(learn, ask):
    learn(" ".join(f"w{n}" for n in [*range(70), *range(70), *range(20)]), *TEXTBOOK)
    row = ask("stats", "--order", "1")["good_turing"][1]
    assert row == {"r": 2, "ngrams": 50, "r_star": pytest.approx(1.2)}


def test_perplexity_of_digits(learn, ask, file_of):
    assert "100 words (10 different)" in learn("0 " * 91 + "1 2 3 4 5 6 7 8 9", *TEXTBOOK).out
    result = ask("evaluate", file_of("0 0 0 0 0 3 0 0 0 0"), "--smoothing", "mle", "--order", "1")
    assert result["perplexity"] == pytest.approx((0.91**9 * 0.01) ** -0.1)
    assert result["tokens"] == 10


@pytest.mark.parametrize("options", [TEXTBOOK, ["--closed-vocabulary"]])
def test_a_closed_vocabulary_names_an_unknown_word_and_offers_none(learn, run, file_of, options):
    learn(LINES, *options)
    for command in (
        ["explain", "a ", "--word", "time"],
        ["evaluate", file_of("a time")],
        ["compare", "--file", file_of("a time")],
        ["compare", "--sentence", "a time"],
    ):
        ran = run(*command)
        assert ran.code and "closed, and lacks 'time'" in ran.err
    assert {offer.word for offer in Predictor.open().suggest("time time ", 9)} == set("abc")


def test_the_held_out_tenth_follows_the_conventions(learn, ask):
    learn("a b\n" * 9 + "a new", *TEXTBOOK)
    compared = ask("compare")
    assert (compared["tokens"], compared["unknown_rate"]) == (2, 0)
    assert compared["results"]["laplace"]["1"]["perplexity"] == pytest.approx(21 / 10**0.5)


@pytest.mark.parametrize("options", [[], ["--exact"], ["--smoothing", "katz"]])
def test_without_marks_no_sentence_ends(learn, ask, options):
    learn(LINES, *TEXTBOOK)
    sentences = ask("generate", "--length", "12", "--seed", "1", *options)["sentences"]
    assert [len(sentence["text"].split()) for sentence in sentences] == [12] * 5


def test_export_keeps_a_closed_vocabulary_and_refuses_a_model_without_marks(
    learn, run, ask, tmp_path, file_of
):
    learn(LINES, *TEXTBOOK)
    assert "without sentence marks" in run("export", tmp_path / "m.arpa").err
    learn(LINES, "--sentence-marks")
    expected = ask("evaluate", file_of("c c b"))["perplexity"]
    run("export", tmp_path / "m.arpa")
    assert "-99\t<unk>" in (tmp_path / "m.arpa").read_text()
    run("import", tmp_path / "m.arpa")
    assert ask("evaluate", file_of("c c b"))["perplexity"] == pytest.approx(expected, rel=1e-5)


def test_limits_are_remembered_and_applied_anew(learn, run, tmp_path):
    assert "fewer than 2 times" in learn("tea tea rum gin", "--min-count", "2").out
    assert tokens() == ["tea"]
    learn("rum ale", file="more.txt")
    assert tokens() == ["rum", "tea"]
    (tmp_path / "more.txt").write_text("gin gin port")
    run("models", "refresh", "personal")
    assert tokens() == ["gin", "tea"]
    learn("tea tea rum gin", "--vocabulary", "1")
    assert tokens() == ["gin"]
    assert "with <unk> for words" in run("models", "show", "personal").out
    learn("tea tea rum gin", "--vocabulary", "0", "--min-count", "1")
    assert tokens() == ["gin", "port", "rum", "tea"]


def test_a_secret_that_became_unk_is_still_reported(learn):
    assert "Hid 1 item" in learn("tea tea ann@example.com", "--min-count", "2").out


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--min-count", "0"], "--min-count must"),
        (["--vocabulary", "-1"], "--vocabulary must"),
        (["--min-count", "99"], "No word is seen 99 times"),
        (["--min-count", "2", "--closed-vocabulary"], "no <unk>"),
    ],
)
def test_a_refused_limit_leaves_the_model_as_it_was(learn, options, message):
    learn(LINES)
    assert message in learn(LINES, *options).err
    assert tokens() == ["a", "b", "c"]


@pytest.mark.parametrize(
    "text",
    [
        "<s> I am here </s>\n<s> here I am </s>\n",
        "<s>I am here</s><s>here I am</s>",
        "<S> <S> I am here </S> here I am",
    ],
)
def test_sentence_marks_in_prose_are_boundaries(learn, ask, file_of, text):
    learn(text)
    assert tokens() == ["am", "here", "i"]
    first = ask("explain", "<s> ", "--word", "here", "--smoothing", "mle", "--alone")
    assert first["probability"] == 0.5
    assert ask("evaluate", file_of(text))["tokens"] == 8


def test_stats_pass_over_a_word_that_follows_nothing(learn, ask):
    learn("first a b\nfirst b a\nfirst a a\n" * 3, *TEXTBOOK)
    assert "first" not in [row["word"] for row in ask("stats")["clinging"]]


def test_languages_are_found_before_rare_words_are_left_out(learn):
    text = "the the the and you with that\n\nмы все очень время молоко спасибо"
    assert "language: en, ru" in learn(text, "--vocabulary", "1").out


def test_a_rare_word_in_the_context_is_explained_as_unk(learn, ask):
    learn("a rum tea. a gin tea.", "--min-count", "2")
    level = ask("explain", "a port ", "--word", "tea", "--order", "3")["sources"][0]["levels"][0]
    assert (level["context"], level["raw_count"]) == (["a", "<unk>"], 2)
