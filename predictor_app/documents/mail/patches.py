"""Git patches inside a message: the code goes, and the text around it stays."""

import re

GIT_OPENING = r"From [0-9a-f]{7,64} Mon Sep 17 00:00:00 2001"  # git always writes this date
_HEADERS = re.compile(
    rf"^{GIT_OPENING} *\n(?P<headers>(?:[\w-]+:.*\n(?:[ \t].*\n)*+)*+)"
    rf"(?:(?P<message>(?:(?!---$|diff --git |{GIT_OPENING}).*\n)*+)(?=---$|diff --git )"
    r"(?:---\n)?)?",
    re.MULTILINE,
)
_AUTHOR = re.compile(r"^From:.*?([^\s<>@]{1,80}@[^\s<>]+)", re.MULTILINE)
_SUBJECT = re.compile(r"^Subject: (?:\[[^\]\n]*\] )?(.*(?:\n[ \t].*)*)", re.MULTILINE)
_TRAILER = re.compile(r"^[A-Z][a-z]+(?:-[a-z]+)*-by: .*\n", re.MULTILINE)
_STATISTICS = re.compile(
    r"^(?: \S+ +\| +(?:\d+ ?[+-]*|Bin .*)| \d+ files? changed.*| (?:create|delete) mode \d+ .*)\n",
    re.MULTILINE,
)
_DIFF = re.compile(
    r"^diff --git .*\n"
    r"(?:(?!-- \n)(?:[-+ @\\]|index \w+\.\.|\w+ (?:file )?mode \d|similarity index |rename \w+ "
    r"|Binary files |\n(?=[ +@])).*\n)*+"
    r"(?:\n?-- ?\n\d+\.\d.*\n|\d+\.\d+\.\d+\n)?",  # git signs with its version
    re.MULTILINE,
)


def without_patches(body: str, senders: list[str]) -> str:
    """The message of a commit stays if the sender is its author."""

    def own_message(patch: re.Match[str]) -> str:
        author, subject = _AUTHOR.search(patch["headers"]), _SUBJECT.search(patch["headers"])
        if author and author[1].lower() not in senders:
            return "\n"
        return f"\n{subject[1] if subject else ''}\n{patch['message'] or ''}\n"

    if "diff --git " not in body and " Mon Sep 17 00:00:00 2001" not in body:
        return body
    body = _HEADERS.sub(own_message, body + "\n")
    return _TRAILER.sub("", _STATISTICS.sub("", _DIFF.sub("\n", body)))
