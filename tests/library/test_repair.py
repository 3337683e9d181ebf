import errno
import os
import shutil

import pytest

from lm.errors import PredictorError
from predictor_app.library.models import Library
from tests.documents.mail_builders import write_tree
from tests.library.stored_words import words


@pytest.fixture
def drive(update, tmp_path):
    drive = write_tree(tmp_path / "drive", {"a.txt": b"Mr. Lee buys 2 quinces."})
    here = write_tree(tmp_path / "here", {"b.txt": b"Pears weigh 5 lbs. or so.\nWe buy them."})
    update(drive, here, piped="Plums are blue.")
    return drive


def damage(*kinds):
    """Changes one byte, and leaves the file's time as it was."""
    for kind in kinds:
        (path,) = Library().folder("m").glob(f"*{kind}*")
        data, status = bytearray(path.read_bytes()), path.stat()
        data[len(data) * 7 // 8] ^= 1
        path.write_bytes(data)
        os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))


def test_whole_text_outlives_its_list_of_sources(run, update, drive):
    before = Library().open("m").manifest.words
    shutil.rmtree(drive)
    damage(".sources")
    ran = run(*run("models", "show", "m").err.partition("predictor ")[2].split())
    assert (ran.code, "Kept 2 texts" in ran.out) == (0, True)
    assert {"quinces", "plums", "pears"} <= words()
    assert Library().open("m").manifest.words == before
    write_tree(drive, {"a.txt": b"Mr. Lee buys 2 quinces."})
    summary = update()
    assert (summary.manifest.words, summary.tally.recovered) == (before, 1)


def test_whole_text_outlives_its_manifest_too(update, drive, tmp_path):
    damage(".sources", "model.json")
    update(tmp_path / "here")
    assert {"quinces", "plums", "pears"} <= words()
    assert len(Library().sources("m")) == 3


@pytest.mark.parametrize(
    ("kinds", "named"), [([".text"], r"a\.txt"), ([".text", ".sources"], "2 whose names")]
)
def test_lost_text_is_named_before_anything_is_deleted(update, drive, kinds, named):
    shutil.rmtree(drive)
    damage(*kinds)
    before = sorted(Library().folder("m").iterdir())
    with pytest.raises(PredictorError, match=f"(?s){named}.*--discard-lost"):
        update()
    assert sorted(Library().folder("m").iterdir()) == before
    assert update(discard_lost=True).manifest.sources == 1


@pytest.mark.parametrize("kind", [".ngrams", ".text"])
def test_a_changed_byte_in_a_large_file_is_found(run, update, tmp_path, monkeypatch, kind):
    monkeypatch.setattr("lm.storage.container.ALWAYS_CHECKED_BYTES", 0)
    update(write_tree(tmp_path / "here", {"b.txt": b"We buy pears."}))
    damage(kind)
    assert "fails its checksum" in run("models", "show", "m").err
    assert update().rebuilt
    assert run("models", "show", "m").code == 0


@pytest.mark.parametrize("writes_that_fit", range(3))
def test_a_rename_on_a_full_disk_is_all_or_nothing(run, drive, monkeypatch, writes_that_fit):
    Library().select("m")
    writes = iter(range(writes_that_fit))

    def fsync(descriptor):
        if next(writes, None) is None:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, "fsync", fsync)
    ran = run("models", "rename", "m", "work")
    expected = "m" if ran.code else "work"
    assert (Library().names(), Library().active()) == ([expected], expected)
    assert bool(ran.code) == (writes_that_fit == 0)
