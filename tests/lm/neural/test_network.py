import json

import numpy as np
import pytest

from lm.neural.network import Network


def prose(words, count):
    return " ".join(np.random.default_rng(3).choice(words.split(), count))


@pytest.mark.parametrize(
    ("text", "most_moves"),
    [
        (prose("the government people budget because known", 1000), 4),
        (prose("очень хорошее время пришло домой вчера", 1000), 30),  # a token for each byte
    ],
    ids=["English", "Russian"],
)
def test_the_window_moves_in_steps_and_fits(network, text, most_moves):
    starts = []
    for end in range(10, len(text), 23):
        window = network.window(text[:end])
        assert text[:end].endswith(window)
        assert len(window) >= min(end, 200)
        assert len(network.encode(window)) <= network.transformer.capacity
        starts.append(end - len(window))
    assert starts == sorted(starts)
    assert 1 <= len(set(starts)) - 1 <= most_moves


def test_a_full_window_can_be_read(network):
    window = network.window("☃" * 3000)
    assert len(network.encode(window)) > 300
    assert network.predict(["x" * 3000])[0].sum() == pytest.approx(1)


def test_hard_wrapped_lines_are_joined_and_others_are_not(network):
    line = "the people of the government have known the budget for a time"
    assert network.window(f"{line}\r\n{line}") == f"{line} {line}"
    for text in (f"Dear Sam,\n{line}", f"{line}\n\n{line}", f"{line}\n- milk"):
        assert network.window(text) == text


def test_a_special_tokens_name_is_only_text(network):
    assert network.encode("a <|endoftext|> b").count(network.transformer.first_token) == 1


def test_the_beginnings_of_a_text_are_answered_in_one_pass(network, paths):
    empty, inside, short, whole = network.predict(["", "I tha", "I thank", "I thank you"])
    assert network.transformer.passes == 1
    assert inside is None
    for text, found in (("", empty), ("I thank", short), ("I thank you", whole)):
        assert np.array_equal(found, Network(*paths).predict([text])[0])


def test_first_tokens(network):
    cat, cats, nothing = network.first_tokens([" cat", " cats", ""])
    assert network.spell(cat) == network.spell(cats) == " cat"
    assert nothing == network.transformer.tokens


def test_padding_and_truncation_left_from_a_models_training_are_ignored(network, paths):
    graph, tokenizer = paths
    settings = {
        "truncation": {"max_length": 2, "strategy": "LongestFirst", "stride": 0},
        "padding": {"strategy": {"Fixed": 9}, "direction": "Left", "pad_token": "<|endoftext|>"}
        | {"pad_id": 0, "pad_type_id": 0},
    }
    tokenizer.write_text(json.dumps(json.loads(tokenizer.read_text()) | settings))
    assert Network(graph, tokenizer).encode("I thank you") == network.encode("I thank you")
