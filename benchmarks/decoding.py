"""How often the guess of an encoding is right, wrong or refused, by the length of the text.

    python benchmarks/decoding.py /usr/share/locale [--least-confidence 0.05]

The text is programs' translated messages, from the gettext catalogues in that folder.
"""

import argparse
import gettext
import random
import re
from collections import Counter, defaultdict
from contextlib import suppress
from pathlib import Path

from lm.errors import PredictorError
from predictor_app.documents import text
from predictor_app.editing.files.text_file import decoded

LANGUAGES = {
    "cp1252": "fr de es pt it sv fi nl da",
    "cp1250": "pl cs hu hr",
    "iso8859-2": "pl cs hu",
    "cp1254": "tr",
    "cp1257": "lt",
    "cp1251": "ru uk bg sr",
    "koi8-r": "ru",
    "cp866": "ru",
    "cp1253": "el",
    "cp1255": "he",
    "cp1256": "ar",
    "cp874": "th",
    "cp932": "ja",
    "cp949": "ko",
    "gb18030": "zh_CN",
    "big5": "zh_TW",
}
LATIN = ("cp1252", "cp1250", "iso8859-2", "cp1254", "cp1257")
LENGTHS, SAMPLES = (15, 40, 100, 400, 3000), 30


def messages(folder: Path) -> str:
    found: list[str] = []
    for path in sorted(folder.glob("LC_MESSAGES/*.mo")):
        with suppress(OSError, ValueError, IndexError), path.open("rb") as file:
            found += vars(gettext.GNUTranslations(file))["_catalog"].values()
    return "\n".join(each for each in found if len(each) > 30 and not re.search("[%=_<]|--", each))


def outcomes(data: bytes, right: str | None) -> tuple[str, str]:
    """In training and in the editor."""
    results = []
    for read in (lambda: data.decode(text.guess_encoding(data)), lambda: decoded(data, "")[0]):
        try:
            results.append("right" if read() == right else "wrong")
        except (PredictorError, UnicodeError):
            results.append("refused")
    return results[0], results[1]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("locales", type=Path)
    parser.add_argument("--least-confidence", type=float, default=text.LEAST_CONFIDENCE)
    arguments = parser.parse_args()
    text.LEAST_CONFIDENCE = arguments.least_confidence
    chance = random.Random(1)
    tallies: defaultdict[tuple[str, str, int], Counter[str]] = defaultdict(Counter)
    for codec, languages in LANGUAGES.items():
        stray = f"stray byte, {'Latin' if codec in LATIN else 'other'} script"
        for language in languages.split():
            whole = messages(arguments.locales / language).encode(codec, "ignore").decode(codec)
            for length in [each for each in LENGTHS if each < len(whole)] * SAMPLES:
                start = chance.randrange(len(whole) - length)
                if (sample := whole[start : start + length]).isascii():
                    continue
                cut = chance.randrange(length)
                byte = bytes([chance.choice(b"\xff\xe9\x92\xa0")])
                damaged = sample[:cut].encode() + byte + sample[cut:].encode()
                cases = ("legacy", sample.encode(codec), sample), (stray, damaged, None)
                for kind, data, right in cases:
                    for reader, outcome in zip(
                        ("train", "edit"), outcomes(data, right), strict=True
                    ):
                        tallies[kind, reader, length][outcome] += 1
    for (kind, reader, length), tally in sorted(tallies.items()):
        shares = (f"{name} {count / tally.total():.1%}" for name, count in sorted(tally.items()))
        print(f"{kind}; {reader}; {length} characters; {tally.total()} texts:", *shares)


if __name__ == "__main__":
    main()
