import pytest

from lm.neural.network import Network


@pytest.fixture
def paths(tiny_network):
    """The graph and the tokenizer."""
    return tiny_network.paths(tiny_network.required().generation)[:2]


@pytest.fixture
def network(paths):
    return Network(*paths)
