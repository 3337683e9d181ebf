import pytest

from predictor_app import Predictor

pytestmark = pytest.mark.usefixtures("predictor", "tiny_network")
TEXT = "Purple cats of "


def words(neural):
    return [offer.word for offer in Predictor.open(neural=neural).suggest(TEXT)]


def labels(client, uri):
    return [item["label"] for item in client.items(uri, 0, len(TEXT))][:5]


def hover(client, uri, column):
    return client.at("hover", uri, 0, column)["contents"]["value"]


def test_the_counts_answer_first_and_a_hover_waits_for_the_network(launch):
    client = launch()
    client.start()
    uri = client.open(TEXT + "time")
    assert labels(client, uri) == [o.word for o in Predictor.open(neural=False).suggest(TEXT)]
    assert " network " in hover(client, uri, len(TEXT) + 1)


def test_the_network_starts_when_a_word_ends(launch):
    client = launch()
    client.start()
    uri = client.open(TEXT[:-1])
    hover(client, uri, len(TEXT) - 1)  # the network is now done with "of"
    client.items(uri, 0, len(TEXT) - 1)
    hover(client, client.open("Some time", uri="file:///other.md"), 6)  # and with all before this
    client.change(uri, TEXT)
    assert labels(client, uri) == words(neural=True) != words(neural=False)


@pytest.mark.parametrize("how", ["flag", "setting", "command"])
def test_it_can_be_switched_off(launch, tiny_network, how):
    client = launch(*["--no-neural"] * (how == "flag"))
    client.start(options={"neural": False} if how == "setting" else None)
    uri = client.open(TEXT + "time")
    if how == "command":
        assert " network " in hover(client, uri, len(TEXT) + 1)
        tiny_network.switch(False)
    assert " network " not in hover(client, uri, len(TEXT) + 1)
