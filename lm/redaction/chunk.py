"""Hides addresses, random-looking strings and long numbers in a run of text without spaces."""

import re

from lm.redaction.spans import EMAIL, NUMBER, SECRET, URL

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


def redact_chunk(chunk: str) -> str:
    if not _SUSPECT.search(chunk):
        return chunk
    if "@" in chunk and "://" not in chunk:
        chunk = _EMAIL.sub(EMAIL, chunk)
    if "." in chunk or ":" in chunk:
        chunk = _URL.sub(URL, chunk)
    chunk = _RUN.sub(lambda run: SECRET if _looks_random(run[0]) else run[0], chunk)
    return _LONG_NUMBER.sub(NUMBER, chunk)


def _looks_random(run: str) -> bool:
    if len(run) < 8:
        return False
    changes = len(_LETTER_DIGIT_CHANGE.findall(run))
    if changes >= 2 or (changes and (len(run) >= 20 or not (run.islower() or run.isupper()))):
        return True
    return len(run) >= 20 and len(_CASE_CHANGE.findall(run)) >= 5
