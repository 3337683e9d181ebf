import pytest

from predictor_app.editing.open_file import OpenFile
from predictor_app.editing.text_file import TextFile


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
