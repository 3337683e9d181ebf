"""An installed network that can't be used. The user is told, and the counts answer."""

import json
import subprocess
import sys

import pytest

from tests.tiny_llama import save_tiny_llama

ASK = "suggest", "Thank you very ", "--json"
HEAVY = "huggingface_hub", "ml_dtypes", "onnx", "onnxruntime", "safetensors", "tokenizers"


@pytest.fixture(autouse=True)
def trained(train):
    train("Thank you very much.")


def assert_counts_answer(run, message):
    ran = run(*ASK)
    assert (ran.code, ran.out) == (0, run(*ASK, "--no-neural").out)
    assert message in ran.err
    assert "The counts answer without it." in ran.err
    assert message in run("neural").out
    insisted = run(*ASK, "--neural")
    assert insisted.code == 1
    assert message in insisted.err


@pytest.mark.parametrize(
    "name", ["*.onnx", "*.weights.bin", "*.tokenizer.json", "*.weights.bin", "neural.json"]
)
@pytest.mark.parametrize(
    "damage",
    [lambda data: data[: len(data) // 2], lambda data: data.replace(b"e", b"f"), lambda data: b""],
    ids=["cut", "altered", "empty"],
)
def test_a_damaged_file_is_reported_and_mended_by_installing(run, tiny_network, name, damage):
    source = tiny_network.required().source
    (path,) = tiny_network.folder.glob(name)
    path.write_bytes(damage(path.read_bytes()))
    assert_counts_answer(run, "The network is damaged")
    assert run("neural", "install", source).out.startswith("The network is on.")
    assert run(*ASK).err == ""
    assert len(list(tiny_network.folder.iterdir())) == 4


def test_a_missing_file_names_the_model_to_install_again(run, tiny_network):
    network = tiny_network.required()
    tiny_network.paths(network.generation)[0].unlink()
    assert_counts_answer(run, f"predictor neural install {network.source}")
    run("neural", "off")
    assert run(*ASK).err == ""


def test_a_network_with_a_damaged_manifest_can_be_removed(run, tiny_network):
    tiny_network.manifest.write_text("{")
    assert "predictor neural remove" in run("neural", "off").err
    assert run("neural", "remove").code == 0
    assert not tiny_network.folder.exists()


def test_a_later_releases_network_is_left_as_it_is(run, tiny_network, tmp_path):
    manifest = json.dumps(json.loads(tiny_network.manifest.read_text()) | {"format": 2})
    tiny_network.manifest.write_text(manifest)
    assert_counts_answer(run, "Upgrade predictor")
    save_tiny_llama(tmp_path / "tiny")
    for command in (["on"], ["off"], ["install", tmp_path / "tiny"]):
        assert "Upgrade predictor" in run("neural", *command).err
    assert tiny_network.manifest.read_text() == manifest


def test_without_the_extra(run, tiny_network, monkeypatch):
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    assert_counts_answer(run, "predictor[neural]")
    for command in ("install", "on"):
        assert "predictor[neural]" in run("neural", command).err
    assert run("neural", "off").code == run("neural", "remove").code == 0


# Each command is run as the program runs it, and the app and the server are imported.
PROGRAM = """
import contextlib, json, sys
sys.modules |= dict.fromkeys(sys.argv[1:])  # these can't be imported
from predictor_app.cli import main
from predictor_app.editing.session import Session
from tests.sessions import open_session
import predictor_app.lsp.server, predictor_app.tui.launch

def no_sockets(event, arguments):
    assert event not in ("socket.connect", "socket.getaddrinfo"), event

sys.addaudithook(no_sockets)
open_session().predictor.suggest("Thank ")
for sys.argv[1:] in (["suggest", "Thank you very "], ["explain", "Thank "], ["neural"]):
    with contextlib.suppress(SystemExit):
        main()
print(json.dumps([name for name, module in sys.modules.items() if module]))
"""


def imported(*missing):
    ran = subprocess.run([sys.executable, "-c", PROGRAM, *missing], capture_output=True, text=True)
    assert (ran.returncode, ran.stderr) == (0, "")
    assert ran.stdout.startswith("much")
    return set(json.loads(ran.stdout.splitlines()[-1])) & {*HEAVY, "lm.neural"}


@pytest.mark.parametrize("missing", [(), HEAVY], ids=["with the extra", "without it"])
def test_with_no_network_installed_none_of_its_libraries_is_imported(missing):
    assert imported(*missing) == set()


def test_using_a_network_imports_no_hub_client_and_opens_no_socket(tiny_network):
    assert imported() == {"lm.neural", "onnxruntime", "tokenizers"}
    tiny_network.switch(False)
    assert imported() == set()
