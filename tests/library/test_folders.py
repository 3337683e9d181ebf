import os
import sys
from functools import partial

import pytest

from predictor_app.documents import UnreadableError, read_file
from predictor_app.documents.folders import Skipped, walk
from predictor_app.library.home import Home
from predictor_app.library.manifest import Exclusion, Manifest, Root
from predictor_app.library.selection.learnable import EXCLUDED, UNREPORTED, Rule

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs links and pipes")


def make(root, *names):
    for name in names:
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text("warm tea")


def walked(root, include=(), exclude=()):
    roots = (Root(str(root), tuple(include)),)
    excluded = tuple(Exclusion.of(glob, str(root)) for glob in exclude)
    rule = Rule(Manifest("", 1, False, roots=roots, excluded=excluded), Home.default())
    items = walk(root, partial(rule.of_entry, roots[0]))
    return [item for item in items if getattr(item, "reason", "") not in {*UNREPORTED, EXCLUDED}]


def found(root, **globs):
    return [
        f"{item.path.relative_to(root).as_posix()}: {item.reason}"
        if isinstance(item, Skipped)
        else item.relative_to(root).as_posix()
        for item in walked(root, **globs)
    ]


def test_order_and_litter(tmp_path):
    make(tmp_path, "z.txt", "b/inner.md", "a.unknown", "README")
    make(tmp_path, ".git/a", ".a.txt", "CVS/a", "node_modules/a.md", "~$a.docx", "a.txt~", "#a#")
    assert found(tmp_path) == ["README", "a.unknown", "b/inner.md", "z.txt"]


@pytest.mark.parametrize("name", [".hidden", "a.py", "~$a.docx"])
def test_root_file_is_taken_whatever_its_name(tmp_path, name):
    make(tmp_path, name)
    assert walked(tmp_path / name, ["*.md"], ["*"]) == [tmp_path / name]


def test_hidden_root_folder_is_walked(tmp_path):
    make(tmp_path, ".notes/a.txt")
    assert found(tmp_path / ".notes") == ["a.txt"]


def test_what_is_not_prose_must_be_asked_for(tmp_path):
    make(tmp_path, "a.JPG", "b.py", "c.json.gz", "keys/id_rsa")
    key = "keys/id_rsa: key file"
    assert found(tmp_path) == ["a.JPG: picture", "b.py: source code", "c.json.gz: data", key]
    assert found(tmp_path, include=["*.py", "keys/*"]) == ["b.py", key]


@pytest.mark.parametrize(
    ("globs", "expected"),
    [
        ({"include": ["*.md"]}, ["Old/b.md", "a.MD"]),
        ({"include": ["**/*.md"]}, ["Old/b.md", "a.MD"]),
        ({"include": ["old/*"]}, ["Old/b.md"]),
        ({"include": ["./old/"]}, ["Old/b.md"]),
        ({"exclude": ["old/"]}, ["a.MD", "c [1].txt"]),
        ({"exclude": ["c [1].txt", "OLD/*.md"]}, ["a.MD"]),
        ({"include": ["*.md"], "exclude": ["b.*"]}, ["a.MD"]),
    ],
)
def test_globs(tmp_path, globs, expected):
    make(tmp_path, "a.MD", "Old/b.md", "c [1].txt")
    assert found(tmp_path, **globs) == expected


@posix_only
def test_links_are_followed_but_nothing_comes_twice(tmp_path):
    make(tmp_path, "root/a.txt", "outside/b.txt", "neighbour.txt")
    root = tmp_path / "root"
    links = {"again.txt": "a.txt", "broken": "gone", "loop": ".", "up": ".."}
    for name, target in (links | {"out": "../outside", "out2": "../outside"}).items():
        (root / name).symlink_to(target)
    assert found(root) == ["a.txt", "broken: not found", "out/b.txt"]


@posix_only
def test_pipe_is_never_opened(tmp_path):
    os.mkfifo(tmp_path / "pipe.txt")
    assert found(tmp_path) == ["pipe.txt: not a regular file"]
    with pytest.raises(UnreadableError, match="not a regular file"):
        read_file(tmp_path / "pipe.txt")


def test_folder_that_cannot_be_listed(tmp_path, monkeypatch):
    def scandir(path, real=os.scandir):
        if path == tmp_path / "locked":
            raise PermissionError(13, "Permission denied")
        return real(path)

    make(tmp_path, "locked/a.txt", "z.txt")
    monkeypatch.setattr(os, "scandir", scandir)
    assert found(tmp_path, include=["*.txt"]) == ["locked: permission denied", "z.txt"]


def test_missing_root(tmp_path):
    assert walked(tmp_path / "gone") == [Skipped(tmp_path / "gone", "not found", True)]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
def test_name_that_is_not_utf8(tmp_path):
    make(tmp_path, os.fsdecode(b"caf\xe9.txt"))
    [path] = walked(tmp_path, ["*.txt"])
    assert read_file(path).text == "warm tea"
