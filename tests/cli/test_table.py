import csv
import io
import json

import pytest
from rich.cells import cell_len

from lm.smoothing import METHODS
from tests.tui.screens.harness import STORY, import_tiny

FOXES = "red fox runs\nred fox sleeps\nred hen runs\nfox runs\n"  # V = 7 with </s> and <unk>


@pytest.fixture
def table(run):
    def table(*arguments):
        ran = run("table", "--json", *arguments)
        assert ran.code == 0, ran.err
        figures = json.loads(ran.out, parse_constant=pytest.fail)
        return figures | {"rows": {row["context"]: row for row in figures["rows"]}}

    return table


def test_add_one_as_worked_by_hand(train, table):
    train(FOXES, tokenized=True)
    figures = table("<s>", "red fox", "</s>", "--smoothing", "laplace")
    assert (figures["columns"], [*figures["rows"]]) == (
        ["red", "fox", "</s>"],
        ["<s>", "red", "fox"],
    )
    assert figures["unigram_counts"] == {"<s>": 4, "red": 3, "fox": 3, "</s>": 4}
    assert (figures["vocabulary_size"], figures["tokens"]) == (7, 15)
    red = figures["rows"]["red"]
    assert (red["counts"], red["seen"]) == ([0, 2, 0], [False, True, False])
    assert red["probabilities"] == pytest.approx([1 / 10, 3 / 10, 1 / 10])
    assert red["adjusted_counts"] == pytest.approx([3 / 10, 9 / 10, 3 / 10])
    assert red["unseen_mass"] == pytest.approx(5 / 10)  # "hen" was seen, though it is no column


@pytest.mark.parametrize(
    ("options", "expected", "unseen"),
    [
        (["mle"], 2 / 3, 0),
        (["laplace", "--add-k", "0.5"], 2.5 / 6.5, 2.5 / 6.5),
        (["interpolation", "--weights", "0.6,0.4"], 0.6 * 2 / 3 + 0.4 * 3 / 15, 0.4 * 11 / 15),
        (["absolute", "--discount", "0"], 2 / 3, 0),
    ],
)
def test_parameters(train, table, options, expected, unseen):
    train(FOXES, tokenized=True)
    red = table("red", "fox", "--smoothing", *options)["rows"]["red"]
    assert red["probabilities"][1] == pytest.approx(expected)
    assert red["unseen_mass"] == pytest.approx(unseen, rel=1e-9, abs=0)


@pytest.mark.parametrize("method", [name for name in METHODS if METHODS[name].is_probability])
def test_over_the_whole_vocabulary_a_row_sums_to_one(train, table, method):
    train(FOXES, tokenized=True)
    for row in table("<s> red fox hen runs sleeps <unk> </s>", "--smoothing", method)[
        "rows"
    ].values():
        unseen = [p for p, seen in zip(row["probabilities"], row["seen"], strict=True) if not seen]
        assert sum(row["probabilities"]) == pytest.approx(1)
        assert sum(row["adjusted_counts"]) == pytest.approx(row["context_count"])
        assert sum(unseen) == pytest.approx(row["unseen_mass"])


def test_scores_have_no_adjusted_counts(train, run):
    train(FOXES, tokenized=True)
    shown = run("table", "red", "fox", "--smoothing", "stupid-backoff").out
    assert "Scores" in shown
    assert "Adjusted" not in shown


def test_words_are_read_as_the_model_counts_them(train, table, run):
    train("Кот сидел на окне. Кот сидел, а пёс спал.")
    figures = table("КОТ", "сидел,", "кот", "зебра", "--smoothing", "mle")
    assert (figures["columns"], figures["unknown"]) == (["кот", "сидел", ",", "зебра"], ["зебра"])
    assert figures["rows"]["сидел"]["probabilities"] == [0, 0, 0.5, 0]
    assert "taken as <unk>: зебра" in run("table", "кот", "зебра").out
    glued = table("<S>Кот</s>")
    assert (glued["columns"], [*glued["rows"]]) == (["кот", "</s>"], ["<s>", "кот"])


def test_textbook_conventions(run, table, tmp_path):
    (file := tmp_path / "foxes.txt").write_text(FOXES)
    run("train", file, "--tokenized", "--closed-vocabulary", "--no-sentence-marks")
    figures = table("fox runs", "--smoothing", "laplace")
    assert (figures["vocabulary_size"], figures["tokens"]) == (5, 11)
    assert figures["rows"]["fox"]["probabilities"] == pytest.approx([1 / 8, 3 / 8])
    assert figures["rows"]["runs"]["context_count"] == 0
    fox = table("fox runs", "--smoothing", "laplace", "--vocabulary-size", 97)["rows"]["fox"]
    assert fox["adjusted_counts"] == pytest.approx([3 / 100, 9 / 100])
    assert fox["unseen_mass"] == pytest.approx(95 / 100)
    assert "lacks 'zebra'" in run("table", "fox", "zebra").err
    assert "without the sentence marks" in run("table", "<s>", "fox").err


def test_a_tokenized_model_points_to_the_case_it_knows(train, run):
    train(FOXES, tokenized=True)
    assert "Red (the model has red)" in run("table", "Red", "fox").out


def test_shades_show_without_colour(train, run):
    train(FOXES, tokenized=True)
    shown = run("table", "red hen", "--smoothing", "laplace", "--add-k", 0.1).out
    assert "red 0.027▒ 0.297▓ 13.5%" in " ".join(shown.split())


def test_many_words_go_on_in_bands_and_lose_nothing(train, run, table):
    train(STORY)
    words = table(STORY, "猫猫", "x" * 30)["columns"]
    lines = run("table", STORY, "猫猫", "x" * 30).out.splitlines()
    assert max(map(cell_len, lines)) <= 80
    unigrams = [cell for line in lines if line.startswith("c(w)") for cell in line.split()[1:]]
    assert len(unigrams) == len(words) > 25


def test_the_default_words_are_the_commonest_not_forgotten(train, run, table):
    train(STORY)
    assert table()["columns"][:2] == ["the", "cat"]
    run("forget", "cat")
    assert "cat" not in table()["columns"]


def test_csv_is_a_rectangle_without_formulas_or_escapes(train, run):
    words = ["=1+1", "+a", "-b", "@c", 'd;="e",', "\x1b[2J"]
    train(" ".join(words) + "\n" + FOXES * 9, tokenized=True)
    out = run("table", "--csv", "--smoothing", "mle", "--", *words).out
    records = list(csv.reader(io.StringIO(out)))
    assert {len(record) for record in records} == {len(words) + 4}
    assert records[0][2:-2] == ["'=1+1", "'+a", "'-b", "'@c", 'd;="e",', "␛[2J"]
    assert not any(cell.startswith(tuple("=+-@")) for record in records for cell in record)
    assert ["count", "'=1+1", "0", "1", "0", "0", "0", "0", "1", "0"] in records
    assert "\x1b" not in out + run("table", "--", *words).out


def test_an_imported_model_has_only_probabilities(home, tmp_path, table, run):
    name = import_tiny(home, tmp_path)
    red = table("-m", name, "red", "fox")["rows"]["red"]
    assert red["counts"] is None
    assert red["probabilities"] == pytest.approx([10**-0.8, 10**-0.2])
    assert "has no counts" in run("table", "-m", name).out
    assert '"probability","red"' in run("table", "-m", name, "--csv").out


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["<s>"], "at least one word"),
        (["red", "--csv", "--json"], "not both"),
        ([f"w{n}" for n in range(101)], "up to 100 words"),
        (["red", "--add-k", "2"], "--smoothing laplace"),
    ],
)
def test_refusals(train, run, arguments, complaint):
    train(FOXES, tokenized=True)
    ran = run("table", *arguments)
    assert (ran.code, ran.out) == (1, "")
    assert complaint in ran.err
