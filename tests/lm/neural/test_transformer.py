import ml_dtypes
import numpy as np
import pytest

from lm.neural.checkpoint import Checkpoint
from lm.neural.graph import write_graph
from lm.neural.transformer import Transformer
from tests.lm.neural.reference import log_probabilities
from tests.tiny_llama import save_tiny_llama

IDS = np.random.default_rng(1).integers(0, 256, 150).tolist()  # more than two runs' worth
LENGTHS = range(1, len(IDS) + 1)


@pytest.mark.parametrize(
    "variant",
    [
        {},
        {"num_key_value_heads": 4},
        {"num_key_value_heads": 1},
        {"head_dim": 32},
        {"tie_word_embeddings": False},
        {"rope_theta": 50, "rms_norm_eps": 0.01},
        {"dtype": ml_dtypes.bfloat16},
        {"dtype": np.float16},
        {"shards": 3},
    ],
    ids=str,
)
def test_the_graph_gives_what_a_plain_forward_pass_does(tmp_path, variant):
    config, weights = save_tiny_llama(tmp_path, **variant)
    checkpoint = Checkpoint(tmp_path)
    write_graph(checkpoint, 256, tmp_path / "graph.onnx", tmp_path / "weights.bin")
    found = np.array(Transformer(tmp_path / "graph.onnx").predict(IDS, LENGTHS))
    expected = log_probabilities(config, weights, IDS)
    assert np.allclose(found.sum(axis=1), 1)
    # In nats: 8-bit rounding moves each a little, and a wrong graph moves them by about 1.
    errors = np.abs(np.log(found) - expected)
    assert errors.mean() < 0.04
    assert errors.max() < 0.4
    matrices = sum(weight.size for weight in weights.values() if weight.ndim == 2)
    assert checkpoint.architecture.parameters == matrices


@pytest.mark.parametrize("step", [1, 2, 7, 33, 70])
def test_reading_in_steps_gives_the_same_bits_as_reading_at_once(paths, step):
    at_once = Transformer(paths[0]).predict(IDS, LENGTHS)
    typed = Transformer(paths[0])
    for length in LENGTHS[::step]:
        assert np.array_equal(typed.predict(IDS[:length], [length])[0], at_once[length - 1])
    assert typed.tokens_read == length


def test_an_edit_is_read_from_the_change_on(paths):
    edited = [*IDS[:100], IDS[100] + 1, *IDS[101:]]
    transformer = Transformer(paths[0])
    (before,) = transformer.predict(IDS, [150])
    (after,) = transformer.predict(edited, [150])
    assert transformer.tokens_read == 150 + 50
    assert not np.array_equal(before, after)
    assert np.array_equal(after, Transformer(paths[0]).predict(edited, [150])[0])


def test_going_back_a_word_needs_no_pass(paths):
    transformer = Transformer(paths[0])
    first = [transformer.predict(IDS[:length], [length])[0] for length in (20, 22, 24)]
    assert np.array_equal(transformer.predict(IDS[:22], [22])[0], first[1])
    assert transformer.passes == 3


def test_the_cache_never_shows_whatever_the_edits(paths):
    random, transformer, ids = np.random.default_rng(2), Transformer(paths[0]), IDS[:30]
    for _ in range(40):
        kept = random.integers(max(1, len(ids) - 8), len(ids) + 1)
        ids = ids[:kept] + random.integers(0, 3, random.integers(0, 9)).tolist()
        lengths = random.integers(max(1, len(ids) - 5), len(ids) + 1, 2).tolist()
        expected = Transformer(paths[0]).predict(ids, lengths)
        assert np.array_equal(transformer.predict(ids, lengths), expected)
