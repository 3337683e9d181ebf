import gzip
import json
import subprocess
import sys

import pytest

from lm import LanguageModel

LINES = ["Thank you very much.", "", "Большое спасибо, Анна. Мы очень рады вас видеть.", "A yak"]


@pytest.fixture(autouse=True)
def model(train):
    return train("\n\n".join(LINES[:3]))


@pytest.fixture
def scored(run, tmp_path):
    def scored(data, *options, name="lines.txt"):
        (tmp_path / name).write_bytes(data)
        return run("score", tmp_path / name, *options)

    return scored


def test_a_result_a_line_as_python_and_evaluate_give(scored, model):
    rows = json.loads(scored("\n".join(LINES).encode(), "--json").out)["lines"]
    expected = LanguageModel.train(LINES[:3]).score_many(LINES)
    assert rows == [
        {"text": line, **score._asdict()} for line, score in zip(LINES, expected, strict=True)
    ]
    assert 10 ** (-rows[2]["log10"] / rows[2]["tokens"]) == pytest.approx(
        model.evaluate(LINES[2]).perplexity
    )
    assert scored(b"A yak\n").out == f"{rows[3]['log10']:.6f}\t3\t2\tA yak\n"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1251"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_files_as_people_save_them(scored, encoding, line_end):
    data = (line_end.join(LINES) + line_end).encode(encoding)
    clean = scored("\n".join(LINES).encode()).out
    assert scored(data).out == scored(gzip.compress(data), name="lines.gz").out == clean


def test_encoding_applies_to_markup_too(scored):
    assert scored(b"*\xff*", "--encoding", "cp1251", name="lines.md").out.endswith("\tя\n")


def test_zeros_escapes_and_no_lines(scored):
    data = "yak\u202e\x07\tyak".encode()
    assert scored(data, "--smoothing", "mle").out.startswith("-inf\t")
    assert scored(data).out.endswith("\tyak\ufffd␇␉yak\n")
    ran = scored(data, "--smoothing", "mle", "--json")
    assert "\u202e" not in ran.out and json.loads(ran.out)["lines"][0]["log10"] is None
    assert json.loads(scored(b"", "--json").out) == {"lines": []}


def test_faults_are_named(scored, run, monkeypatch):
    assert "not found" in run("score", "nowhere.txt").err
    assert "no encoding 'utf-9'" in scored(b"a", "--encoding", "utf-9").err
    assert "--encoding" in scored(b"caf\xe9", "--encoding", "utf-8").err
    assert "damaged gzip" in scored(gzip.compress(b"a b c")[:-5]).err
    monkeypatch.setattr("predictor_app.documents.lines.LONGEST_LINE", 10)
    assert "a line has over" in scored(b"a" * 11).err


def test_a_line_is_answered_before_the_next_is_sent():
    command = [sys.executable, "-m", "predictor_app", "score", "-"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, encoding="utf-8", **pipes) as process:
        for line in LINES:
            print(line, file=process.stdin, flush=True)
            assert process.stdout.readline().endswith(f"\t{line}\n")
        process.stdout.close()
        print("The reader has gone.", file=process.stdin, flush=True)
        assert process.stderr.read() == ""
