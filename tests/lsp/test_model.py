"""The server follows the user's model and settings, and adds to them."""

import pytest

from lm.progress import silent
from predictor_app.library.models import Library
from predictor_app.library.saving import locked_model
from tests.lsp.client import eventually, position
from tests.mapped import deleted_files, needs_proc


def actions(client, uri, column):
    span = {"start": position(0, column), "end": position(0, column)}
    return client.request(
        "textDocument/codeAction",
        textDocument={"uri": uri},
        range=span,
        context={"diagnostics": []},
    )


def carry_out(client, action):
    command = action["command"]
    client.request(
        "workspace/executeCommand", command=command["command"], arguments=command["arguments"]
    )


def save(client, path, text, language="markdown"):
    path.write_text(text)
    client.labels("")
    client.notify(
        "textDocument/didSave", textDocument={"uri": client.open(text, path.as_uri(), language)}
    )


def test_forgetting_and_restoring(client):
    uri = client.open("We buy Tea now", "file:///other.md")
    (forget,) = actions(client, uri, 8)
    assert forget["title"] == "Forget “Tea”"
    carry_out(client, forget)
    assert Library().preferences.forgotten() == {"tea"}
    assert "tea" not in client.labels("We buy t")
    assert [one["title"] for one in actions(client, uri, 4)] == ["Forget “buy”", "Restore “Tea”"]
    (restore,) = actions(client, uri, 8)
    carry_out(client, restore)
    assert "tea" in client.labels("We buy t")
    assert not Library().preferences.forgotten()
    client.request("workspace/executeCommand", command="predictor.forget", arguments=["a b"])
    client.message("one word")


def test_what_changes_elsewhere_is_picked_up(client, train):
    assert "tea" in client.labels("We buy t")
    Library().preferences.forget("tea")
    assert "tea" not in client.labels("We buy t")
    Library().preferences.restore("tea")
    assert "tea" in client.labels("We buy t")
    train({"more.txt": "We buy turnips."})
    assert "turnips" in client.labels("We buy t")
    train("We buy tofu.", name="other")
    assert client.labels("We buy t")[0] == "tofu"
    Library().preferences.change_settings(alone=True)
    assert client.labels("We buy t") == ["tofu", "tofu."]


def test_saved_documents_are_learned_as_the_setting_says(client, tmp_path):
    save(client, tmp_path / "COMMIT_EDITMSG", "We buy tulips.")
    save(client, tmp_path / "draft", "We buy toads.", "mail")
    for draft in ("mutt-host-1000-26139-44589", "*message*-20260102-132604"):
        save(client, tmp_path / draft, "We buy thyme.", "text")
    Library().preferences.change_settings(learn=False)
    save(client, tmp_path / "off.md", "We buy trout.")
    client.labels("")
    Library().preferences.change_settings(learn=True)
    save(client, tmp_path / "on.md", "We buy turnips.")
    eventually(lambda: "turnips" in client.labels("We buy t"))
    assert len(Library().sources("test")) == 2


def test_a_refused_document_is_named_once_and_offered_nowhere(client, tmp_path):
    def told(method):
        return [one["params"]["message"] for one in client.notifications if one["method"] == method]

    for name in (".env", ".env", "COMMIT_EDITMSG"):
        save(client, tmp_path / name, "We buy turnips.")
    assert "turnips" not in client.labels("We buy tu")
    assert told("window/showMessage") == ["predictor: .env is not learned: hidden."]
    assert len(told("window/logMessage")) == 3
    save(client, tmp_path / "empty.md", "")
    client.message("empty.md is not learned")


@pytest.mark.parametrize("flags", [(), ("-m", "test")])
def test_a_renamed_model_is_followed(predictor, launch, tmp_path, flags):
    client = launch(*flags)
    client.start()
    client.labels("")
    Library().rename("test", "work")
    save(client, tmp_path / "list.md", "We buy turnips.")
    eventually(lambda: len(Library().sources("work")) == 2)
    Library().preferences.change_settings(lists=False)  # the session is opened again
    eventually(lambda: client.labels("We buy tu")[:1] == ["turnips"])
    assert Library().names() == ["work"]


def test_a_save_before_the_first_model_is_learned_and_goes_with_its_file(launch, tmp_path):
    (path := tmp_path / "list.md").write_text("We buy zorblatts.")
    client = launch()
    client.start()
    client.notify("textDocument/didSave", textDocument={"uri": client.open("", path.as_uri())})
    eventually(lambda: client.labels("We buy zorb")[:1] == ["zorblatts"])
    eventually(lambda: str(path) in [source.path for source in Library().sources("sample")])
    client.close()
    path.unlink()
    client = launch()
    client.start()
    eventually(lambda: "zorblatts" not in client.labels("We buy zorb"))


@needs_proc
def test_old_models_are_freed_though_documents_stay_open(client, train, tmp_path):
    client.items(client.open("We ", "file:///first.md"), 0, 3)
    train({"more.txt": "We buy trout."})
    client.items(client.open("We ", "file:///second.md"), 0, 3)[0]
    save(client, tmp_path / "list.md", "We buy turnips.")
    eventually(lambda: len(Library().sources("test")) == 3)
    eventually(lambda: not deleted_files(client.process.pid))
    item = client.items(client.open("We ", "file:///third.md"), 0, 3)[0]
    train({"more.txt": "We buy tofu."})
    eventually(lambda: not deleted_files(client.process.pid))
    assert "buy" in client.request("completionItem/resolve", **item)["documentation"]["value"]


def test_a_save_is_offered_while_a_training_holds_the_model(client, home, tmp_path):
    with locked_model(home, "test", silent):
        save(client, tmp_path / "list.md", "We buy turnips.")
        eventually(lambda: client.labels("We buy tu")[0] == "turnips")


def test_saves_are_learned_though_the_server_is_killed_after_shutdown(client, tmp_path):
    save(client, tmp_path / "first.md", "We buy turnips.")
    save(client, tmp_path / "second.md", "We buy trout.")
    client.request("shutdown")
    client.process.kill()
    assert len(Library().sources("test")) == 3


def test_settings_that_the_client_removes_no_longer_hold(predictor, launch):
    client = launch(settings={"offers": 1})
    client.start({"workspace": {"configuration": True}})
    assert len(client.labels("We ")) <= 2
    client.settings = None
    client.notify("workspace/didChangeConfiguration", settings={})
    eventually(lambda: len(client.labels("We ")) >= 5)


def test_a_private_server_stores_nothing(predictor, launch, home, tmp_path):
    def stored():
        return {path: path.stat().st_mtime_ns for path in home.path.rglob("*")}

    before, client = stored(), launch("--private")
    client.start()
    save(client, tmp_path / "diary.md", "We buy turnips.")
    client.request("workspace/executeCommand", command="predictor.forget", arguments=["tea"])
    client.notify("workspace/didChangeConfiguration", settings={"offers": 9})
    assert "tea" not in client.labels("We buy t")
    client.request("shutdown")
    client.notify("exit")
    assert client.process.wait() == 0
    assert stored() == before


def test_the_clients_configuration(train, launch):
    train("We buy tofu.", name="other")
    train("We buy tea. We buy tea. We buy toast.")
    client = launch("--alone", settings={"model": "other"})
    client.start({"workspace": {"configuration": True}}, {"offers": 1})
    assert client.labels("We buy t") == ["tofu", "tofu."]
    settings = {"predictor": {"smoothing": "mle", "offers": 2}}
    client.notify("workspace/didChangeConfiguration", settings=settings)
    items = client.items(client.open("We buy "), 0, 7)
    assert [(item["label"], item["detail"]) for item in items] == [
        ("tea", "66.7%"),
        ("toast", "33.3%"),
        ("tea.", "phrase"),
    ]
    for bad, cause in [
        ({"offers": "many"}, "offers must be a whole number"),
        ({"offers": 0}, "from 1 to 50"),
        ({"modle": "x"}, "no option 'modle'"),
        ({"smoothing": "good"}, "no method 'good'"),
        ({"model": "../x"}, "can't name a model"),
    ]:
        client.notify("workspace/didChangeConfiguration", settings={"predictor": bad})
        client.message(cause)
        assert client.labels("We buy t")[0] == "tea"


def test_a_missing_or_damaged_model_is_named_and_then_found(train, launch, home):
    client = launch("-m", "notes")
    client.start()
    assert client.labels("We ") == []
    client.message("no model called 'notes'")
    train("We buy tea.", name="notes")
    assert client.labels("We ")[0] == "buy"

    train("We sell tea.", name="broken")
    next(home.model_folder("broken").glob("*.ngrams.bin")).write_bytes(b"x")
    damaged = launch()
    damaged.start()
    assert "predictor models refresh broken" in damaged.message("damaged")
    assert damaged.labels("We ") == []
