"""Typing never waits for the network, and the offers hold still once they can have been read."""

from threading import Event

import pytest

from predictor_app import Predictor
from predictor_app.library.neural.source import NeuralSource
from tests.tui.driver import writing

pytestmark = pytest.mark.usefixtures("letters", "tiny_network")
TEXT = "Purple of "


@pytest.fixture
def clock(monkeypatch):
    now = [0.0]
    monkeypatch.setattr("predictor_app.editing.typing.menu.monotonic", lambda: now[0])
    return now


@pytest.fixture
def expected():
    counts, mixed = (
        [offer.word for offer in Predictor.open(neural=neural).suggest(TEXT)]
        for neural in (False, True)
    )
    assert counts[2] != mixed[2]
    return counts, mixed


@pytest.fixture
def release(expected):
    """The network is busy until this is awaited."""
    free = Event()
    NeuralSource.worker.submit(free.wait)

    async def release(writer):
        free.set()
        await writer.until(NeuralSource.worker.submit(int).done)
        await writer.settle()

    yield release
    free.set()


async def test_the_counts_answer_at_once_and_a_quick_network_replaces_them(
    expected, release, clock
):
    async with writing() as writer:
        await writer.type(TEXT)
        assert writer.offers == expected[0] and "· network" in writer.screen
        await release(writer)
        assert writer.offers == expected[1]
        assert writer.view.panel.explanation.sources[-1].name == "network"


async def test_a_late_network_leaves_the_offers_until_the_next_key(expected, release, clock):
    async with writing() as writer:
        await writer.type(TEXT)
        clock[0] += 1
        await release(writer)
        await writer.press("shift+tab", "ctrl+up")
        panel, first = writer.view.panel.explanation, writer.view.offer_list.offers[0]
        assert writer.offers == expected[0]
        assert panel.probability == pytest.approx(first.probability)
        await writer.press("t", "backspace")
        assert writer.offers == expected[1]


async def test_a_key_takes_what_was_read(expected, release, clock):
    async with writing() as writer:
        await writer.type(TEXT)
        clock[0] += 1
        await release(writer)
        await writer.press("f3")
        assert writer.text == f"{TEXT}{expected[0][2]} "


async def test_a_chosen_offer_stays_however_quick_the_network_is(expected, release, clock):
    async with writing() as writer:
        await writer.type(TEXT)
        await writer.press("shift+tab")
        await release(writer)
        assert writer.offers == expected[0]


async def test_the_full_explanation_gets_the_network_when_it_comes(release, clock):
    async with writing(size=(100, 40)) as writer:
        await writer.type(TEXT)
        clock[0] += 1
        await writer.press("ctrl+e")
        await release(writer)
        await writer.until(lambda: "│ network " in writer.screen)


async def test_a_damaged_network_is_named_and_the_counts_go_on(tiny_network):
    tiny_network.paths(tiny_network.required().generation)[0].write_bytes(b"x")
    async with writing() as writer:
        await writer.until(NeuralSource.worker.submit(int).done)
        await writer.type("Thank you very ")
        await writer.until(NeuralSource.worker.submit(int).done)
        await writer.type("m")
        assert writer.offers[0] == "much"
        assert writer.notices.count("The network is damaged") == 1
