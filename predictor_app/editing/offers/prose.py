"""Tells prose from what takes no offers: code, addresses, front matter and git's comments."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from pathlib import PurePath

from predictor_app.library.selection.learnable import GIT_MESSAGES

_GIT_COMMENT_MARKS = "#;@!$%^&|:"  # those that git's core.commentChar=auto chooses from
_SCISSORS = " ------------------------ >8 ------------------------"
# A fence may stand in a quotation or open a list item.
_FENCE = re.compile(r"[\s>]*(?:(?:[-*+]|\d{1,9}[.)])\s+)?(`{3,}(?=[^`]*$)|~{3,})(.*)")
_FRONT_MATTER = {"---": ("---", "..."), "+++": ("+++",)}
_SETTING = re.compile(r"""\s*$|[\s#\[-]|["']?[\w .-]{1,40}["']?\s?[:=]""")
_BACKTICKS = re.compile(r"(?<![\\`])`+")
_IN_ADDRESS = re.compile(
    r"[a-z]://|\bwww\.|\bmailto:|\w@[\w.-]*$|\]\([^)]*$|\w\.(?:com|org|net|ru)/", re.IGNORECASE
)
_TEX_QUOTES = re.compile(r"``|`(?=[^`]*')")
# As for Pandoc, a formula has no space inside its first dollar. One before a digit is a price.
_OPEN_FORMULA = re.compile(
    r"(?:[^$\\`]|\\.|`[^`]*+`|\$\$[^$]++\$\$|(?<!\w)\$[^\s$][^$]*+(?<!\s)\$|(?<=\w)\$|\$[\s\d])*+"
    r"\$\$?(?![^$]*(?<![\\{\w])[^\W\d]{3,} [^\W\d]{2})[^$]*"  # two plain words are prose again
)
_LINK_DEFINITION = re.compile(r" {0,3}\[[^\]^]+\]:\s*\S*$")
_LONGEST_SPAN = 2000  # of a line, this much before the cursor is searched


@dataclass(frozen=True)
class Block:
    """What kind of block is open at the start of a line."""

    comment_mark: str = ""  # set throughout a commit message
    is_markdown: bool = True  # in plain text, ~~~ underlines, `` quotes and $ is money
    is_first_line: bool = True
    fence: str = ""  # the backticks or tildes that opened a code block
    front_matter: str = ""  # the line that opened it
    is_cut_off: bool = False  # below git's scissors line

    def after(self, line: str) -> "Block":
        """The block that is open on the next line."""
        if self.is_first_line:
            block, opener = replace(self, is_first_line=False), line.strip("\ufeff \t")
            opens = opener in _FRONT_MATTER and not self.comment_mark
            return replace(block, front_matter=opener) if opens else block.after(line)
        if self.front_matter:
            # A line of prose shows that the dashes above were only a rule.
            ends = line.rstrip() in _FRONT_MATTER[self.front_matter] or not _SETTING.match(line)
            return replace(self, front_matter="") if ends else self
        if self.comment_mark and line.startswith(self.comment_mark + _SCISSORS):
            return replace(self, is_cut_off=True)
        if self.is_markdown and line.count("$$") == 1 and self.fence in ("", "$$"):
            return replace(self, fence="$$" * (not self.fence and line.lstrip().startswith("$$")))
        if self.fence == "$$" and not line.strip():  # as in TeX, a blank line ends a formula
            return replace(self, fence="")
        if not (found := self._fence_in(line)):
            return self
        if not self.fence:
            return replace(self, fence=found[1])
        closes = found[1].startswith(self.fence) and not found[2].strip()
        return replace(self, fence="") if closes else self

    def _fence_in(self, line: str) -> re.Match[str] | None:
        may_have = "```" in line or ("~~~" in line and self.is_markdown)
        return _FENCE.match(line[:_LONGEST_SPAN]) if may_have else None

    def is_comment(self, line: str) -> bool:
        return self.is_cut_off or bool(self.comment_mark and line.startswith(self.comment_mark))

    def is_prose(self, line: str, column: int) -> bool:
        """Whether a cursor on a line that starts in this block is in prose."""
        if self.fence or self.front_matter or self.is_comment(line):
            return False
        start = line[max(0, column - _LONGEST_SPAN) : column]
        chunk = start.rpartition(" ")[2]
        if self._fence_in(line) or _LINK_DEFINITION.match(start):
            return False
        if not self.is_markdown:
            start = _TEX_QUOTES.sub("", start)
        elif "$" in start and _OPEN_FORMULA.fullmatch(start):
            return False
        return not (_IN_ADDRESS.search(chunk) or ("`" in start and _is_in_code_span(start)))


def is_commit_message(name: str, language: str = "") -> bool:
    """`language` is an editor's name for the file's type."""
    is_named = GIT_MESSAGES.fullmatch(PurePath(name).name) is not None
    return is_named or language.replace("-", "").replace("_", "") == "gitcommit"


def comment_mark(lines: Sequence[str]) -> str:
    """What begins a commit message's comments. Git's own have a line with nothing else on it."""
    marks = (line for line in lines if len(line) == 1 and line in _GIT_COMMENT_MARKS)
    return next(marks, "#")


def message_lines(lines: Sequence[str], mark: str) -> list[str]:
    """A commit message down to the scissors line, with an empty line for each comment."""
    kept = takewhile(lambda line: not line.startswith(mark + _SCISSORS), lines)
    return ["" if line.startswith(mark) else line for line in kept]


def _is_in_code_span(start: str) -> bool:
    opener = ""
    for run in _BACKTICKS.finditer(start):
        if opener:
            opener = "" if run[0] == opener else opener
        elif not start[run.start() - 1 : run.start()].isalnum():  # not an apostrophe: don`t
            opener = run[0]
    return bool(opener)
