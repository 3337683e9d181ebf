"""The one rule for what may be learned, for `train`, the editor and the language server.

A path that the user names is read. Any other file, whether found in a folder or saved in an editor,
is learned only if neither it nor a folder on the way to it has a reason to be left out.
"""

import os
import re
import tempfile
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from predictor_app.documents import not_prose
from predictor_app.documents.folders import Globs
from predictor_app.documents.mail import layout as mail_layout
from predictor_app.documents.secret_names import names_folder_of_secrets, names_secrets
from predictor_app.library.home import Home
from predictor_app.library.manifest import Exclusion, Manifest, Root, real_path

# The reasons, worded to follow "Not learned: " or a file's name. `not_prose` has more.
SECRETS, SECRET_TOOL = "named like a store of secrets", "a password tool's file"
TEMPORARY, HIDDEN, LITTER = "in a temporary folder", "hidden", "a backup or a tool's file"
EXCLUDED, DROPPED, NOT_INCLUDED = "excluded", "dropped", "outside --include"
UNREPORTED = frozenset({HIDDEN, LITTER, NOT_INCLUDED})  # too many in any folder to be worth a line

# Git reuses these for each commit, and fills them with its own comments.
GIT_MESSAGES = re.compile(r"[A-Z]+_EDITMSG|(?:MERGE|SQUASH)_MSG|EDIT_DESCRIPTION")
_BACKUPS_AND_LOCKS = re.compile(r"(?is)~\$.*|#.*#|.*(?:~|\.(?:bak|orig|swp|tmp))|thumbs\.db")
_TOOL_FOLDERS = frozenset("CVS RCS _darcs node_modules __pycache__ site-packages __MACOSX".split())
# Where password managers and the like put a decrypted file while it is being edited.
_SECRET_TOOL_FOLDERS = re.compile(
    r"(?:pass|passage|lpass)\.[A-Za-z0-9]{4,}|gopass-edit\d*|ansible-local-\w+"
)
_KEY_FOLDERS = frozenset(".ssh .gnupg .aws .kube .docker .password-store .passage".split())
_KEY_FILES = re.compile(r"\.env(?:rc|\..*)?|[._]netrc|\.(?:pgpass|authinfo|npmrc|pypirc|my\.cnf)")
# In a temporary folder: the random names of sops, ansible-vault and `mktemp`.
_UNNAMED_TEMPORARY = re.compile(r"\d{6,}|tmp\.\w{6,}|tmp[a-z0-9_]{8}(?:\.ya?ml)?")
_IN_MEMORY = ("/dev/shm", "/run", "/var/run")
# Drives and network shares, which desktops mount under /run.
_MOUNTED = re.compile(r"/run/(?:media|host|mount|user/\d+/(?:gvfs|doc|kio-fuse-\w+))/")


class Rule:
    """The rule, with what one model's user has named, excluded and dropped."""

    def __init__(self, manifest: Manifest | None, home: Home) -> None:
        manifest = manifest or Manifest("", 1, tokenized=False)
        self.matched: set[Exclusion] = set()  # those that have left something out so far
        self._dropped = set(manifest.dropped)
        self._exclusions: dict[str, list[tuple[Exclusion, Globs]]] = {}
        for each in manifest.excluded:
            self._exclusions.setdefault(each.folder, []).append((each, Globs([each.glob])))
        self._places = {root: os.path.realpath(root.location) for root in manifest.roots}
        self._roots = {place: root for root, place in self._places.items()}
        self._temporary = _temporary_folders(home)

    def of_entry(self, root: Root, relative: str, is_folder: bool) -> str:
        """Why a walk of `root` leaves out the entry at `/some/path`; "" if it does not."""
        path = Path(self._places[root] + relative)
        reason = self._of_name(path, is_folder, root, relative)
        if not reason and os.path.islink(path):  # noqa: PTH114 (never raises)
            target = real_path(path)  # what is left out stays so under another name
            reason = self.of_choices(target) or (SECRETS if holds_secrets(target) else "")
        return reason

    def of_save(self, path: Path) -> str:
        """Why a file that was saved in an editor is not learned; "" if it is."""
        real = real_path(path)
        if str(real) in self._roots:
            return ""
        return self._of_saved(real) or self.of_choices(Path(os.path.abspath(path)))  # noqa: PTH100

    def of_choices(self, path: Path) -> str:
        """Whether the user has excluded or dropped it, or a folder around it, and not named it."""
        for place in (path, *path.parents):
            if str(place) in self._roots:
                break
            if reason := self._of_choice(place):
                return reason
        return ""

    def _of_saved(self, path: Path) -> str:
        """As a walk from the named folder around it, or else from the user's home or the top."""
        if any(_SECRET_TOOL_FOLDERS.fullmatch(folder.name) for folder in path.parents):
            return SECRET_TOOL
        root = next((self._roots[str(up)] for up in path.parents if str(up) in self._roots), None)
        if root is None or self._places[root] in self._temporary:
            root, top = Root(""), real_path(Path.home())
            top = top if top in path.parents else Path(path.anchor)
            if str(top) in self._temporary:
                return TEMPORARY
        else:
            top = Path(self._places[root])
        relative, parts = "", path.relative_to(top).parts
        for name in parts:
            relative += f"/{name}"
            place = top / relative[1:]
            is_drive = str(place) in self._temporary and _MOUNTED.match(str(path))
            if not is_drive and (reason := self._of_name(place, place != path, root, relative)):
                return reason
        is_bookkeeping = not mail_layout.without_bookkeeping(path.parent, [path.name])
        return LITTER if is_bookkeeping else self.of_choices(path)

    def _of_name(self, path: Path, is_folder: bool, root: Root, relative: str) -> str:
        name = path.name
        if reason := self._of_choice(path):
            return reason
        if name.startswith(".") and not mail_layout.is_maildir_subfolder(path):
            return HIDDEN
        if name in _TOOL_FOLDERS or _BACKUPS_AND_LOCKS.fullmatch(name):
            return LITTER
        if is_folder:
            if str(path) in self._temporary:
                return TEMPORARY
            return SECRETS if _is_folder_of_secrets(name) else ""
        included, by_kind = _included(root.include)
        if included and not included.match_it_or_folder(relative):
            return NOT_INCLUDED
        if GIT_MESSAGES.fullmatch(name):
            return LITTER
        if names_secrets(name) and name not in root.include:
            return SECRETS
        kind = not_prose.kind_of(name)
        is_asked_for = kind and (by_kind.match(relative) or mail_layout.is_in_mail_store(path))
        return "" if is_asked_for else kind or ""

    def _of_choice(self, path: Path) -> str:
        if str(path) in self._dropped:
            return DROPPED
        matching = {
            exclusion
            for folder in (path.parents if self._exclusions else ())
            for exclusion, globs in self._exclusions.get(str(folder), ())
            if globs.match(f"/{path.relative_to(folder).as_posix()}")
        }
        self.matched |= matching
        return EXCLUDED if matching else ""


def holds_secrets(path: Path) -> bool:
    """Whether no copy of its text may be kept, not even as a draft."""
    return any(map(_holds_secrets, {path.absolute(), real_path(path)}))


def _holds_secrets(path: Path) -> bool:
    kind = not_prose.kind_of(path.name)
    if kind == "key file" or names_secrets(path.name) or _KEY_FILES.fullmatch(path.name):
        return True
    folders = [folder.name for folder in path.parents]
    if any(name in _KEY_FOLDERS or _is_folder_of_secrets(name) for name in folders):
        return True
    around = set(map(str, path.parents))
    if around & {*_runtime_folders()} and not _MOUNTED.match(str(path)):
        return True  # a tool that avoids the disk means its text to stay off it
    is_unnamed = any(map(_UNNAMED_TEMPORARY.fullmatch, [path.name, *folders[:1]]))
    return (is_unnamed or kind == "data") and bool(around & {*_scratch_folders()})


def _is_folder_of_secrets(name: str) -> bool:
    return names_folder_of_secrets(name) or bool(_SECRET_TOOL_FOLDERS.fullmatch(name))


@cache
def _included(include: tuple[str, ...]) -> tuple[Globs, Globs]:
    """All the globs, and those such as `*.json` that ask for a kind; `drafts/*` says just where."""
    return Globs(include), Globs(glob for glob in include if Path(glob).name.strip("*."))


def _temporary_folders(home: Home) -> set[str]:
    """In a sandbox, all may lie under /tmp, data directory included, with a TMPDIR of its own."""
    own, data = os.path.realpath(tempfile.gettempdir()), real_path(home.path)
    scratch = {one for one in _scratch_folders() if one == own or Path(one) not in data.parents}
    return {*scratch, *_runtime_folders()}


def _scratch_folders() -> Iterator[str]:
    return map(os.path.realpath, (tempfile.gettempdir(), "/tmp", "/var/tmp", "/var/folders"))


def _runtime_folders() -> Iterator[str]:
    return map(os.path.realpath, filter(None, (*_IN_MEMORY, os.environ.get("XDG_RUNTIME_DIR"))))
