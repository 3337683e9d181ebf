import pytest

from predictor_app import Predictor, PredictorError

TEXT = "We buy tea. We buy milk. They buy tea. We sell tea to them."


def probability(predictor):
    return predictor.using(alone=True).explain("We buy ", "tea").probability


@pytest.mark.parametrize(
    ("smoothing", "given"), [("laplace", {"add_k": 0.1}), ("kneser-ney", {"discount": 0.2})]
)
def test_another_order_keeps_the_parameters(train, smoothing, given):
    train(TEXT)
    lowered = Predictor.open(smoothing=smoothing, **given).using(order=2)
    assert probability(lowered) == probability(
        Predictor.open(smoothing=smoothing, order=2, **given)
    )
    assert probability(lowered) != probability(Predictor.open(smoothing=smoothing, order=2))


@pytest.mark.parametrize(
    ("weights", "order", "expected"),
    [
        ((0.5, 0.3, 0.2), 2, (0.6, 0.4)),
        ((0.5, 0.2, 0.2), 1, (2 / 3,)),
        ((1.0, 0.0, 0.0), 2, (1.0, 0.0)),
        ((0.5, 0.3, 0.2), 4, (0.0, 0.5, 0.3, 0.2)),
    ],
)
def test_another_order_keeps_the_weights(train, weights, order, expected):
    train(TEXT)
    opened = Predictor.open(smoothing="interpolation", order=3, weights=weights)
    direct = Predictor.open(smoothing="interpolation", order=order, weights=expected)
    assert probability(opened.using(order=order)) == pytest.approx(probability(direct))
    assert probability(opened.using(order=order).using(order=3)) == probability(opened)


def test_another_method_drops_the_parameters_that_were_for_the_first(train):
    train(TEXT)
    switched = Predictor.open(smoothing="laplace", add_k=0.1).using(smoothing="katz")
    assert probability(switched) == probability(Predictor.open(smoothing="katz"))


@pytest.mark.parametrize(
    ("call", "named", "command", "flag"),
    [
        (lambda: Predictor.open(add_k=1), "add_k", ["suggest", "a", "--add-k", 1], "--add-k"),
        (lambda: Predictor.open(order=5), "order", ["suggest", "a", "--order", 5], "--order"),
        (lambda: Predictor.open().using(order=0), "order", None, None),
        (lambda: Predictor.open(smoothing="laplace", add_k=0), "add_k", None, None),
        (lambda: Predictor.open().generate(top_k=0), "top_k", ["generate", "--top-k", 0], "Top-k"),
        (lambda: Predictor.open().generate(top_p=2), "top_p", None, None),
        (lambda: Predictor.open().generate(n=0), "^n must", None, None),
        (lambda: Predictor.open().explain("xqzj"), "word", ["explain", "xqzj"], "--word"),
    ],
)
def test_errors_name_arguments_in_python_and_flags_in_commands(
    train, run, call, named, command, flag
):
    train(TEXT)
    with pytest.raises(PredictorError, match=named) as raised:
        call()
    assert "--" not in str(raised.value)
    if command:
        assert flag in run(*command).err


@pytest.mark.parametrize(("text", "tokens"), [("123", 2), ("?", 2), ("1 + 2", 4)])
def test_a_text_of_numbers_or_marks_is_evaluated(train, text, tokens):
    assert train(TEXT).evaluate(text).tokens == tokens


def test_evaluate_names_what_it_can_not_take(train):
    predictor = train(TEXT)
    with pytest.raises(TypeError, match="one string, not list"):
        predictor.evaluate(["We buy tea."])
    with pytest.raises(PredictorError, match="no words"):
        predictor.evaluate(" \n")
