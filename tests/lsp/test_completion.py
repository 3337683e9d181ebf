import random

import pytest

from predictor_app.views.shares import amount
from predictor_app.views.text import percent
from tests.lsp.client import position


def test_items_are_the_offers_in_order_and_then_the_phrase(client, predictor):
    for text in ("Thank ", "We buy t", "Thank you v", "the cafe", "the bugdet", "We buy tea,"):
        uri, offers = client.open(text), predictor.suggest(text)
        listed = client.at("completion", uri, 0, len(text))
        assert listed["isIncomplete"]
        items = sorted(listed["items"], key=lambda item: item["sortText"])
        assert [item["label"] for item in items[: len(offers)]] == [o.word for o in offers]
        for item, offer in zip(items, offers, strict=False):
            edit = item["textEdit"]
            assert item["detail"].startswith(percent(offer.probability))
            assert ("correction" in item["detail"]) == offer.is_correction
            assert item["filterText"].startswith(offer.typed)
            taken = text[: edit["range"]["start"]["character"]] + edit["newText"]
            assert taken == predictor.suggester.accepted(text, offer)
    assert client.labels("Thank you v")[-1].startswith("very much for")

    uri = client.open("Thank you v")
    (ghost,) = client.at("inlineCompletion", uri, 0, 11)["items"]
    assert ghost["insertText"].startswith("very much for")
    assert ghost["range"] == {"start": position(0, 10), "end": position(0, 11)}
    assert client.at("inlineCompletion", client.open("the bugdet"), 0, 10)["items"] == []


@pytest.mark.parametrize(
    ("trained", "typed", "phrase"),
    [
        ("Best regards, the editors", "Best regards", "regards, the editors"),
        ("С уважением, редакция журнала", "С уважением", "уважением, редакция журнала"),
        ("We agree.\n\nBest regards,\nAnn Lee\n", "Best reg", "regards,\nAnn Lee"),
        ("We agree.\n\nBest regards,\nAnn Lee\n", "Best regards,", ",\nAnn Lee"),
    ],
)
def test_the_phrase_has_expected_marks_and_the_signature(train, launch, trained, typed, phrase):
    train(trained)
    client = launch()
    client.start()
    uri = client.open(typed)
    item = client.items(uri, 0, len(typed))[-1]
    assert (item["detail"], item["textEdit"]["newText"]) == ("phrase", phrase)
    assert "documentation" in client.request("completionItem/resolve", **item)
    assert client.at("inlineCompletion", uri, 0, len(typed))["items"][0]["insertText"] == phrase


def test_an_item_explains_itself_on_demand(client, predictor):
    uri = client.open("We buy t")
    item = client.items(uri, 0, 8)[0]
    assert "documentation" not in item
    client.change(uri, "Something else")
    text = client.request("completionItem/resolve", **item)["documentation"]["value"]
    assert (
        f"“tea” after “‹start› we buy”: {percent(predictor.explain('We buy t').probability)}"
        in text
    )
    assert "documentation" not in client.request("completionItem/resolve", label="x", data=[1])


def test_documentation_is_plain_for_a_client_that_wants_plain_hovers(predictor, launch):
    client = launch()
    client.start({"textDocument": {"hover": {"contentFormat": ["plaintext"]}}})
    item = client.items(client.open("We buy t"), 0, 8)[0]
    documentation = client.request("completionItem/resolve", **item)["documentation"]
    assert documentation["kind"] == "plaintext"
    assert documentation["value"].startswith("“tea”")


def test_hover_shows_sources_path_and_quotations_as_plain_text(client, predictor):
    uri = client.open("😀 Ask Priya about it")
    for column in (7, 9, 12):
        hover = client.at("hover", uri, 0, column)
        assert hover["range"] == {"start": position(0, 7), "end": position(0, 12)}
    text = hover["contents"]["value"]
    assert amount(predictor.explain("😀 Ask ", "Priya", after=" about it").probability) in text
    for part in ("you wrote “Priya”", "From ", "Backoff path in your text"):
        assert part in text
    first, *inside, last = text.split("\n")
    assert (first, last) == ("```text", "```")
    assert "`x`" in "".join(inside)
    assert client.at("hover", uri, 0, 0) is None


def test_backticks_in_a_quotation_cannot_end_the_block(train, launch):
    train("We say ```` <b>zork</b> ````\x1b[2J now.")
    client = launch()
    client.start()
    text = client.at("hover", client.open("We say"), 0, 4)["contents"]["value"]
    assert text.startswith("`````text\n")
    assert text.count("`````") == 2
    assert "\x1b" not in text


def test_no_offers_outside_prose(client):
    for text in ("```\nThank ", "Run `We b", "See https://We.b", "---\ntitle: We b|\n---\n"):
        assert client.labels(text) == []
    commit = {"uri": "file:///repo/.git/COMMIT_EDITMSG", "language": "text"}
    assert client.labels("Fix\n\n# We b", **commit) == []
    assert "buy" in client.labels("# We b")
    assert "buy" in client.labels("```\nx\n```\nWe b")
    assert "Zorblat" not in client.labels("We zor|\n# of Zorblat\n", **commit)
    assert "Zorblat" in client.labels("We zor|\n# of Zorblat\n")


@pytest.mark.parametrize(
    ("encoding", "codec"), [(None, "utf-16-le"), ("utf-8", "utf-8"), ("utf-32", "utf-32-le")]
)
def test_incremental_changes_keep_the_server_in_step(predictor, launch, encoding, codec):
    client, chance = launch(), random.Random(1)
    client.start({"general": {"positionEncodings": [encoding]}} if encoding else {})
    pieces = ["We buy ", "t", "😀", "ещё ", "\n", "\n", "\f", "\u2028", "é", "Thank you ", ""]

    def place(text, offset):
        line = text[:offset].rpartition("\n")[2]
        return text.count("\n", 0, offset), len(line.encode(codec)) // len("a".encode(codec))

    texts = {client.open("We 😀\r\nbuy", f"file:///{n}.md"): "We 😀\nbuy" for n in range(3)}
    for _ in range(90):
        uri = chance.choice(list(texts))
        text, added = texts[uri], "".join(chance.choices(pieces, k=2))
        start = chance.randint(0, len(text))
        end = min(len(text), start + chance.choice([0, 0, 1, 6]))
        client.change(uri, added.replace("\n", "\r\n"), place(text, start), place(text, end))
        text = texts[uri] = text[:start] + added + text[end:]
        cursor = start + len(added)
        offers = predictor.suggest(text[:cursor], after=text[cursor:])
        items = client.items(uri, *place(text, cursor))[: len(offers)]
        assert [item["label"] for item in items] == [offer.word for offer in offers]
        for item, offer in zip(items, offers, strict=True):
            expected = position(*place(text, cursor - len(offer.typed)))
            assert item["textEdit"]["range"]["start"] == expected


@pytest.mark.slow
def test_documents_of_ten_megabytes(client, predictor):
    lines = "We buy milk at the café.\n" * 400_000
    for text in (lines, lines.replace("\n", " ")):
        uri, row = client.open(text), text.count("\n")
        client.change(uri, "Thank you very m", (row, 10**8))
        offers = predictor.suggest(text + "Thank you very m")
        item = client.items(uri, row, 10**8)[0]
        assert (item["label"], item["detail"]) == ("much", percent(offers[0].probability))


@pytest.mark.parametrize(("line", "end"), [("The bud|gte", 10), ("The bu|milk", 6)])
def test_an_offer_replaces_the_rest_of_its_word_but_not_another_word(client, line, end):
    item = client.items(client.open(line.replace("|", "")), 0, line.index("|"))[0]
    assert (item["label"], item["textEdit"]["range"]["end"]["character"]) == ("budget", end)
