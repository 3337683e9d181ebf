"""format_2_leaky/ is a model in which the release of format 2 stored what it should not have."""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from predictor_app.library.manifest import Exclusion, Manifest
from predictor_app.library.models import Library
from tests.documents.mail_builders import ANN, BOB, letter, write_tree
from tests.library.stored_words import stored_bytes, words

REFUSED = {
    "aB3-bank.txt": "a password tool's file",
    "mail.mbox": "has other people's mail",
    "passwords.txt": "named like a store of secrets",
    "diary.txt": "excluded",
}


def refused(run):
    listed = json.loads(run("models", "show", "m", "--json").out)["refused"]
    return {Path(each["path"]).name: each["reason"] for each in listed}


def test_they_are_pointed_out_and_stay_until_the_advised_command(home, run):
    shutil.copytree(Path(__file__).with_name("format_2_leaky"), home.folder("models") / "m")
    assert refused(run) == REFUSED
    assert b"plumtastic" in stored_bytes(home)
    assert "predictor models drop m --refused" in run("models", "refresh", "m").out
    assert (refused(run), len(Library().sources("m"))) == (REFUSED, 6)
    assert not [secret for secret in (b"plumtastic", b"abna") if secret in stored_bytes(home)]
    advice = run("models", "show", "m").out.rpartition("predictor ")[2]
    assert run(*advice.split()).code == 0
    assert refused(run) == {}
    assert {"quinces", "pears", "walruses", "tigerlilly", "marmosets", "seals"} & words() == {
        "quinces",
        "pears",
    }


@pytest.fixture
def folder(home, update, tmp_path):
    """A model that read every file of this folder, as an earlier release would have."""
    files = {
        "notes.txt": b"We buy quinces.",
        "passwords.txt": b"bank tigerlilly",
        "Sent/1.eml": letter("Medlars ripen late."),
        "Inbox/2.eml": letter("Seals swim.", BOB, ANN),
    }
    folder = write_tree(tmp_path / "Documents", files)
    manifest = update(folder, include=["*", "passwords.txt"], senders=["anyone"]).manifest
    roots = (replace(manifest.roots[0], include=(), senders=()),)
    replace(manifest, roots=roots, token_format=2).write(home.model_folder("m"))
    return folder


def test_training_on_their_folder_deletes_none_and_reads_none_again(update, run, folder):
    (folder / "passwords.txt").write_text("bank marmosets")
    update(folder)
    assert not update(folder).rebuilt
    assert refused(run).keys() == {"passwords.txt", "2.eml"}
    assert {"tigerlilly", "seals", "marmosets"} & words() == {"tigerlilly", "seals"}


def test_the_user_s_choices_settle_them(update, run, folder):
    update(folder, senders=[ANN])
    assert (refused(run).keys(), "seals" in words()) == ({"passwords.txt"}, False)
    update(drop="passwords.txt")
    assert (refused(run), "tigerlilly" in words()) == ({}, False)


def test_an_earlier_exclusion_holds_under_its_root():
    root = {"path": "/media/notes", "include": [], "exclude": ["*.pdf"]}
    stored = {"generation": "", "order": 3, "tokenized": False, "languages": [], "dropped": []}
    manifest = Manifest.from_values(stored | {"roots": [root]})
    assert manifest.excluded == (Exclusion("/media/notes", "*.pdf"),)
