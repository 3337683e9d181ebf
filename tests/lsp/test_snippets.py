from predictor_app.library.models import Library
from predictor_app.library.snippets import SnippetStore
from tests.lsp.client import position


def test_a_snippet_is_plain_text_with_the_documents_line_ends(client, home):
    uri = client.open("Hello\r\n😀 ;sig")
    assert all(item["detail"] != "snippet" for item in client.items(uri, 1, 7))
    SnippetStore(home).add(";sig", "Ann ${1:x}\n\x1bLeeds")
    item = client.items(uri, 1, 7)[0]
    assert (item["label"], item["detail"]) == ("Ann ${1:x}↵␛Leeds", "snippet")
    assert (item["insertTextFormat"], item["filterText"]) == (1, ";sig")
    assert item["textEdit"] == {
        "range": {"start": position(1, 3), "end": position(1, 7)},
        "newText": "Ann ${1:x}\r\n\x1bLeeds",
    }
    assert (
        "Your snippet" in client.request("completionItem/resolve", **item)["documentation"]["value"]
    )
    assert item["label"] not in client.labels("`;sig", uri="file:///code.md")
    (home.path / "snippets.json").write_text("{")
    assert client.labels("Thank you very m")[0] == "much"
    assert "broken" in client.message("snippets.json")


def test_fresh_offers_count_only_lists_that_the_client_kept(predictor, launch):
    Library().preferences.change_settings(fresh_offers=True)
    client = launch()
    client.start()

    def first_after(look):
        uri = client.open("Thank you very ")
        look(uri)
        client.change(uri, "m", (0, 15))
        return client.items(uri, 0, 16)[0]["label"]

    def cancelled(uri):
        place = {"textDocument": {"uri": uri}, "position": position(0, 15)}
        client.response(number := client.ask("textDocument/completion", **place))
        client.notify("$/cancelRequest", id=number)

    assert first_after(lambda uri: client.items(uri, 0, 15)) != "much"
    assert first_after(lambda uri: client.at("inlineCompletion", uri, 0, 15)) != "much"
    assert first_after(lambda uri: client.at("hover", uri, 0, 15)) == "much"
    assert first_after(cancelled) == "much"
