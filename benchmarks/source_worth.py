"""What each source adds to the keystroke savings.

    python benchmarks/source_worth.py CORPUS...

Each folder holds test.txt and train/; without train/, the install is fresh. Sources
are added a group at a time. The weights are the shipped ones, renormalised over those present.
"""

import sys
import tempfile
from pathlib import Path

from fit_weights import Trial, build, texts_in

from lm.general.cache import GeneralCache
from lm.mixture.engine import Engine
from lm.study.keystrokes import measure_keystrokes
from lm.suggest.suggester import Suggester

GROUPS = {
    "your text, everyday text and word frequencies": ["words"],
    "+ this document": ["recent", "repeats", "related"],
    "+ the longest match": ["match"],
    "+ grammar": ["classes", "grammar"],
    "+ English trigrams": ["phrases"],
}


def savings(corpus: Path, cache: GeneralCache) -> list[float]:
    test = (corpus / "test.txt").read_text(encoding="utf-8")
    whole = build(Trial(texts_in(corpus / "train"), [test]), cache)
    keys, figures = [], []
    for group in GROUPS.values():
        keys += group
        sources = [source for source in whole.auxiliary if source.key in keys]
        parts = whole.lexicon, sources, whole.samples, whole.is_users
        suggester = Suggester(Engine(whole.ngrams, whole.own.model, *parts))
        figures.append(measure_keystrokes(suggester, test).savings)
    return figures


def main() -> None:
    corpora = [Path(argument) for argument in sys.argv[1:]]
    with tempfile.TemporaryDirectory() as scratch:
        columns = [savings(corpus, GeneralCache(Path(scratch))) for corpus in corpora]
    print("|", " | ".join(["", *(corpus.name for corpus in corpora)]), "|")
    for name, *figures in zip(GROUPS, *columns, strict=True):
        print("|", " | ".join([name, *(f"{figure:.1f}" for figure in figures)]), "|")


if __name__ == "__main__":
    main()
