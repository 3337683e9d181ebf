"""`LanguageModel` as a user of KenLM, SRILM or markovify would try it."""

import math
import multiprocessing
import pickle
import random

import pytest

from lm import LanguageModel, PredictorError

SAM = ["I am Sam", "Sam I am", "I do not like green eggs and ham"]
PROSE = ["Thank you very much.", "Thank you, Ann! We thank you very much."]


def lines(letters, count, seed=0):
    draw = random.Random(seed)
    words = [a + b for a in letters for b in letters]
    shares = [1 / rank for rank in range(1, len(words) + 1)]
    return [" ".join(draw.choices(words, shares, k=draw.randint(3, 9))) for _ in range(count)]


@pytest.mark.parametrize("name", ["m.arpa", "M.ARPA.GZ", "m.lm"])
def test_it_is_saved_by_name_and_loaded_by_content(tmp_path, name):
    model = LanguageModel.train(lines("abcd", 300), 3)
    model.save(path := tmp_path / name)
    assert (b"\\data\\" in path.read_bytes()[:20]) == (name == "m.arpa")
    loaded = LanguageModel.load(path.rename(tmp_path / "no-suffix"))
    for line in ["aa ab zz ac", *lines("abcd", 5, seed=1)]:
        assert loaded.score(line) == pytest.approx(model.score(line), abs=1e-4)


def test_a_file_that_is_no_model_is_named(tmp_path):
    (path := tmp_path / "notes.arpa").write_text("Some notes.\n")
    with pytest.raises(PredictorError, match=r"Can't load notes\.arpa"):
        LanguageModel.load(path)


@pytest.mark.parametrize("eos", [True, False])
@pytest.mark.parametrize("bos", [True, False])
@pytest.mark.slow
def test_word_scores_equal_the_full_scores_of_kenlm(tmp_path, bos, eos):
    kenlm = pytest.importorskip("kenlm")
    trained = LanguageModel.train(lines("abcd", 300), 4)
    trained.save(path := tmp_path / "m.arpa")
    theirs = kenlm.Model(str(path))
    for model in (trained, LanguageModel.load(path)):
        for line in ["", "zz", "aa zz aa ab", *lines("abcd", 30, seed=1)]:
            ours, expected = (
                model.word_scores(line, bos, eos),
                [*theirs.full_scores(line, bos, eos)],
            )
            assert [one.token for one in ours] == line.split() + ["</s>"] * eos
            assert [one[2:] for one in ours] == [one[1:] for one in expected]
            assert [x.log10 for x in ours] == pytest.approx([x[0] for x in expected], abs=1e-4)
            assert model.score(line, bos, eos) == pytest.approx(
                theirs.score(line, bos, eos), abs=1e-3
            )


def test_word_scores_next_words_and_counts_worked_by_hand():
    model = LanguageModel.train(SAM, 2, "mle")
    assert [(x.token, 10**x.log10, x.order) for x in model.word_scores("I am", bos=False)] == [
        ("i", pytest.approx(3 / 17), 1),
        ("am", pytest.approx(2 / 3), 2),
        ("</s>", pytest.approx(1 / 2), 2),
    ]
    assert dict(model.next_words(["am"])) == {"sam": 0.5, "</s>": 0.5}
    assert [model.count(x) for x in (["I", "am"], "I", ["<s>", "I"], "am I", "yak")] == [
        2,
        3,
        2,
        0,
        0,
    ]
    assert model.ngrams(k=1)[0][1:] == (2, pytest.approx(2 / 3))


def test_a_trained_model_is_one_too(train):
    predictor = train("\n".join(PROSE))
    model = predictor.language_model
    assert model.count("thank you") == 3
    assert {token for token, _ in model.next_words("thank you", 2)} == {"very", ","}
    assert model.evaluate(PROSE[0]) == predictor.evaluate(PROSE[0])
    assert model.generate(n=2, seed=1) == [one.text for one in predictor.generate(n=2, seed=1)]
    results = model, model.evaluate(PROSE[0]), predictor.generate(n=1), model.word_scores("you")
    assert max(len(repr(result)) for result in results) < 300
    assert pickle.loads(pickle.dumps(model)).score(PROSE[1]) == model.score(PROSE[1])


def test_it_goes_to_other_processes(tmp_path):
    LanguageModel.train(SAM, 3, "absolute", discount=0.3).save(tmp_path / "sam")
    mapped = LanguageModel.load(tmp_path / "sam")
    mix = LanguageModel.mix([mapped, LanguageModel.train(lines("ab", 20))], [3, 1])
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        for model in (mapped, mix):
            assert pool.map(model.score, SAM) == [*map(model.score, SAM)]


def test_a_mix_is_the_weighted_sum_and_sums_to_one():
    a, b = LanguageModel.train(lines("abc", 200), 3), LanguageModel.train(lines("bcd", 50), 2)
    mix = LanguageModel.mix([a, b], weights=[0.7, 0.3])
    expected = 0.7 * a.probability("bc", "bb cc") + 0.3 * b.probability("bc", "bb cc")
    assert mix.probability("bc", "bb cc") == pytest.approx(expected)
    assert mix.probability("aa", "bb") == pytest.approx(0.7 * a.probability("aa", "bb"))
    known = sum(p for _, p in mix.next_words("aa dd", 100))
    assert known + mix.probability("zz", "aa dd") == pytest.approx(1)
    tokens = ["<s>", "aa", "zz", "dd", "</s>"]
    factors = [mix.probability(tokens[at], tokens[:at]) for at in range(1, 5)]
    assert mix.score("aa zz dd") == pytest.approx(math.log10(math.prod(factors)))


def test_tuning_finds_the_share_of_each_author():
    mix = LanguageModel.mix([LanguageModel.train(lines(x, 300), 2) for x in ("abc", "xyz")])
    text = "\n".join(lines("abc", 160, seed=1) + lines("xyz", 40, seed=2))
    assert (tuned := mix.tuned(text)).weights == pytest.approx([0.8, 0.2], abs=0.04)
    assert tuned.evaluate(text).perplexity < mix.evaluate(text).perplexity


@pytest.mark.parametrize("how", [{}, {"exact": True}, {"temperature": 0.9}])
def test_two_authors_give_half_each_whatever_their_sizes(how):
    models = LanguageModel.train(lines("abcd", 3000)), LanguageModel.train(lines("wxyz", 60))
    words = " ".join(LanguageModel.mix(models).generate(n=150, seed=1, **how)).split()
    assert sum(word < "m" for word in words) / len(words) == pytest.approx(0.5, abs=0.1)


@pytest.mark.parametrize("weights", [[1], [1, -1], [0, 0], [1, math.nan]])
def test_bad_weights_are_refused(weights):
    with pytest.raises(PredictorError, match="weight"):
        LanguageModel.mix([LanguageModel.train(SAM)] * 2, weights)


def test_characters_tell_languages_apart():
    english = LanguageModel.train(["the other thing", "with the weather"], 8, characters=True)
    german = LanguageModel.train(["ich schreibe nicht", "ein schlechtes"], 8, characters=True)
    assert english.score("whether") > german.score("whether")
    assert german.score("schicht") > english.score("schicht")
    assert len(english.word_scores("e w", eos=False)) == 3
    assert english.count("the ") == 2
