import pytest

from predictor_app import Predictor, PredictorError

TEXT = "The cat sat on a mat. The dog sat on a log. A bird flew over the cat and the dog."


@pytest.fixture
def drawn(train):
    predictor = train(TEXT)
    return lambda **options: [s.text for s in predictor.generate("", 9, seed=1, **options)]


@pytest.mark.parametrize(
    ("options", "mode"),
    [
        ("", {"readable": True}),
        ("--order 4 --length 40 --alone", {"readable": True}),
        ("--smoothing modified-kneser-ney", {"readable": False}),
        ("--temperature 1", {"readable": False}),
        ("--top-p 1", {"readable": False}),
        ("--all-sources --alone", {"readable": False}),
        ("--exact", {"exact": True}),
        ("--exact --temperature 1", {"exact": True}),
    ],
)
def test_the_options_given_decide_the_mode(drawn, run, options, mode):
    ran = run("generate", "-n", 9, "--seed", 1, *options.split())
    assert (ran.out.splitlines(), ran.err) == (drawn(**mode), "")


def test_in_python_a_chosen_method_decides_too(drawn):
    assert drawn() == drawn(readable=True) != drawn(readable=False) != drawn(exact=True)
    chosen = Predictor.open().using(smoothing="modified-kneser-ney").using(order=4)
    assert [s.text for s in chosen.generate("", 9, seed=1)] == drawn(readable=False)
    assert [s.text for s in chosen.generate("", 9, seed=1, readable=True)] == drawn()
    with pytest.raises(PredictorError, match="readable"):
        drawn(readable=True, exact=True)
