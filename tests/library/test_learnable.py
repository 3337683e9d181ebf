import os
import shutil
import tempfile
from dataclasses import replace
from pathlib import Path

import pytest

from lm.errors import PredictorError
from predictor_app import Predictor
from predictor_app.documents.secret_names import names_folder_of_secrets, names_secrets
from predictor_app.library.models import Library
from predictor_app.library.selection.changes import is_deleted
from predictor_app.library.selection.learnable import Rule, holds_secrets
from predictor_app.views.models import summary_view
from tests.documents.mail_builders import ANN, BOB, letter, mailbox, write_tree
from tests.library.stored_words import stored_bytes, words

NOTES, DIARY = b"We buy quinces.", b"Walruses are my weakness."


@pytest.fixture
def documents(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return write_tree(tmp_path / "Documents", {"notes.txt": NOTES, "private/diary.txt": DIARY})


def test_a_folder_of_notes_diary_passwords_and_mail_teaches_the_notes_and_own_mail(
    home, run, documents
):
    mail = mailbox(
        letter("Medlars ripen late.", headers="X-Gmail-Labels: Sent\n"),
        letter("Seals swim.", BOB, ANN),
    )
    write_tree(documents, {"passwords.txt": b"bank tigerlilly", "All mail.mbox": mail})
    ran = run("train", "Documents", "--exclude", "Documents/private")
    assert "passwords.txt: named like a store of secrets" in ran.out
    assert f"learned 1 message from {ANN}" in ran.out
    predictor = Predictor.open()
    offers = [predictor.suggest(start)[0].word for start in ("We buy qui", "Med")]
    assert offers == ["quinces", "Medlars"]
    assert not [w for w in (b"walruses", b"tigerlilly", b"seals") if w in stored_bytes(home)]


@pytest.mark.parametrize(
    "given",
    [
        "private",
        "Documents/private",
        "./Documents/private/",
        "{documents}/private",
        "{documents}/private/diary.txt",
        "~/Documents/private",
        "Documents/PRIV*",
        "Documents/*/diary.txt",
        "Documents/../Documents/private",
        "link/private",
    ],
)
def test_an_exclusion_may_be_a_path(update, documents, monkeypatch, given):
    monkeypatch.setenv("HOME", str(documents.parent))
    documents.with_name("link").symlink_to(documents)
    summary = update("Documents", exclude=[given.format(documents=documents)])
    assert (summary.manifest.sources, summary.tally.unused_excludes) == (1, [])
    assert "quinces" in words()


def test_a_path_from_above_the_folder_is_understood_in_any_working_directory(
    update, documents, monkeypatch
):
    monkeypatch.chdir(documents / "private")
    assert update(documents, exclude=["Documents/private"]).manifest.sources == 1


def test_a_path_excludes_only_that_place(update, documents):
    write_tree(documents, {"club/private/minutes.txt": b"Badgers met."})
    update(documents, exclude=["Documents/private"])
    assert {"badgers", "walruses"} & words() == {"badgers"}


def test_an_exclusion_beats_a_path_of_the_same_command(update, documents):
    update(*documents.iterdir(), exclude=["private"])
    assert "walruses" not in words()


def test_an_exclusion_that_matches_nothing_gets_a_note(update, documents):
    for _ in range(2):
        shown = summary_view(update(documents, exclude=["privat", "*.txt.bak", "diary*"])).plain
        assert "--exclude privat matched nothing." in shown
        assert "diary* matched" not in shown


@pytest.mark.parametrize("how", ["exclude", "exclude later", "drop"])
def test_only_naming_the_file_brings_it_back(home, update, documents, how):
    diary = documents / "private" / "diary.txt"
    if how != "exclude":
        update(documents)
        update(documents, diary, saved=[diary])
    update(drop="diary.txt") if how == "drop" else update(documents, exclude=["diary.txt"])
    (documents / "alias.txt").symlink_to(diary)
    diary.write_bytes(DIARY + b" Again.")
    reason = update(saved=[diary]).why_not_learned(diary)
    assert reason == ("dropped" if how == "drop" else "excluded")
    update(diary.parent)
    update(documents, include=["*.txt"])
    update(documents, exclude=["other"])
    update(documents.parent)
    update(piped="Other words.", drop=str(documents))
    update(documents)
    assert b"walruses" not in stored_bytes(home)
    update(diary)
    assert "walruses" in words()


SECRET_NAMES = (
    "passwords.txt Passwords.DOCX seed.txt my_passwords_2024.md bank-password.txt pw.txt "
    "github-recovery-codes.txt Backup-codes-ann.txt seed-phrase.pdf wallet_seed.txt secrets.md "
    "apiKeys.txt MyPasswords.txt credentials.txt logins.odt KeePass-export.html 2fa.txt "
    "Пароли.txt пароли_от_банка.txt Passwörter.txt Zugangsdaten.md mots-de-passe.txt "
    "contraseñas.txt passwords.txt.gz passwords"
)
PROSE_NAMES = (
    "The-Secret-Garden.txt seed-catalogue.md password-policy.md tokens.txt keys-to-success.txt "
    "passage.txt compass.md work.txt pinboard.md Ключи-от-неба.txt 2024.txt bank.txt my-list.md"
)


@pytest.mark.parametrize("name", SECRET_NAMES.split())
def test_names_of_stores_of_secrets(name):
    assert names_secrets(name)


@pytest.mark.parametrize("name", PROSE_NAMES.split())
def test_names_of_prose(name):
    assert not names_secrets(name)
    assert not names_folder_of_secrets(name)


def test_a_store_of_secrets_is_learned_only_by_name(update, documents):
    write_tree(documents, {"seed.txt": b"Tigers sleep.", "Passwords/bank.txt": b"Lilies grow."})
    summary = update(documents, include=["*.txt"])
    assert [Path(path).name for path, _ in summary.tally.skipped] == ["Passwords", "seed.txt"]
    assert not {"tigers", "lilies"} & words()
    update(documents / "seed.txt")
    assert "tigers" in words()


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("Documents/new.md", ""),
        ("elsewhere/letter", ""),
        (".env", "hidden"),
        (".ssh/config", "hidden"),
        ("Documents/.secret/a.txt", "hidden"),
        ("repo/.git/COMMIT_EDITMSG", "hidden"),
        ("bare.git/MERGE_MSG", "a backup or a tool's file"),
        ("app/node_modules/x/README.md", "a backup or a tool's file"),
        ("a.txt.bak", "a backup or a tool's file"),
        ("prod.env", "key file"),
        ("settings.json", "data"),
        ("passwords.txt", "named like a store of secrets"),
        ("pass.Xy12/aB3-bank.txt", "a password tool's file"),
        ("{temporary}/mutt-1234", "in a temporary folder"),
        ("{temporary}/deep/er.txt", "in a temporary folder"),
        ("runtime/note.txt", "in a temporary folder"),
    ],
)
def test_a_save_teaches_only_what_a_walk_would(home, update, documents, monkeypatch, name, reason):
    monkeypatch.setenv("XDG_RUNTIME_DIR", str(documents.with_name("runtime")))
    manifest = update(documents).manifest
    path = documents.parent / name.format(temporary=tempfile.gettempdir())
    write_tree(path.parent, {path.name: b"Marmosets chatter."})
    assert Rule(manifest, home).of_save(path) == reason
    assert update(saved=[path]).why_not_learned(path) == reason
    assert (b"marmosets" in stored_bytes(home)) == (not reason)


def test_what_the_user_named_may_be_saved_wherever_it_is(home, update, tmp_path):
    folder = write_tree(tmp_path / ".notes", {"a.md": NOTES})
    manifest = update(folder, include=["*.md", "*.log"]).manifest
    reasons = [Rule(manifest, home).of_save(folder / name) for name in ("b.log", "b.txt")]
    assert reasons == ["", "outside --include"]


def test_a_drive_under_run_is_not_temporary(home):
    reasons = [Rule(None, home).of_save(Path(p)) for p in ("/run/media/a/b/c.txt", "/run/c.txt")]
    assert reasons == ["", "in a temporary folder"]


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        ("/dev/shm/anything.txt", True),
        ("/tmp/pass.Xy12/aB3-bank.txt", True),
        ("/tmp/gopass-edit4821/secret", True),
        ("/tmp/2961785413/app.txt", True),
        ("/tmp/kubectl-edit-123.yaml", True),
        ("/home/a/.ssh/config", True),
        ("/home/a/app/.env.local", True),
        ("/home/a/Passwords.md", True),
        ("/tmp/mutt-host-1000-1", False),
        ("/home/a/repo/.git/COMMIT_EDITMSG", False),
        ("/run/media/a/stick/letter.txt", False),
    ],
)
def test_files_that_get_no_draft(path, expected):
    assert holds_secrets(Path(path)) == expected


@pytest.mark.parametrize("gone", ["file", "folder"])
@pytest.mark.parametrize("is_trained_on", [False, True])
def test_saved_text_goes_with_its_file(home, update, documents, gone, is_trained_on):
    diary = documents / "private" / "diary.txt"
    update(documents / "notes.txt", *[diary.parent] * is_trained_on)
    update(saved=[diary])
    assert ("walruses" in words(), Library().deleted_saves("m")) == (True, [])
    diary.unlink() if gone == "file" else shutil.rmtree(diary.parent)
    assert Library().deleted_saves("m") == [str(diary)]
    update()
    assert b"walruses" not in stored_bytes(home)
    assert Library().deleted_saves("m") == []


def test_saved_text_stays_when_its_folder_is_renamed(update, documents):
    update(piped="Other words.")
    update(saved=[documents / "private" / "diary.txt"])
    documents.rename(documents.with_name("Papers"))
    assert len(update().tally.unreachable) == 1
    assert "walruses" in words()


def test_a_save_on_another_drive_counts_as_deleted_only_while_the_drive_is_there(update, documents):
    update(piped="Other words.")
    (saved,) = update(saved=[documents / "notes.txt"]).manifest.saved
    saved = replace(saved, is_local=False)
    (documents / "notes.txt").unlink()
    assert is_deleted(saved)
    shutil.rmtree(documents / "private")  # what is left is an empty mount point
    assert not is_deleted(saved)
    documents.rmdir()
    assert not is_deleted(saved)


def test_a_save_follows_a_rename_and_revives_no_removed_model(update, documents):
    update(piped="Other words.")
    Library().rename("m", "first")
    Library().rename("first", "work")
    assert update(saved=[documents / "notes.txt"]).name == "work"
    Library().remove("work")
    with pytest.raises(PredictorError, match="no longer a model"):
        update(saved=[documents / "notes.txt"])
    assert Library().names() == []


def test_the_work_for_many_named_paths_is_linear(update, tmp_path, monkeypatch):
    def calls(count):
        folder = write_tree(tmp_path / f"n{count}", {f"{n}.txt": NOTES for n in range(count)})
        update(*folder.iterdir(), name=folder.name, encoding="utf-8", exclude=["x"], tokenized=True)
        made, lstat = [], os.lstat
        with monkeypatch.context() as patch:
            patch.setattr(os, "lstat", lambda *given, **named: made.append(1) or lstat(*given))
            update(name=folder.name)
        return len(made)

    assert calls(80) <= 4 * calls(20)
