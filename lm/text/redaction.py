"""Replaces things shaped like secrets and addresses by placeholders, before they are counted."""

import re

from lm.text.phone_numbers import Span, digit_runs, phone_numbers

URL, EMAIL, SECRET, NUMBER, TOO_LONG = "<url>", "<email>", "<secret>", "<number>", "<long>"
PLACEHOLDERS = (URL, EMAIL, SECRET, NUMBER, TOO_LONG)

# Every repeat is bounded or possessive, so that no input takes quadratic time.
_VALUE = r"""(?P<value>"[^"\n]{1,80}"|“[^”\n]{1,80}”|«[^»\n]{1,80}»|\S+?(?=[.,;]?(?:\s|$)))"""
_IS = r"(?:[\"']?\s{0,9}[:=]\s{0,9}|\s{1,9}(?:is|was|[-–—]|это):?\s{1,9})"
_FOR_WHAT = r"(?:\s(?:for|to|of|on|от|для|к|на)(?:\s[\w'’-]{1,20}){1,3}?)?"
_WITH_DIGIT = r"\s{1,9}(?=[^\s\d]{0,40}\d)"
_QUALIFIED = r"(?:(?<=api.)|(?<=api)|(?<=access.)|(?<=secret.)|(?<=client.)|(?<=auth.))"
# Patterns for a label and its secret, as in "password: x". Each is tried only where `str.find`,
# which is much faster, finds its key.
_LABELLED_SECRETS = {
    cue: re.compile(pattern + _VALUE, re.IGNORECASE)
    for cue, pattern in {
        "pass": rf"pass(?:word|wd|phrase|code)(?:{_FOR_WHAT}{_IS}|{_WITH_DIGIT})",
        "pwd": rf"pwd{_IS}",
        "парол": rf"пароль(?:{_FOR_WHAT}{_IS}|\s{{1,9}}(?=[a-z\d]))",
        "key": rf"{_QUALIFIED}key{_IS}",
        "token": rf"(?:{_QUALIFIED}token{_IS}|token=)",
        "secret": rf"(?:{_QUALIFIED}secret{_IS}|secret=)",
        "pin": rf"\bpin(?: code)?(?:{_IS}|\s)(?=\d{{4}})",
        "пин": rf"\bпин(?:-код)?(?:{_IS}|\s)(?=\d{{4}})",
        "cv": rf"\bcv[vc](?:{_IS}|\s)(?=\d{{3}})",
    }.items()
}
# A blank line between two paragraphs of prose. No secret goes on past it.
PARAGRAPH_END = r"\n\n(?<=[.!?…\])}”»]\n\n)(?=\S{1,99} )"
_KEY_BLOCK = re.compile(
    rf"-----BEGIN [A-Z ]{{1,40}}-----(?:[^-\n]++|-(?!----)|(?!{PARAGRAPH_END})\n)*+"
    r"(?:-----END [A-Z ]{1,40}-----)?"
)
_CARD = re.compile(r"[0-9][0-9]{3}(?:[\s-][0-9]{4,6}){2,3}(?:[\s-][0-9]{1,4}\b)?")

_SUSPECT = re.compile(r"[@\d]|:/|\.[^\W\d]{2}|[\w+/=-]{20}")
_DOMAINS = "com|org|net|edu|gov|info|io|dev|app|ru|рф|uk|de|fr"
_END = r"""(?:\S*[^\s.,;:!?)\]}>"'”’»])?"""
_URL = re.compile(
    rf"\b(?:[a-z]{{2,12}}://|www\.|(?:[\w-]{{1,63}}\.){{1,5}}(?-i:{_DOMAINS})\b){_END}",
    re.IGNORECASE,
)
_EMAIL = re.compile(r"(?<![\w.+%'-])(?:mailto:)?[\w.+%'-]++@[\w-]++(?:\.[\w-]++)*+")
_RUN = re.compile(r"[A-Za-z0-9](?:[A-Za-z0-9_+/=!@#$%^&*~-]*[A-Za-z0-9=])?")
_LETTER_DIGIT_CHANGE = re.compile(r"[A-Za-z](?=[^A-Za-z0-9-]?\d)|\d(?=[^A-Za-z0-9-]?[A-Za-z])")
_CASE_CHANGE = re.compile(r"[a-z][A-Z]")
_LONG_NUMBER = re.compile(r"\d{12,}")


def redact_text(text: str, hides_phones: bool = True) -> str:
    """Hide key blocks, card and phone numbers, and labelled secrets. Line numbers stay."""
    text = _KEY_BLOCK.sub(lambda block: SECRET + "\n" * block[0].count("\n"), text)
    runs = digit_runs(text)
    if any(_CARD.search(text, start, end) for start, end in runs):
        text = _CARD.sub(_hide_card, text)
        runs = digit_runs(text)
    if hides_phones:
        text = redact_phone_numbers(text, runs)
    lowered = text.replace("İ", "i").lower()  # lower() would lengthen İ and shift the offsets
    spans = []
    for cue, labelled in _LABELLED_SECRETS.items():
        at = -1
        while (at := lowered.find(cue, at + 1)) >= 0:
            if found := labelled.match(text, at):
                spans.append(found.span("value"))
                at = found.end() - 1
    kept, position = [], 0
    for start, end in sorted(spans):
        if start >= position:
            kept.append(text[position:start])
        position = max(position, end)
    return SECRET.join([*kept, text[position:]])


def redact_phone_numbers(text: str, runs: list[Span] | None = None) -> str:
    """`runs` are the text's `digit_runs`, if they are known."""
    kept, position = [], 0
    for start, end in phone_numbers(text, digit_runs(text) if runs is None else runs):
        kept += [text[position:start], NUMBER, "\n" * text.count("\n", start, end)]
        position = end
    return "".join([*kept, text[position:]])


def isolate_lines(text: str) -> str:
    """Put a blank line after each, so wide that no secret is taken to go on past it."""
    if "-----BEGIN " in text:
        text = "\n".join(_KEY_BLOCK.sub(SECRET, line) for line in text.split("\n"))
    return text.replace("\n", f"\n{' ' * 9}\n")


def redact_chunk(chunk: str) -> str:
    """Hide addresses, random-looking strings and long numbers in a run of text without spaces."""
    if not _SUSPECT.search(chunk):
        return chunk
    if "@" in chunk and "://" not in chunk:
        chunk = _EMAIL.sub(EMAIL, chunk)
    if "." in chunk or ":" in chunk:
        chunk = _URL.sub(URL, chunk)
    chunk = _RUN.sub(lambda run: SECRET if _looks_random(run[0]) else run[0], chunk)
    return _LONG_NUMBER.sub(NUMBER, chunk)


def _hide_card(found: re.Match[str]) -> str:
    groups = re.split(r"[\s-]", found[0])
    is_card = sum(map(len, groups)) >= 13 and not all(
        len(group) == 4 and group[:2] in ("19", "20") for group in groups
    )
    return NUMBER + "\n" * found[0].count("\n") if is_card else found[0]


def _looks_random(run: str) -> bool:
    if len(run) < 8:
        return False
    changes = len(_LETTER_DIGIT_CHANGE.findall(run))
    if changes >= 2 or (changes and (len(run) >= 20 or not (run.islower() or run.isupper()))):
        return True
    return len(run) >= 20 and len(_CASE_CHANGE.findall(run)) >= 5
