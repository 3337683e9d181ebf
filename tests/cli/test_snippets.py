import io
import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from predictor_app.library import snippets
from predictor_app.library.snippets import SnippetStore

TEXT = "Please add the address. We add a note. The addition is mine."


def stored(run):
    listed = json.loads(run("snippets", "list", "--json").out)["snippets"]
    return {entry["short"]: entry["text"] for entry in listed}


def pipe(monkeypatch, data):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(data)))


def test_add_replace_list_and_remove(run, home):
    assert "no snippets" in run("snippets").out
    private = " +1 202 555 0143, ann@example.org\t[b]$1 "
    assert run("snippets", "add", "tel", private).code == 0
    run("snippets", "add", "адр", "old")
    assert "old" in run("snippets", "add", "адр", "ул. Мира, 5\nТверь").out
    assert stored(run) == {"tel": private, "адр": "ул. Мира, 5\nТверь"}
    assert run("snippets", "list").out.endswith("адр  ул. Мира, 5\n     Тверь\n")
    path = home.path / "snippets.json"
    assert (path.stat().st_mode & 0o777, json.loads(path.read_text())["format"]) == (0o600, 1)
    assert len(json.loads(run("snippets", "remove", "tel", "--json").out)["snippets"]) == 1
    assert "no snippet 'tel'" in run("snippets", "remove", "tel").err


def test_text_comes_from_stdin(run, monkeypatch):
    pipe(monkeypatch, b"\xef\xbb\xbf-- \r\nAnn\r\n")
    run("snippets", "add", ";sig", "-")
    assert stored(run) == {";sig": "-- \nAnn"}
    for data, problem in ((b"caf\xe9", "UTF-8"), ("я".encode() * 10**6, "10,000")):
        pipe(monkeypatch, data)
        assert problem in run("snippets", "add", "x", "-").err


@pytest.mark.parametrize(
    ("short", "text", "problem"),
    [
        ("", "x", "1 to 32"),
        ("a" * 33, "x", "1 to 32"),
        ("my addr", "x", "no spaces"),
        ("a\x1b", "x", "control"),
        ("me@", "x", "mail address"),
        ("a", " \n", "empty"),
        ("a", "x" * 10_001, "10,000"),
    ],
    ids=range(7),
)
def test_refusals(run, short, text, problem):
    ran = run("snippets", "add", short, text)
    assert (ran.code, problem in ran.err, stored(run)) == (1, True, {})


def test_at_the_limit_a_snippet_can_be_replaced_but_not_added(run, monkeypatch):
    monkeypatch.setattr(snippets, "MOST_SNIPPETS", 1)
    assert [run("snippets", "add", short, "x").code for short in "aba"] == [0, 1, 0]


def test_writers_at_once_lose_nothing(home):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda n: SnippetStore(home).add(f"s{n}", "x"), range(12)))
    assert len(SnippetStore(home).stored()) == 12


@pytest.mark.parametrize(
    "content", ["{", '{"format": 1, "snippets": {"a": 1}}', '{"format": 2, "snippets": {}}']
)
def test_an_unreadable_file_is_reported_and_kept_and_words_still_come(run, home, train, content):
    train(TEXT)
    (path := home.path / "snippets.json").write_text(content)
    for arguments in (["add", "a", "b"], ["remove", "a"], ["list"]):
        ran = run("snippets", *arguments)
        assert (ran.code, "snippets.json" in ran.err) == (1, True)
    ran = run("suggest", "the addr")
    assert (ran.code, "address" in ran.out, "snippets.json" in ran.err) == (0, True, True)
    assert path.read_text() == content


def test_suggest_and_explain_call_it_a_snippet(run, train):
    predictor = train(TEXT)
    words = predictor.suggest("the add")
    run("snippets", "add", "add", "12 Elm\x1b[2J Road\nLeeds")
    first, *rest = predictor.suggest("the add")
    assert (first.word, first.typed, first.is_snippet) == ("12 Elm\x1b[2J Road\nLeeds", "add", True)
    assert rest == words[:4]
    assert run("suggest", "the add", "-k", 1).out == "12 Elm␛[2J Road↵Leeds  snippet\n"
    assert json.loads(run("suggest", "the add", "--json").out)["suggestions"][0]["is_snippet"]
    explained = run("explain", "the add").out
    assert ("snippet" in explained, "%" in explained, "\x1b" in explained) == (True, False, False)
    assert json.loads(run("explain", "the add", "--json").out)["method"] == "snippet"
    assert "%" in run("explain", "the add", "--word", "address").out
    assert "Elm" not in run("compare", "the add").out + run("suggest", "12 E").out
    assert "\x1b" not in run("snippets").out + run("snippets", "--json").out
