"""Installing a network, and all that can go wrong with it. The counts always go on working."""

import errno
import json
import os
import signal
import subprocess
import sys
from functools import partial

import pytest

from lm.errors import PredictorError
from predictor_app.library.neural import download
from predictor_app.library.neural.installing import install
from predictor_app.library.neural.store import NetworkStore
from tests.library.mock_hub import mock_hub
from tests.tiny_llama import save_tiny_llama


@pytest.fixture
def hub(tmp_path, monkeypatch):
    with mock_hub(tmp_path) as server:
        client = partial(download.hf_hub_download, endpoint=server.address)
        monkeypatch.setattr(download, "hf_hub_download", client)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setenv("HF_TOKEN", "made-up")
        yield server


@pytest.fixture
def model(tmp_path):
    """It differs from the one that `tiny_network` installs."""
    save_tiny_llama(tmp_path / "tiny", seed=1)
    return tmp_path / "tiny"


@pytest.fixture
def refused(run, train, tiny_network):
    """Gives the message of an installation that fails, and leaves all as it was."""
    train("Thank you very much.")

    def state():
        return sorted(tiny_network.folder.iterdir()), run("suggest", "Thank you very ", "--json")

    before = state()
    assert before[1].err == ""

    def refused(source):
        ran = run("neural", "install", source)
        assert (ran.code, ran.out) == (1, "")
        assert state() == before
        return ran.err

    return refused


def files(store):
    return {*store.folder.iterdir()}


def own_files(store):
    return {store.manifest, *store.paths(store.required().generation)}


@pytest.mark.parametrize("shards", [1, 2])
def test_only_a_models_data_is_downloaded_and_none_of_its_code_is_run(home, hub, tmp_path, shards):
    save_tiny_llama(tmp_path / "tiny", shards=shards, auto_map={"AutoModel": "modeling.Model"})
    (tmp_path / "tiny/modeling.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    reports = []
    downloaded = install(home, "mock/tiny", lambda *report: reports.append(report))
    assert downloaded.source == "mock/tiny"
    assert all(name.endswith((".json", ".safetensors")) for name in hub.asked)
    assert ("Downloading tokenizer.json", 1) in reports
    assert files(NetworkStore(home)) == own_files(NetworkStore(home))
    hub.asked.clear()
    weights = NetworkStore(home).paths(downloaded.generation)[2].read_bytes()
    local = install(home, str(tmp_path / "tiny"))
    assert NetworkStore(home).paths(local.generation)[2].read_bytes() == weights
    assert not hub.asked
    assert not (tmp_path / "ran").exists()


def test_all_files_come_from_one_commit_and_no_token_is_sent(home, hub, model):
    install(home, "mock/tiny")
    assert hub.sent[0] == ("main", None)
    assert set(hub.sent[1:]) == {("0" * 40, None)}


def test_a_token_is_sent_for_a_private_model_but_never_for_the_default(
    home, hub, model, monkeypatch
):
    model.rename(model.with_name("private"))
    install(home, "mock/private")
    assert hub.sent[-1] == ("0" * 40, "Bearer made-up")
    hub.sent.clear()
    monkeypatch.setattr(download, "DEFAULT_NETWORK", "mock/private")
    with pytest.raises(PredictorError, match="no public model"):
        install(home, "mock/private")
    assert set(hub.sent) == {("main", None)}


def test_no_connection_is_reported_without_retries(refused, hub, monkeypatch):
    hub.shutdown()
    hub.server_close()
    monkeypatch.setattr("time.sleep", lambda seconds: pytest.fail("It waited to try again."))
    message = refused("mock/tiny")
    assert "Can't download mock/tiny from the hub" in message
    assert "refused" in message


def test_what_is_neither_a_model_nor_a_folder(refused, hub, model):
    for path in ("./missing", "~nobody-at-all/model", model / "config.json"):
        assert "is not a folder" in refused(path)
    for wrong in ("a/b/c", "two words", ""):
        assert "neither a folder nor a model's id" in refused(wrong)
    assert not hub.asked
    assert "the hub has no public model" in refused("mock/missing")
    assert "accepted its terms" in refused("mock/gated")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"model_type": "gpt2"}, "not supported: its type is 'gpt2'"),
        ({"attention_bias": True}, "not supported: it sets attention_bias"),
        ({"rope_scaling": {"rope_type": "llama3"}}, "not supported: it scales positions"),
        ({"num_hidden_layers": 100_000}, "the limit is 500 million"),
        ({"num_key_value_heads": 3}, "its sizes make no sense"),
        ({"hidden_size": float("inf")}, "config.json can't be read"),
    ],
)
def test_an_unsupported_model_is_refused_before_its_weights_come(
    refused, hub, model, change, message
):
    config = model / "config.json"
    config.write_text(json.dumps(json.loads(config.read_text()) | change))
    assert message in refused("mock/tiny")
    assert set(hub.asked) == {"config.json"}
    assert message in refused(model)


@pytest.mark.parametrize("name", ["config.json", "tokenizer.json", "model.safetensors"])
def test_a_model_with_a_file_cut_short_or_missing(refused, hub, model, name):
    (model / name).write_bytes((model / name).read_bytes()[:-9])
    assert name in refused(model)
    (model / name).unlink()
    assert f"it has no {name}" in refused("mock/tiny")
    assert "The model has no " in refused(model)


def test_a_tokenizer_that_adds_a_space_is_refused(refused, model):
    tokenizer = json.loads((model / "tokenizer.json").read_text())
    tokenizer["pre_tokenizer"]["add_prefix_space"] = True
    (model / "tokenizer.json").write_text(json.dumps(tokenizer))
    assert "its tokenizer adds a space" in refused(model)


@pytest.mark.parametrize("writes", range(4))  # the tokenizer, weights, graph and manifest
def test_a_full_disk(refused, model, monkeypatch, writes):
    room = iter(range(writes))

    def fsync(file):
        if next(room, None) is None:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr("os.fsync", fsync)
    assert "not installed: No space left on device" in refused(model)


def test_a_disk_that_fills_during_the_download(refused, hub, model, monkeypatch):
    def http_get(*arguments, **options):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr("huggingface_hub.file_download.http_get", http_get)
    assert "not installed: No space left on device" in refused("mock/tiny")


KILLED = """
import os, signal, sys
from predictor_app.library.home import Home
from predictor_app.library.neural.installing import install

def progress(stage, done):
    if stage.startswith(sys.argv[2]):
        os.kill(os.getpid(), signal.SIGKILL)

install(Home.default(), sys.argv[1], progress)
"""


@pytest.mark.parametrize("stage", ["Converting", "Trying"])
@pytest.mark.slow
def test_a_kill_leaves_the_earlier_network(run, train, home, tiny_network, model, stage):
    train("Thank you very much.")
    before = run("suggest", "Thank you very ", "--json")
    (earlier_table,) = home.path.rglob("*first-tokens*")
    killed = subprocess.run([sys.executable, "-c", KILLED, model, stage], check=False)
    assert killed.returncode == -signal.SIGKILL
    assert files(tiny_network) > own_files(tiny_network)
    assert run("suggest", "Thank you very ", "--json") == before
    install(home, str(model))
    assert files(tiny_network) == own_files(tiny_network)
    assert not earlier_table.exists()


def test_a_model_that_the_user_keeps_in_the_networks_folder_is_not_deleted(run, home):
    save_tiny_llama(mine := home.path / "neural" / "mine")
    assert run("neural", "install", mine).code == 0
    assert run("neural", "remove").code == 0
    assert files(NetworkStore(home)) == {mine}
    assert (mine / "model.safetensors").exists()
