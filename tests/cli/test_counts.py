"""Counts in and out, a given vocabulary, characters, learning curves and mixes."""

import csv
import json

import pytest

from tests.lm.test_scripts import lines

TABLE = "в\t9,000\nтечение\t500\nв течение\t450\nв доме\t90\n"
NAMES = "Anna Hanna Johanna Marianna Maria Marta Martina Tina Nina Regina Gina Anita".split()


@pytest.fixture
def trained(run, tmp_path):
    def trained(name, text, *flags):
        (path := tmp_path / f"{name}.txt").write_text(text, "utf-8")
        ran = run("train", path, "--name", name, *flags)
        assert ran.code == 0, ran.err
        return path

    return trained


@pytest.fixture
def figures(run):
    def figures(*arguments):
        ran = run(*arguments, "--json")
        assert ran.code == 0, ran.err
        return json.loads(ran.out)

    return figures


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (TABLE, "utf-8"),
        (TABLE.replace("\n", "\r\n\r\n"), "utf-16"),
        (TABLE.replace(",", "").replace("\t", " "), "utf-8-sig"),
    ],
)
def test_a_published_table_works_as_printed(run, figures, tmp_path, text, encoding):
    (path := tmp_path / "table.tsv").write_bytes(text.encode(encoding))
    assert run("train", path, "--counts").code == 0
    assert figures("explain", "в ", "-w", "течение")["probability"] == pytest.approx(0.05)
    assert figures("ngrams", "в", "--smoothing", "mle")["ngrams"] == [
        {"tokens": ["в", "течение"], "count": 450, "probability": pytest.approx(0.05)},
        {"tokens": ["в", "доме"], "count": 90, "probability": pytest.approx(0.01)},
    ]
    laplace = "--smoothing", "laplace", "--vocabulary-size", "1000"
    assert figures("ngrams", "в", *laplace)["ngrams"][0]["probability"] == pytest.approx(451 / 1e4)
    refusal = run("suggest", "в ", "--smoothing", "kneser-ney")
    assert refusal.code and "leaves some out" in " ".join(refusal.err.split())


@pytest.mark.parametrize(
    ("text", "said"),
    [("a\t3\n\na b\tmany\n", "line 3"), ("a b\t5\na\t3\n", "line 2"), ("a\t-1\n", "line 1")],
)
def test_a_bad_line_is_named(run, tmp_path, text, said):
    (path := tmp_path / "counts.txt").write_text(text)
    ran = run("train", path, "--counts")
    assert ran.code and said in " ".join(ran.err.split())


def test_counts_without_the_flag_get_a_note(run, tmp_path):
    (path := tmp_path / "table.txt").write_text(TABLE, "utf-8")
    assert "--counts" in run("train", path).err


@pytest.mark.parametrize("method", ["modified-kneser-ney", "katz", "witten-bell"])
def test_counts_that_go_out_and_come_in_give_the_same_model(run, trained, figures, method):
    path = trained("text", "\n".join(lines("abcde", 300)), "--tokenized", "--order", "3")
    trained("copy", run("ngrams", "--counts").out, "--counts")
    path.write_text("\n".join(lines("abcdef", 30, seed=1)))
    first, copy = (
        figures("evaluate", path, "-m", x, "--smoothing", method) for x in ("text", "copy")
    )
    assert copy["perplexity"] == pytest.approx(first["perplexity"])


def test_ngrams_are_the_commonest_first(trained, figures):
    trained("sam", "I am Sam\nSam I am\nI do not\nI am here", "--tokenized")
    listed = figures("ngrams", "I", "--top", "5", "--smoothing", "mle")["ngrams"]
    assert [[*one.values()] for one in listed] == [[["I", "am"], 3, 0.75], [["I", "do"], 1, 0.25]]
    assert figures("ngrams", "--order", "3", "--top", "1")["ngrams"][0]["tokens"] == [
        "<s>",
        "I",
        "am",
    ]


def test_a_vocabulary_file_gives_exactly_its_words(trained, figures, tmp_path):
    (words := tmp_path / "words.list").write_text("a\nb\n\nnever\n")
    trained("v", "a b c\na d", "--tokenized", "--order", "1", "--vocabulary-file", words)
    expected = {"a": 3 / 12, "never": 1 / 12, "c": 3 / 12, "zz": 3 / 12}  # N = 7, V = 5
    for word, share in expected.items():
        explained = figures("explain", "", "-w", word, "--alone", "--smoothing", "laplace")
        assert explained["probability"] == pytest.approx(share)


def test_characters_are_counted_explained_and_joined(run, trained, figures):
    path = trained("names", "\n".join(NAMES), "--characters", "--order", "9")
    names = run("generate", "Mar", "-n", "6", "--seed", "1").out.split("\n")[:-1]
    assert len(names) == 6 and all(name.isalpha() and name.startswith("Mar") for name in names)
    explained = figures("explain", "Mar", "-w", "t", "--smoothing", "mle")
    assert explained["probability"] == pytest.approx(2 / 4) and len(explained["sources"]) == 1
    assert figures("evaluate", path)["tokens"] == len("".join(NAMES)) + len(NAMES)
    assert "from 1 to 6" in run("train", path, "--name", "words", "--order", "9").err


def test_learning_curves_fall_over_one_vocabulary(run, trained):
    trained("text", "\n".join(lines("abcdefghijklm", 2000)), "--tokenized", "--order", "2")
    rows = [*csv.DictReader(run("compare", "--sizes", "--csv").out.splitlines())]
    bits = [float(row["witten-bell"]) for row in rows]
    assert len(bits) > 4 and bits == sorted(bits, reverse=True)
    assert "witten-bell" in run("compare", "--sizes").out


def test_several_models_are_mixed_or_refused(run, trained, figures):
    trained("b", "\n".join(lines("xyz", 100)), "--tokenized")
    path = trained("a", "\n".join(lines("abc", 100)), "--tokenized")
    both = "-m", "a", "-m", "b"
    assert figures("evaluate", path, *both, "--tune")["mix"] == pytest.approx([1, 0], abs=0.02)
    alone = figures("evaluate", path, "-m", "a")["perplexity"]
    assert figures("evaluate", path, *both, "--mix", "1,0")["perplexity"] == pytest.approx(alone)
    assert run("score", path, *both).out != run("score", path, "-m", "a").out
    assert {"a", "x"} <= {*run("generate", *both, "-n", "20", "--seed", "1").out}
    for command in (["suggest", "a"], ["stats"], ["ngrams"], ["export", path], ["train", path]):
        assert "one model" in run(*command, *both).err


@pytest.mark.parametrize("how", [[], ["--temperature", "0.9"], ["-m", "a", "-m", "a"]])
def test_sentences_hold_the_word_and_paragraphs_run_on(run, trained, how):
    trained("a", "\n".join(f"{line.capitalize()}." for line in lines("abcde", 300)))
    drawn = run("generate", "--with", "ed", "--seed", "1", *how).out.splitlines()
    assert len(drawn) == 5 and all("ed" in line.lower().strip(".").split() for line in drawn)
    text = run("generate", "--paragraphs", "2", "-n", "3", "--seed", "1", *how).out
    assert [paragraph.count(".") for paragraph in text.split("\n\n")] == [3, 3]
    ran = run("generate", "--with", "zebra", *how)
    assert ran.code and "zebra" in ran.err
