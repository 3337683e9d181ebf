"""Questions whose numbers come from a text drawn afresh, and whose answers from the engine."""

import math
import re
from dataclasses import dataclass
from random import Random

from lm.smoothing.method import Parameters
from lm.study.statistics import statistics
from predictor_app.tour.experiment import Experiment, sentences_of
from predictor_app.tour.lesson import Page

_REPEATS = 0, 1, 1, 1, 1, 2, 2, 3, 5, 7  # how often a sentence of the lesson may come up
_MOST_DRAWS, _TOLERANCE = 500, 0.01
_NUMBER = r"(\d{1,20}(?:\.\d{0,20})?|\.\d{1,20})"


@dataclass(frozen=True)
class Exercise:
    text: str
    working: str
    answer: float
    experiment: Experiment

    def check(self, typed: str) -> bool | None:
        """Whether 0.375, 0,38, 3/8 or 37.5% is the answer; None if it is no number."""
        written = "".join(typed.split()).replace(",", ".")
        found = re.fullmatch(rf"{_NUMBER}(?:/{_NUMBER}|(%))?", written)
        if not found or (found[2] and not float(found[2])):
            return None
        value = float(found[1]) / (100 if found[3] else float(found[2] or 1))
        if self.answer > 1 and self.answer.is_integer():
            return value == self.answer
        near = self.answer, float(f"{self.answer:.2g}")
        return any(math.isclose(value, one, rel_tol=_TOLERANCE) for one in near)


def draw_question(page: Page, corpus: str, random: Random) -> Exercise:
    sentences = sentences_of(corpus)
    for _ in range(_MOST_DRAWS):
        drawn = [one for one in sentences for _ in range(random.choice(_REPEATS))] or sentences
        words = random.choice(drawn).split()
        phrase = words[: random.randint(min(3, len(words)), len(words))]
        if page.is_unseen:
            phrase[-1] = random.choice(random.choice(drawn).split())
        text = "\n".join(drawn)
        experiment = Experiment(text, " ".join(phrase), page.method, page.order, page.parameters)
        figures = _figures(experiment, text)
        # An answer of 0 or 1 needs no thought, nor does a choice between equal numbers.
        is_telling = figures[page.answer] not in (0, 1)
        is_telling &= "{whole_total}" not in page.text or figures["whole_total"] < figures["total"]
        if is_telling and bool(figures["count"]) != page.is_unseen:
            break
    written = {name: f"{x:.4g}" if x % 1 else f"{x:.0f}" for name, x in figures.items()}
    written |= {"context": " ".join(experiment.explanation.context), "word": phrase[-1]}
    written |= {"before": " ".join(phrase[:-1]), "earlier": phrase[-3]}
    answer = float(figures[page.answer])
    working = f"{page.working.format(**written)} = {answer:.{12 if answer.is_integer() else 3}g}"
    return Exercise(page.text.format(**written), working, answer, experiment)


def _figures(experiment: Experiment, text: str) -> dict[str, float]:
    """All that a question may state or ask for."""
    why, model, words = experiment.explanation, experiment.model, experiment.words

    def under(method: str, order: int, length: int = len(words)) -> Experiment:
        given = Parameters(discount=0) if method == "kneser-ney" else Parameters()
        return Experiment(text, " ".join(words[:length]), method, order, given)

    top, *_ = levels = why.sources[0].levels
    counted = under("mle", 1).explanation.sources[0].levels[0]
    continued = under("kneser-ney", 2).explanation.sources[0].levels[1]
    previous = under("mle", 2, len(words) - 1).explanation
    whole = under("mle", model.trie.order).explanation.sources[0].levels[0]
    level = model.path(experiment.ngrams.ids(why.context).tolist()).levels[top.order]
    of_text = statistics(experiment.ngrams, model.order)
    once, twice = of_text.good_turing[:2]
    return {
        "count": top.raw_count,
        "total": top.raw_context_count,
        "followers": len(level.words) if level else 0,
        "probability": why.probability,
        "passed": top.backoff_weight,
        "lower": sum(one.contribution for one in levels[1:]) / (top.backoff_weight or 1),
        "V": model.method.vocabulary_size,
        "uses": counted.raw_count,
        "N": counted.raw_context_count,
        "precede": continued.count,
        "pairs": continued.context_count,
        "continuation": continued.count / continued.context_count,
        "earlier_count": previous.sources[0].levels[0].raw_count,
        "earlier_total": previous.sources[0].levels[0].raw_context_count,
        "product": previous.probability * why.probability,
        "whole_count": whole.raw_count,
        "whole_total": whole.raw_context_count,
        "tokens": of_text.sparsity[0].seen,
        "seen": of_text.sparsity[model.order - 1].seen,
        "possible": (possible := of_text.sparsity[model.order - 1].possible),
        "coverage": of_text.sparsity[model.order - 1].seen / possible,
        "N1": once.ngrams,
        "N2": twice.ngrams,
        "occurrences": of_text.occurrences,
        "r_star": min(once.r_star or 0, 1),  # above 1 it shows only that the text is too short
        "unseen_mass": of_text.unseen_mass,
    }
