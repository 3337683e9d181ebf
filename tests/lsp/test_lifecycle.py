import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from tests.lsp.client import PATIENCE, position


def test_a_first_start_answers_while_the_model_is_built(launch, home):
    client = launch()
    with home.lock("model-sample"):  # as if the building took for ever
        capabilities = client.start({"window": {"workDoneProgress": True}})
        assert set(" tTёБ") <= set(capabilities["completionProvider"]["triggerCharacters"])
        assert capabilities["textDocumentSync"]["openClose"]
        place = {"textDocument": {"uri": client.open("Thank you very ")}}
        early = client.ask("textDocument/completion", **place, position=position(0, 15))
        client.change(place["textDocument"]["uri"], "m", (0, 15))
        assert client.response(early)["result"] == {"isIncomplete": True, "items": []}
        late = client.ask("textDocument/completion", **place, position=position(0, 16))
    assert client.response(late)["result"]["items"][0]["label"] == "much"
    progress = [
        one["params"]["value"] for one in client.notifications if one["method"] == "$/progress"
    ]
    assert (progress[0]["kind"], progress[1]["kind"], progress[-1]["kind"]) == (
        "begin",
        "report",
        "end",
    )


def test_bad_messages_are_answered_and_the_server_lives_on(predictor, launch):
    def error(method, **params):
        return client.response(client.ask(method, **params))["error"]

    client = launch()
    assert error("shutdown")["code"] == -32002
    client.start()
    unopened = {"textDocument": {"uri": "file:///no.md"}}
    assert "lacks 'position'" in error("textDocument/completion", **unopened)["message"]
    assert (
        "no.md is not open"
        in error("textDocument/hover", **unopened, position=position(0, 0))["message"]
    )
    assert error("textDocument/hover", **unopened, position=position(-1, 0))["code"] == -32602
    assert error("no/such")["code"] == -32601
    assert "the word" in error("workspace/executeCommand", command="predictor.forget")["message"]
    for body in (
        b"{nonsense",
        b"[1]",
        b"\xff\xfe\xfd",
        b'{"jsonrpc":"2.0","method":"textDocument/didOpen"}',
    ):
        client.send_bytes(body)
        client.message("could not be handled")
    client.change("file:///no.md", "x")
    client.message("no.md is not open")
    assert client.items(client.open("We b\ud83d We b", "untitled:1"), 7, 0)[0]["label"] == "buy"


@pytest.mark.skipif(not Path("/proc/self/fd").exists(), reason="needs /proc")
def test_it_opens_no_socket(client):
    client.labels("We ")
    targets = []
    for descriptor in Path(f"/proc/{client.process.pid}/fd").iterdir():
        with suppress(FileNotFoundError):
            if int(descriptor.name) > 2:
                targets.append(str(descriptor.readlink()))
    assert targets
    assert not [target for target in targets if target.startswith("socket")]


def test_it_ends_when_its_input_does(client):
    client.process.stdin.close()
    assert client.process.wait(PATIENCE) == 0


def test_exit_without_shutdown_is_a_failure(client):
    client.notify("exit")
    assert client.process.wait(PATIENCE) == 1


def test_it_ends_when_its_client_dies(predictor, launch):
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as editor:
        client = launch()
        client.start(client=editor.pid)
        client.labels("We ")
        editor.kill()
    assert client.process.wait(PATIENCE) == 1


def test_other_commands_do_not_import_pygls():
    code = "import sys, predictor_app.cli, predictor_app.tui.app; sys.exit('pygls' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
