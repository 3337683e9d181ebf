"""The keys that it takes to write a sentence again, which was saved once among other text.

    python benchmarks/recall.py OTHER_TEXT.txt SENTENCES.txt

Fifty sentences of five to fifteen words, from the second file, are scattered in 50,000 words of the
first. One key takes an offer, or the first offer with its phrase; any other key is a character.
"""

import os
import random
import re
import sys
import tempfile
from pathlib import Path

from predictor_app import Predictor
from predictor_app.library.models import Library
from predictor_app.library.recording import record
from predictor_app.library.training.run import Training, train

SENTENCES, OTHER_WORDS = 50, 50_000


def sentences_in(path: Path) -> list[str]:
    return re.split(r"(?<=[a-zа-я]{3}[.!?]) ", " ".join(path.read_text("utf-8").split()))


def keys_for(predictor: Predictor, sentence: str) -> int:
    keys = at = 0
    while at < len(sentence):
        before, reached = sentence[:at], at + 1
        offers = predictor.suggest(before) if sentence[at].isalpha() else []
        choices = [(offer, offer.word) for offer in offers]
        choices += [(offer, predictor.phrase(before, offer)) for offer in offers[:1]]
        for offer, text in choices:
            end = at - len(offer.typed) + len(text)
            if sentence[:end].endswith(text) and not sentence[end : end + 1].isalpha():
                reached = max(reached, end + (sentence[end : end + 1] == " "))
        keys, at = keys + 1, reached
    return keys


def main() -> None:
    others, candidates = (sentences_in(Path(argument)) for argument in sys.argv[1:3])
    plain = (one for one in candidates if re.fullmatch(r"[^\W\d_][\w ,']+[.!?]", one))
    chosen = [one for one in dict.fromkeys(plain) if 5 <= len(one.split()) <= 15][:SENTENCES]
    words, generator = 0, random.Random(1)
    text = [one for one in others if (words := words + len(one.split())) <= OTHER_WORDS]
    for sentence in chosen:
        text.insert(generator.randrange(len(text)), sentence)
    with tempfile.TemporaryDirectory(dir=Path.home()) as scratch:  # a temporary file is not learned
        os.environ["PREDICTOR_HOME"] = str(Path(scratch, "home"))
        library = Library()
        (path := Path(scratch, "notes.txt")).write_text("\n\n".join(text), "utf-8")
        record(library.home, library.journal("sample"), path, None)
        for state in ("saved", "folded into a model"):
            predictor = Predictor.open(None if state == "saved" else "personal")
            keys, characters = sum(keys_for(predictor, one) for one in chosen), len("".join(chosen))
            print(f"{len(chosen)} sentences, {state}: {keys / characters:.1%} of their characters")
            train(library.home, "personal", Training())


if __name__ == "__main__":
    main()
