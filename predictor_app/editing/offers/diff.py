"""The words of the change that a commit message is about, as a context for its offers."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from lm.mixture.window import AFTER_CURSOR
from lm.redaction import redact_chunk, redact_text
from predictor_app.library.selection.learnable import holds_secrets

_MOST_LINES, _LONGEST_LINE = 5_000, 300
_FILE = re.compile(r"diff --(?:git .* \"?\w/|cc )(.+?)\"?$")
_STATUS = re.compile(r".\t(?:[^:]+: +)?(?:.* -> )?(.+)")  # "#\tmodified:   parser.py"
_SECRET_VALUE = re.compile(r"(?i)(pass|pwd|secret|token|key|credential|auth)[\w\"'\]]* *[:=(,].*")
_NAME = re.compile(r"<\w+>|[^\W\d_][\w'’]*(?:\.[a-z]{1,4}\b(?!\())?")
_PARTS = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")


def diff_words(lines: Sequence[str], mark: str) -> str:
    """`lines` are git's: its comments, which begin with `mark`, and perhaps a diff.

    What comes last counts most, so the order is: removed lines, added lines, names of files.
    """
    removed: list[str] = []
    added, files, is_secret = [], [], False
    for line in (line[:_LONGEST_LINE] for line in lines[:_MOST_LINES]):
        if found := _FILE.match(line) or (line.startswith(mark) and _STATUS.match(line)):
            files.append(Path(found[1]).name)
            is_secret = holds_secrets(Path("/", found[1]))
        elif line.startswith("@@") and not is_secret:
            added.append(line.rpartition("@@")[2])
        elif line[:1] in ("+", "-") and line[:4] not in ("+++ ", "--- ") and not is_secret:
            (added if line[0] == "+" else removed).append(line[1:])
    names = "\n\n".join(dict.fromkeys(_sentences(files)))[: AFTER_CURSOR // 10]
    new = dict.fromkeys(_sentences(added))
    old = (one for one in dict.fromkeys(_sentences(removed)) if one not in new)
    text = "\n\n".join([*new, ""])[: AFTER_CURSOR * 3 // 4].rpartition("\n\n")[0]
    earlier = "\n\n".join([*old, ""])[: AFTER_CURSOR * 9 // 10 - len(text + names)].rpartition(
        "\n\n"
    )[0]
    return f"{earlier}\n\n{text}\n\n{names}".strip()


def _sentences(lines: list[str]) -> Iterator[str]:
    """Each line's names, whole and then in their parts. Secrets go before names are taken apart."""
    hidden = redact_text("\n".join(_SECRET_VALUE.sub(r"\1", line) for line in lines))
    for line in hidden.split("\n"):
        names = _NAME.findall(" ".join(map(redact_chunk, line.split())))
        if names := [name for name in names if name[0] != "<"]:
            yield " ".join(["=", *names])  # so that no line of code passes for a sentence's start
        for name in filter(str.isascii, names):
            parts = _PARTS.findall(name.partition(".")[0])
            if "'" not in name and (len(parts) > 1 or "." in name):
                yield " ".join(parts).lower()
