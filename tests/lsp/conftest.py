import os

import pytest

from tests.lsp.client import Client
from tests.lsp.forked import ForkedServer

TEXT = (
    "Thank you very much for the budget. " * 6
    + "We buy tea. We buy milk at the café. Ask Priya about `x` and **y** [z](w) today."
)


@pytest.fixture
def predictor(train):
    return train(TEXT)


@pytest.fixture
def launch():
    clients = []

    def launch(*flags, **options):
        clients.append(
            Client(*flags, process=ForkedServer(flags) if os.name == "posix" else None, **options)
        )
        return clients[-1]

    yield launch
    for client in clients:
        client.close()


@pytest.fixture
def client(predictor, launch):
    client = launch()
    client.start()
    return client
