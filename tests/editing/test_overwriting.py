import errno
import os
import stat
import struct
import subprocess
import sys

import pytest

from lm.errors import PredictorError
from predictor_app.editing.files.text_file import TextFile

ACL, ANYONE = "system.posix_acl_access", 2**32 - 1
# Linux's form of user::rw- user:1234:rw- group::--- mask::rw- other::---
_ENTRIES = (1, 6, ANYONE), (2, 6, 1234), (4, 0, ANYONE), (16, 6, ANYONE), (32, 0, ANYONE)
ONE_MORE_USER = struct.pack("<I", 2) + b"".join(struct.pack("<HHI", *each) for each in _ENTRIES)


@pytest.fixture
def path(tmp_path):
    (path := tmp_path / "diary.txt").write_text("old text")
    path.chmod(0o600)
    return path


@pytest.fixture
def link(path):
    (link := path.with_name("link.txt")).hardlink_to(path)
    return link


def set_attribute(path, name, value):
    try:
        os.setxattr(path, name, value)
    except (AttributeError, OSError):
        pytest.skip("no extended attributes here")


def test_acl_and_attributes_are_kept(path):
    set_attribute(path, ACL, ONE_MORE_USER)
    set_attribute(path, "user.tag", b"red")
    TextFile.open(path).save("new")
    assert (os.getxattr(path, ACL), os.getxattr(path, "user.tag")) == (ONE_MORE_USER, b"red")
    assert path.read_text() == "new"


def test_the_folders_default_acl_is_not_gained(path):
    set_attribute(path.parent, "system.posix_acl_default", ONE_MORE_USER)
    TextFile.open(path).save("new")
    assert ACL not in os.listxattr(path)
    assert stat.S_IMODE(path.stat().st_mode) == 0o600


def test_a_file_whose_owner_cant_be_copied_is_written_in_place(path, monkeypatch):
    def refuse(*_):
        raise PermissionError(errno.EPERM, "not permitted")

    monkeypatch.setattr(os, "fchown", refuse)
    inode = path.stat().st_ino
    TextFile.open(path).save("new")
    assert (path.stat().st_ino, path.read_text()) == (inode, "new")
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize("text", ["", "new", "new text", "a longer new text"])
def test_hard_links_get_the_new_text(path, link, text):
    TextFile.open(path).save(text)
    assert [file.read_text() for file in path.parent.iterdir()] == [text, text]
    assert link.samefile(path)


@pytest.mark.parametrize("text", ["new", "a longer new text"])
@pytest.mark.parametrize("step", range(3))
def test_a_full_disk_leaves_a_linked_file_whole(path, link, monkeypatch, text, step):
    steps = iter(range(9))

    def sync(_):
        if next(steps) == step:
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", sync)
    with pytest.raises(PredictorError, match="no space left"):
        TextFile.open(path).save(text)
    assert [file.read_text() for file in path.parent.iterdir()] == ["old text"] * 2


def test_a_kill_while_writing_in_place_leaves_a_private_spare_copy(path, link):
    code = (
        "import os, sys, pathlib; from predictor_app.editing.files.overwriting import overwrite\n"
        "steps = iter([False, True]); os.fsync = lambda _: next(steps) and os._exit(9)\n"
        "overwrite(pathlib.Path(sys.argv[1]), b'a longer new text')"
    )
    assert subprocess.run([sys.executable, "-c", code, path], check=False).returncode == 9
    [spare] = path.parent.glob("diary.txt.saving-*~")
    assert (spare.read_text(), stat.S_IMODE(spare.stat().st_mode)) == ("a longer new text", 0o600)


def test_a_private_file_that_was_deleted_comes_back_private(path):
    file = TextFile.open(path)
    path.unlink()
    file.save(file.text)
    assert (path.read_text(), stat.S_IMODE(path.stat().st_mode)) == ("old text", 0o600)
