import sys

import pytest

from predictor_app.library.neural.store import NetworkStore
from tests.tiny_llama import save_tiny_llama
from tests.tui.driver import writing


@pytest.fixture
def model(tmp_path, monkeypatch):
    """A folder stands in for the download."""
    save_tiny_llama(tmp_path / "tiny")
    monkeypatch.setattr("predictor_app.tui.network_commands.DEFAULT_NETWORK", f"{tmp_path}/tiny")
    return tmp_path / "tiny"


def commands(writer):
    listed = writer.app.get_system_commands(writer.app.screen)
    return {c.title.split(" the ")[0]: c.callback for c in listed if "neural network" in c.title}


async def choose(writer, command, *keys):
    commands(writer)[command]()
    await writer.settle()
    await writer.press(*keys)


async def is_told(writer, text):
    await writer.until(lambda: text in writer.notices)


async def test_the_network_is_installed_switched_and_removed(letters, home, model):
    store = NetworkStore(home)
    async with writing() as writer:
        assert commands(writer).keys() == {"Show", "Install"}
        await choose(writer, "Install")
        await writer.sees("Install the neural network?")
        assert "MB)" in writer.screen
        await writer.press("enter")  # Cancel has the focus
        assert "Install" in commands(writer)
        assert not store.folder.exists()

        await choose(writer, "Install", "i")
        await is_told(writer, "The network is on.")
        await writer.sees("· network")

        await choose(writer, "Turn off")
        await is_told(writer, "The network is off.")
        assert not store.required().is_on
        assert "· network" not in writer.screen
        await choose(writer, "Turn on")
        await writer.sees("· network")
        assert store.required().is_on

        await choose(writer, "Remove", "r")
        await is_told(writer, "Removed the network.")
        assert not store.folder.exists()
        await writer.type("Thank you very m")
        assert writer.offers[0] == "much"


@pytest.mark.parametrize("ending", ["stop", "quit"])
async def test_typing_goes_on_and_an_installation_can_be_left(letters, home, model, ending):
    store = NetworkStore(home)
    with store.lock(None):  # so that the installation waits for as long as the test needs
        async with writing() as writer:
            await choose(writer, "Install", "i")
            await writer.sees("Waiting…")
            await writer.type("Thank you very m")
            assert writer.offers[0] == "much"
            if ending == "stop":
                await choose(writer, "Stop installing")
                await writer.until(lambda: "Waiting…" not in writer.screen)
                assert "Install" in commands(writer)
            else:
                await writer.press("ctrl+q", "d")
                await writer.until(lambda: writer.app.return_code is not None)
    with store.lock(lambda *report: None):
        assert store.installed() is None


async def test_a_failure_is_told(letters, model):
    (model / "tokenizer.json").unlink()
    async with writing() as writer:
        await choose(writer, "Install", "i")
        await is_told(writer, "The model has no tokenizer.json.")
        assert commands(writer).keys() == {"Show", "Install"}


async def test_without_the_extra_the_way_to_get_it_is_told(letters, monkeypatch):
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    async with writing() as writer:
        await choose(writer, "Install")
        await is_told(writer, "predictor[neural]")


async def test_a_private_run_switches_and_stores_nothing(letters, tiny_network):
    async with writing(private=True) as writer:
        assert commands(writer).keys() == {"Show", "Turn off"}
        await choose(writer, "Turn off")
        await is_told(writer, "The network is off for this run.")
        assert tiny_network.required().is_on
