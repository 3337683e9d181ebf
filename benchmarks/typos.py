"""How often a word with one typo is corrected, first or among five offers.

    python benchmarks/typos.py MODEL TEXT_FILE [--words N]

The typos are random, and of five kinds in equal shares, so they do not follow the error model.
"""

import argparse
import json
import random
import re
from collections import Counter
from pathlib import Path

from lm.suggest.keyboards import keyboard_for
from predictor_app import Predictor

CONTEXT = 400  # characters
KINDS = ("swapped", "dropped", "doubled", "adjacent", "extra")


def mistype(word: str, kind: str, chance: random.Random) -> str:
    at = chance.randrange(len(word) - (kind in ("swapped", "dropped")))
    head, letter, tail = word[:at], word[at], word[at + 1 :]
    keyboard = keyboard_for(letter, ())
    distances = keyboard.distances.items() if keyboard else ()
    beside = [pair[1] for pair, distance in distances if pair[0] == letter and distance < 1.3]
    other = chance.choice(beside or [letter])
    middle = {"dropped": "", "doubled": letter * 2, "adjacent": other, "extra": letter + other}
    return head + (tail[0] + letter + tail[1:] if kind == "swapped" else middle[kind] + tail)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model")
    parser.add_argument("text", type=Path)
    parser.add_argument("--words", type=int, default=1000)
    arguments = parser.parse_args()
    predictor, text = Predictor.open(arguments.model), arguments.text.read_text("utf-8")
    chance = random.Random(1)
    words = list(re.finditer(r"(?<= )[a-zа-я]{3,}(?=[ ,.])", text))
    counts: dict[str, Counter[str]] = {"3 or 4 letters": Counter(), "longer": Counter()}
    for found in words[: arguments.words]:
        word, typo = found[0], mistype(found[0], chance.choice(KINDS), chance)
        if not word.startswith(typo):
            before = text[max(0, found.start() - CONTEXT) : found.start()]
            offered = [offer.word.lower() for offer in predictor.suggest(before + typo)]
            counts["longer" if len(word) > 4 else "3 or 4 letters"].update(
                typos=1, first=int(offered[:1] == [word]), offered=int(word in offered)
            )
    shares = {
        size: {name: round(100 * count[name] / count["typos"], 1) for name in ("first", "offered")}
        for size, count in counts.items()
    }
    print(json.dumps(shares))


if __name__ == "__main__":
    main()
