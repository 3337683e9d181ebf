import json

import pytest

pytestmark = pytest.mark.usefixtures("real_general")

MAIL = (
    "We run kubectl daily, and kubectl is fine. Ask Okafor about the SOC2 audit. "
    "I did not recieve the report. The colour of the wardrobe is right."
)


def listed(run, *arguments):
    return json.loads(run("words", "--json", *arguments).out)["words"]


def names(run, *arguments):
    return [entry["word"] for entry in listed(run, *arguments)]


def test_unusual_words_come_as_spelled_and_commonest_first(train, run):
    train(MAIL)
    assert [(w["word"], w["count"], w["misspelling_of"]) for w in listed(run)] == [
        ("kubectl", 2, None),
        ("Okafor", 1, None),
        ("recieve", 1, "receive"),
        ("SOC2", 1, None),
    ]
    assert names(run, "KÁF") == ["Okafor"]
    assert names(run, "--misspellings") == ["recieve"]
    assert names(run, "--limit", 1) == ["kubectl"]
    assert "1 of 4" in run("words", "-n", 1).err
    assert "no unusual words with those letters" in run("words", "zzz").out


def test_a_word_is_forgotten_from_the_list(train, run):
    train(MAIL)
    assert "Okafor" in run("suggest", "Ask Oka").out
    forgotten = [w["word"] for w in listed(run, "--forget", "Okafor") if w["is_forgotten"]]
    assert forgotten == ["Okafor"]
    assert "Okafor" not in run("suggest", "Ask Oka").out


def test_tokenized_and_imported_models_are_held_against_their_language(train, run, tmp_path):
    train(MAIL, tokenized=True)
    assert names(run) == ["kubectl", "Okafor", "recieve", "SOC2"]
    run("export", tmp_path / "mail.arpa")
    run("import", tmp_path / "mail.arpa", "--name", "imported")
    [entry] = listed(run, "-m", "imported", "--misspellings")
    assert (entry["word"], entry["count"]) == ("recieve", None)
