import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

# Model-written.
ENGLISH = """Dear Priya, thank you very much. Dr. Lee's sign-off is at https://example.org/a, e.g.
for SOC2.

"It costs $3.50," she said -- didn't she? Thank you, Priya.
"""
RUSSIAN = """— Почему? — спросил он. Ещё раз большое спасибо, т. е. «Спасибо», А. П. Иванов!

Кто-то пришёл в 1890 г. и сказал: спасибо.
"""


@pytest.fixture
def write(tmp_path):
    def write(name, text):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return write


def assert_same_after_export(run, write, model, file):
    arpa = write("model.arpa", "")
    assert run("export", arpa, "-m", model).code == 0
    assert run("import", arpa, "--name", "copy").code == 0
    tokens = write("tokens.txt", run("tokenize", file, "-m", model).out)
    original = json.loads(run("evaluate", file, "-m", model, "--json").out)
    ran = run("evaluate", tokens, "-m", "copy", "--json")
    copy = json.loads(ran.out)
    assert (copy["tokens"], copy["unknown"]) == (original["tokens"], original["unknown"])
    assert copy["perplexity"] == pytest.approx(original["perplexity"], rel=1e-5)
    return ran


@pytest.mark.parametrize("flags", [[], ["--tokenized"]])
@pytest.mark.parametrize("text", [ENGLISH, RUSSIAN], ids=["en", "ru"])
def test_tokenized_text_has_the_same_perplexity_with_the_export(run, write, text, flags):
    run("train", write("train.txt", text), "--name", "notes", *flags)
    held_out = write("test.txt", f"{text}\nnew\xa0words <s> \x07 новые\n")
    assert assert_same_after_export(run, write, "notes", held_out).err == ""


@pytest.mark.parametrize("model", ["letters", "tokens", "imported"])
def test_a_model_of_format_1_is_exported_with_its_tokens(run, write, home, model):
    stored = Path(__file__).parents[1] / "library" / "format_1"
    shutil.copytree(stored, home.path, dirs_exist_ok=True)
    file = write("test.txt", ENGLISH + RUSSIAN)
    assert_same_after_export(run, write, model, file)
    assert "sign-off" in run("tokenize", file, "-m", model).out


def test_tokenize_prints_a_sentence_a_line_from_any_format(run, write):
    page = write("page.html", "<h1>Hello</h1><p>It's <b>late</b>, Sam. Иди спать!</p>")
    assert run("tokenize", page).out == "hello\nit's late , sam .\nиди спать !\n"


def test_raw_text_for_an_imported_model_gets_a_note(run, write):
    raw, arpa = write("raw.txt", ENGLISH), write("model.arpa", "")
    run("train", raw, "--name", "notes")
    assert run("evaluate", raw).err == ""
    assert "predictor tokenize FILE -m notes" in run("export", arpa).err
    run("import", arpa)
    for command in ("evaluate", "tokenize"):
        ran = run(command, raw)
        assert ran.code == 0
        assert "'Dear'" in ran.err
        assert "predictor tokenize" in ran.err
    assert run("evaluate", write("new.txt", "wholly new words")).err == ""
    assert run("export", arpa).err == ""


def test_tokenize_ends_quietly_on_a_closed_pipe(run, write):
    run("train", write("train.txt", "a b"), "--tokenized")
    command = [sys.executable, "-m", "predictor_app", "tokenize", write("a.txt", "a b\n" * 99_000)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.readline() == b"a b\n"
        process.stdout.close()
        assert process.stderr.read() == b""


def test_export_prunes(run, write):
    run("train", write("train.txt", "a b\na b\na c"), "--tokenized", "--order", "3")
    assert "ngram 1=6\nngram 2=3\nngram 3=2\n" in run("export", "-", "--prune", "0,1").out
    earlier = write("model.arpa", "earlier")
    for thresholds in ("one", "", "1,0", "0,0.5"):
        ran = run("export", earlier, "--prune", thresholds)
        assert (ran.code, earlier.read_text()) == (1, "earlier")
        assert "0,1,1" in ran.err
