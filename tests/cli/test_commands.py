import gzip
import io
import json
import os
import subprocess
import sys

import pytest

from lm.smoothing import METHODS
from predictor_app import __version__

TEXT = (
    "Thank you very much. Thank you for the tea. We buy tea in San Francisco. We recieve mail. " * 3
)


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "notes.txt"
    path.write_text(TEXT)
    return path


@pytest.fixture
def trained(run, file):
    assert run("train", file, "--name", "notes").code == 0


@pytest.fixture
def ask(run):
    def ask(*arguments):
        ran = run(*arguments, "--json")
        assert ran.code == 0, ran.err
        return json.loads(ran.out, parse_constant=pytest.fail)

    return ask


def test_the_first_run_builds_the_sample_model(ask):
    assert ask("suggest", "Thank you very m")["suggestions"][0]["word"] == "much"
    assert [(m["name"], m["active"]) for m in ask("models")["models"]] == [("sample", True)]


def test_private_stores_nothing(home, ask):
    before = sorted(home.path.rglob("*"))
    assert ask("suggest", "Thank you very m", "--private")["suggestions"][0]["word"] == "much"
    assert sorted(home.path.rglob("*")) == before


@pytest.mark.usefixtures("trained")
@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("alone", [[], ["--alone"]])
def test_suggest_and_explain_agree_and_add_up(ask, run, method, alone):
    options = "Thank you very m", "--smoothing", method, "--order", 3, *alone
    offer, why = ask("suggest", *options)["suggestions"][0], ask("explain", *options)
    assert offer["word"] == why["word"] == "much"
    assert offer["probability"] == pytest.approx(why["probability"])
    assert sum(s["contribution"] for s in why["sources"]) == pytest.approx(why["probability"])
    keys = {"order", "context", "count", "context_count", "discount", "backoff_weight"}
    for source in why["sources"]:
        assert all(level.keys() > keys for level in source["levels"])
        levels = sum(level["contribution"] for level in source["levels"])
        assert levels == pytest.approx(source["probability"])
    assert "much" in run("explain", *options).out


@pytest.mark.usefixtures("trained")
def test_explain_takes_any_word_and_tells_a_prefix_from_the_word_before(ask):
    def context(text, word):
        return ask("explain", text, "--word", word, "--alone")["context"]

    assert context("We buy t", "tea") == context("We buy", "tea") == ["<s>", "we", "buy"]
    assert context("We buy tea", ".") == ["we", "buy", "tea"]
    assert context("We buy tea.", "</s>") == context("We buy tea.", ")") == ["buy", "tea", "."]
    assert context("We buy tea.", "We") == ["<s>"]
    assert ask("explain", "We buy ", "--word", "yaks")["known"] is False


@pytest.mark.usefixtures("trained")
def test_evaluate(ask, run, tmp_path):
    path = tmp_path / "test.txt"
    path.write_text("We buy yaks.")
    result = ask("evaluate", path)
    assert (result["tokens"], result["unknown"]) == (5, 1)
    assert result["perplexity"] > result["perplexity_without_unknown"] > 1
    assert ask("evaluate", path, "--smoothing", "mle")["perplexity"] is None
    assert "infinite" in run("evaluate", path, "--smoothing", "mle").out
    # One key each for "We " and "buy ", then five for "yaks."
    assert ask("evaluate", path, "--keystrokes", "--alone")["keys"] == 7


@pytest.mark.usefixtures("trained")
def test_compare_and_stats(ask, run, file):
    assert ask("compare", "Thank you ")["suggestions"].keys() == METHODS.keys()
    on_file = ask("compare", "--file", file)
    assert on_file["results"]["katz"]["4"] == ask("evaluate", file, "--smoothing", "katz")
    assert sum(ask("compare")["answered"].values()) == pytest.approx(1)
    assert [t["order"] for t in ask("compare", "--sentence", "We buy yaks")["tokens"]] == [2, 3, 0]
    figures = ask("stats", "--order", 1)
    assert (figures["words"], figures["different_words"]) == (54, 14)
    assert figures["good_turing"][2] == {"r": 3, "ngrams": 10, "r_star": None}
    for arguments in (["compare"], ["compare", "We "], ["compare", "-s", "We buy"], ["stats"]):
        assert run(*arguments).out.strip()


def test_one_sentence_generates_with_a_note(run, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"We buy green tea.")))
    assert run("train", "-").code == 0
    ran = run("generate", "--seed", 1)
    assert len(ran.out.splitlines()) == 5
    assert "repeat the source" in ran.err


@pytest.mark.usefixtures("trained")
def test_a_forgotten_word_stays_out_across_training_and_can_come_back(ask, run, file):
    def is_used():
        offers = [ask("suggest", "We rec", *flag)["suggestions"] for flag in ([], ["--alone"])]
        return "recieve" in str(offers) + run("generate", "-n", 50).out.lower()

    run("forget", "Recieve")
    file.write_text(TEXT + "We recieve more.")
    run("train", file, "--name", "notes")
    assert not is_used()
    assert run("forget", "--list").out == "recieve\n"
    run("forget", "--restore", "recieve")
    assert is_used()


@pytest.mark.usefixtures("trained")
def test_managing_models(ask, run, file, tmp_path):
    (tmp_path / "more.txt").write_text("More words.")
    run("train", file, tmp_path / "more.txt", "--name", "второй")
    run("models", "select", "notes")
    run("models", "rename", "notes", "first")
    assert [(m["name"], m["active"]) for m in ask("models")["models"]] == [
        ("first", True),
        ("второй", False),
    ]
    assert "already" in run("models", "rename", "first", "второй").err
    assert ask("models", "drop", "второй", file)["removed"] == 1
    assert ask("models", "show", "второй")["sources"][0]["words"] == 2
    run("models", "remove", "first")
    assert "first" not in run("models").out


@pytest.mark.usefixtures("trained")
@pytest.mark.parametrize("name", ["m.arpa", "m.ARPA.GZ"])
def test_an_imported_model_suggests_explains_generates_and_evaluates(ask, run, tmp_path, name):
    (tokens := tmp_path / "tokens.txt").write_text("thank you for the mail .\n")
    expected = ask("evaluate", tokens)
    assert run("export", tmp_path / name).code == 0
    assert run("import", tmp_path / name).code == 0
    assert ask("evaluate", tokens)["perplexity"] == pytest.approx(expected["perplexity"], rel=1e-5)
    assert ask("suggest", "thank you very ")["suggestions"][0]["word"] == "much"
    assert ask("explain", "thank you very ")["sources"][0]["levels"][0]["status"] == "seen"
    assert len(run("generate").out.splitlines()) == 5
    assert "can't be changed" in run("suggest", "a", "--smoothing", "katz").err
    assert "can't learn" in run("train", tokens, "--name", "m").err
    assert "another --name" in run("import", tmp_path / name, "--name", "notes").err


def test_settings_last_and_a_broken_file_is_not_overwritten(home, ask, run):
    run("settings", "learn", "off")
    assert ask("settings")["learn"] is False
    assert run("settings", "order", "many").code == 1
    (home.path / "settings.json").write_text("{oops")
    assert "settings.json is broken" in run("settings", "learn", "on").err
    assert (home.path / "settings.json").read_text() == "{oops"


@pytest.mark.usefixtures("trained")
@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("train nowhere", "no file or folder"),
        ("train empty.txt", "empty.txt: empty"),
        ("train binary.txt", "binary"),
        ("train notes.txt --order 7", "from 1 to 6"),
        ("train notes.txt --language xx", "Known:"),
        ("suggest a -m nobody", "no model called 'nobody'. There are: notes"),
        ("suggest a --order 5", "orders 1 to 4"),
        ("suggest a --weights x", "numbers"),
        ("explain a --word b,c", "one word"),
        ("evaluate nowhere", "Can't read nowhere"),
        ("evaluate notes.txt --smoothing stupid-backoff", "no perplexity"),
        ("generate --top-p 0", "Top-p"),
        ("export x.arpa --smoothing laplace", "can't express"),
        ("export nowhere/x.arpa", "Can't write"),
        ("import notes.txt --name n", "not an ARPA file"),
        ("import cut.gz", "line"),
        ("models remove nobody", "no model"),
        ("forget --restore tea", "not forgotten"),
    ],
)
def test_errors_name_their_cause(run, tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "empty.txt").touch()
    (tmp_path / "binary.txt").write_bytes(bytes(range(256)) * 4 + bytes(500))
    (tmp_path / "cut.gz").write_bytes(gzip.compress(TEXT.encode())[:-20])
    ran = run(*arguments.split())
    assert (ran.code, ran.out) == (1, "")
    assert message in ran.err
    assert len(ran.err.splitlines()) <= 2


def test_text_is_never_markup_or_an_escape(run, tmp_path):
    path = tmp_path / "[red]\x1b[31m.txt"
    path.write_text("x [/] [bold]a\x9b2J b\n" * 3, encoding="utf-8")
    outputs = [run("train", path, "--tokenized")]
    for arguments in (["suggest", "x [/] "], ["explain", "x [/] "], ["generate"], ["stats"]):
        outputs += [run(*arguments), run(*arguments, "--json")]
    outputs += [run("models", "show"), run("compare", "x [/] "), run("train", f"{path}x")]
    printed = "".join(ran.out + ran.err for ran in outputs)
    assert [ran.code for ran in outputs] == [0] * 11 + [1]
    assert "[bold]a" in printed
    assert not {"\x1b", "\x9b"} & set(printed)


def test_an_ascii_locale(tmp_path):
    (tmp_path / "папка").mkdir()
    (tmp_path / "папка" / "файл.txt").write_text("Мы пьём молоко.", encoding="utf-8")
    ascii_only = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}

    def run(*arguments):
        command = [sys.executable, "-m", "predictor_app", *arguments]
        return subprocess.run(command, env=ascii_only, capture_output=True, check=True).stdout

    run("train", tmp_path / "папка", "--name", "имя")
    assert run("suggest", "Мы пьём м", "-m", "имя").decode().startswith("молоко")
    assert "файл.txt" in run("explain", "Мы пьём м").decode()
    assert "имя" in run("models").decode()


@pytest.mark.usefixtures("trained")
def test_training_with_nothing_changed_does_not_load_the_engine(file):
    command = [
        sys.executable,
        "-X",
        "importtime",
        "-m",
        "predictor_app",
        "train",
        file,
        "-m",
        "notes",
    ]
    ran = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "nothing changed" in ran.stdout
    assert "numpy" not in ran.stderr


def test_help_and_version_need_no_heavy_import(run):
    assert run("--version").out == f"predictor {__version__}\n"
    assert "predictor train ~/Documents" in run("--help").out
    check = (
        "import sys, predictor_app.cli; sys.exit(bool({'textual', 'numpy'} & sys.modules.keys()))"
    )
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0


def test_options_may_come_before_the_command(run, ask, trained):
    assert ask("--alone", "--order", 1, "suggest", "We ") == ask(
        "suggest", "We ", "--alone", "--order", 1
    )
    assert "nowhere" in run("-m", "nowhere", "edit", "a.txt").err
    assert "settings takes no --model" in run("-m", "notes", "settings").err
    assert run("edit", "a.txt", "b.txt").code == 2
