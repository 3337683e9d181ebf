import pytest

from predictor_app.editing.files.drafts import Draft, Drafts
from predictor_app.editing.files.open_file import OpenFile
from predictor_app.editing.files.text_file import TextFile


@pytest.fixture
def path(tmp_path):
    (path := tmp_path / "letter.txt").write_bytes(b"one\r\ntwo")
    return path


def opened(session, path):
    document, file = OpenFile(session, pytest.fail), TextFile.open(path)
    document.mark_saved(file, file.text.split("\n"))
    return document


def test_a_draft_waits_for_its_file_and_notices_a_change(session, path):
    document = opened(session, path)
    document.keep_draft(["one", "три"], 1, 3)
    document.leave_draft()
    assert OpenFile(session, pytest.fail).paths_with_drafts() == [str(path.resolve())]
    draft = (later := opened(session, path)).adopt_draft()
    assert (draft.text, draft.row, draft.column) == ("one\nтри", 1, 3)
    assert not later.has_changed_since(draft)
    path.write_text("other")
    assert opened(session, path).has_changed_since(draft)


def test_saving_elsewhere_keeps_the_line_ends_and_leaves_no_draft(session, path):
    document, lines, copy = opened(session, path), ["one", "two", "three"], path.with_name("b.txt")
    document.keep_draft(lines, 0, 0)
    assert document.is_modified(lines)
    assert not document.target(path).changed_on_disk()
    document.save(document.target(copy), lines)
    document.leave_draft()
    assert copy.read_bytes() == b"one\r\ntwo\r\nthree"
    assert not document.is_modified(lines)
    assert document.paths_with_drafts() == []


def drafts(session):
    return [file.read_text() for file in session.library.home.path.glob("drafts/*.json")]


@pytest.mark.parametrize("name", ["pass.Xy12/aB3-bank.txt", "passwords.txt"])
def test_no_draft_is_kept_of_secrets(session, tmp_path, name):
    (path := tmp_path / name).parent.mkdir(exist_ok=True)
    path.write_text("old")
    document = opened(session, path)
    document.keep_draft(["plumtastic"], 0, 0)
    document.leave_draft()
    assert drafts(session) == []


def test_an_earlier_draft_of_secrets_is_not_added_to_and_goes_at_a_save(session, tmp_path):
    (path := tmp_path / "passwords.txt").write_text("old")
    earlier = Drafts(session.library.home)
    earlier.keep(Draft("plum", str(path.resolve()), ""))
    earlier.leave()
    before, document = drafts(session), opened(session, path)
    assert document.adopt_draft().text == "plum"
    document.keep_draft(["plumtastic"], 0, 0)
    document.leave_draft()
    assert drafts(session) == before
    document.adopt_draft()
    document.save(document.file, ["plumtastic"])
    document.leave_draft()
    assert drafts(session) == []


@pytest.mark.parametrize("is_given_up", [False, True])
def test_the_last_copy_of_a_deleted_file_is_drafted(session, path, is_given_up):
    document, lines = opened(session, path), ["one", "two"]
    path.unlink()
    if is_given_up:
        document.give_up(lines)
    document.keep_draft(lines, 0, 0)
    document.leave_draft()
    assert len(drafts(session)) == (not is_given_up)
