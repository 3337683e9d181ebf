"""What each source adds to the keystroke savings.

    python benchmarks/source_worth.py CORPUS...

Each folder holds test.txt and train/; without train/, the samples are the training text. Sources
are added a group at a time. The weights are the shipped ones, renormalised over those present.
"""

import sys
import tempfile
from pathlib import Path

from fit_weights import ROOT, build, language_of, texts_in

from lm.general.cache import GeneralCache
from lm.mixture.engine import Engine
from lm.study.keystrokes import measure_keystrokes
from lm.suggest.suggester import Suggester

GROUPS = {
    "your text alone": ["model"],
    "+ word frequencies": ["words"],
    "+ this document": ["recent", "repeats", "related"],
    "+ grammar": ["classes", "grammar"],
    "+ English trigrams": ["phrases"],
}


def savings(corpus: Path, cache: GeneralCache) -> list[float]:
    texts = texts_in(corpus / "train") or texts_in(ROOT / "sample_corpora")
    test = (corpus / "test.txt").read_text(encoding="utf-8")
    whole = build(texts, cache, language_of(test))
    keys, figures = [], []
    for group in GROUPS.values():
        keys += group
        sources = [source for source in whole.auxiliary if source.key in keys]
        suggester = Suggester(Engine(whole.ngrams, whole.own.model, whole.lexicon, sources))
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
