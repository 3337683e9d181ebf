"""What programs and employers add below a message: signatures, device lines and legal notices."""

import re

from predictor_app.documents.mail import wording
from predictor_app.documents.mail.wording import any_of, entries

_LONGEST_DEVICE_LINE = 200
_LINK = re.compile(r"[<(] ?https?:[^\s<>()]* ?[>)]|https?:\S+")
_SENT_WITH = re.compile(any_of(wording.SENT_WITH))
_DEVICE = re.compile(any_of(wording.DEVICES))
_FILLERS = frozenset(entries(wording.DEVICE_FILLERS))
_OPENS_DEVICE_LINE = re.compile(
    rf"\W*(?:{_SENT_WITH.pattern}|{_DEVICE.pattern}|(?:von|mit|diese nachricht|az|나의) )"
)
_STOCK_LINE = re.compile(
    r"this e-?mail has been (?:checked|scanned) for viruses by .*|(?:virus-free\. ?)?"
    r"www\.av(?:ast|g)\.com|virus-free\."
    r"|(?:p )?please consider the environment before printing.*"
)
_LIST_FOOTER = re.compile(r"\S+ mailing list(?: -- \S+@\S+)?")

_CUES = {kind: entries(listed) for kind, listed in wording.NOTICE_CUES.items()}
# Only these make a notice: anyone may ask that a message sent by mistake be deleted.
_LEGAL_KINDS = ("heading", "secret", "addressee")
_LEGAL_CUES = [cue for kind in _LEGAL_KINDS for cue in _CUES[kind]]
_FIRST_PERSON = re.compile(rf"(?<!\S)(?:I|(?i:{any_of(wording.FIRST_PERSON)}))[ ,.'’]")
_SURE_KINDS = 5  # with so many, even "notify me" is a notice
_PARAGRAPH_BREAK = re.compile(r"\n\s*\n")
_WRAPPED_LENGTH = 55


def begins_signature(line: str, following: str) -> bool:
    """`line` has its trailing space, by which a signature's `-- ` differs from a writer's dash."""
    if line.strip() == "--":
        words = len(following.split())
        is_prose = words > 9 or (words > 4 and following.endswith((".", "?", "!")))
        return line.endswith("-- ") or not is_prose or is_device_line(following)
    if line.startswith("_____"):
        return bool(_LIST_FOOTER.fullmatch(following))
    return line.strip() in ("- --", "-----BEGIN PGP SIGNATURE-----")


def is_device_line(line: str) -> bool:
    """Such as "Sent from my iPhone", but not "Sent from my iPhone, so the photo is blurred"."""
    if len(line) > _LONGEST_DEVICE_LINE:
        return False
    lower = line.lower()
    if _STOCK_LINE.fullmatch(lower):
        return True
    if not (_OPENS_DEVICE_LINE.match(lower) and _SENT_WITH.search(lower) and _DEVICE.search(lower)):
        return False
    phrase_words = " ".join(_SENT_WITH.findall(lower))
    return all(
        len(word) < 4
        or not word.islower()
        or word in _FILLERS
        or word in phrase_words
        or _DEVICE.search(word)
        for word in re.findall(r"\w+(?:['’.]\w+)*", _LINK.sub(" ", line))
    )


def without_legal_notices(text: str) -> str:
    flat = " ".join(text.lower().split())
    if not any(cue in flat for cue in _LEGAL_CUES):
        return text
    paragraphs = _PARAGRAPH_BREAK.split(text)
    kept: list[str] = []
    run: list[str] = []  # a notice may have a heading and several paragraphs
    said: set[str] = set()
    for paragraph in [*paragraphs, ""]:
        own, rest = _split_at_notice(paragraph)
        kinds = _kinds(rest)
        is_personal = len(kinds) < _SURE_KINDS and _FIRST_PERSON.search(rest)
        is_part = (len(kinds) > 1 or "heading" in kinds) and not is_personal
        if own or not is_part:
            if not _is_notice(said):
                kept += run
            elif opening := _split_at_notice(run[0])[0]:
                kept.append(opening)
            run, said = [], set()
        if is_part:
            run.append(paragraph)
            said |= kinds
        else:
            kept.append(paragraph)
    return "\n\n".join(kept)


def _is_notice(kinds: set[str]) -> bool:
    if "secret" in kinds:  # a person may write "This message is confidential, so delete it"
        return len(kinds - {"demand"}) > 2
    return len(kinds) > 2 and not kinds.isdisjoint(_LEGAL_KINDS)


def _kinds(text: str) -> set[str]:
    flat = " ".join(text.lower().split())
    return {kind for kind, cues in _CUES.items() if any(cue in flat for cue in cues)}


def _split_at_notice(paragraph: str) -> tuple[str, str]:
    """A notice may follow the writer's last line without a gap."""
    lines = paragraph.split("\n")
    first = next((n for n, line in enumerate(lines) if _kinds(line) - {"demand", "mistake"}), 0)
    while first and len(lines[first - 1]) > _WRAPPED_LENGTH and lines[first - 1][-1] not in ".?!":
        first -= 1
    return "\n".join(lines[:first]), "\n".join(lines[first:])
