"""Derives an n-gram model's probability from its counts, for the full explanation.

It may search a whole order of the trie, so nothing that runs at every key calls it.
"""

from dataclasses import replace

from lm.explanation import Explanation, Step
from lm.model.backoff import BackoffPath
from lm.model.ngram_model import Model
from lm.smoothing.derivation import Working, number
from lm.text.spacing import plain
from lm.text.vocabulary import START, UNKNOWN, Vocabulary


def derived(
    explanation: Explanation, model: Model, vocabulary: Vocabulary, source: int = 0
) -> Explanation:
    """The same, with a derivation at each level of one source, which must be `model`."""
    word = vocabulary.id(explanation.token) if explanation.known else UNKNOWN
    if explanation.is_snippet or (explanation.known and word == UNKNOWN):
        return explanation  # the model has no part in it
    if word in model.method.never_predicted:
        return replace(explanation, is_predicted=explanation.probability > 0)
    sources, context = list(explanation.sources), explanation.context
    own, context = sources[source], context[max(0, len(context) - model.order + 1) :]
    path = model.path([vocabulary.id(token) for token in context])
    names = (*map(plain, context), plain(vocabulary[word]))
    lowest = min(level.order for level in own.levels if level.status != "unused")
    steps = _steps(path, word, names, vocabulary, 0 if model.method.interpolates else lowest)
    levels = tuple(replace(level, derivation=steps.get(level.order, ())) for level in own.levels)
    if 0 in steps and levels[-1].order:  # the even share is given no weight, but a formula has it
        bottom = levels[-1]
        levels = (*levels[:-1], replace(bottom, derivation=steps[0] + bottom.derivation))
    sources[source] = replace(own, levels=levels)
    return replace(explanation, sources=tuple(sources))


def _steps(
    path: BackoffPath, word: int, names: tuple[str, ...], vocabulary: Vocabulary, lowest: int
) -> dict[int, tuple[Step, ...]]:
    """By order, from `lowest` up."""
    method, size = path.method, path.method.vocabulary_size
    letter = "P" if method.is_probability else "S"
    working = Working(0, (word,), names[-1:], vocabulary, f"{letter}₀", 1 / size)
    size_step = Step("V", "", "", size, "The tokens that can be predicted.")
    steps: dict[int, tuple[Step, ...]] = {0: (size_step, working.result("1/V", f"1/{size}"))}
    top = max((order for order, level in path.levels.items() if level), default=0)
    for order, level in path.levels.items():
        up_to_here = {n: lower for n, lower in path.levels.items() if n <= order}
        context = " ".join(names[-order:-1])
        working = Working(
            order,
            (*path.context, word)[-order:],
            names[-order:],
            vocabulary,
            f"{letter}({names[-1]} | {context})" if context else f"{letter}({names[-1]})",
            BackoffPath(method, path.context, up_to_here).probability(word),
            below=working,
            sentence_marks=method.table.conventions.sentence_marks,
            is_top=order == top,
        )
        if order < lowest:
            continue
        if level is None:
            steps[order] = (_skipped(working, method.unseen_context_weight),)
        else:
            at = level.formula_values(word, order > 1 and working.ids[0] == START)
            steps[order] = tuple(method.derive(at, working, level.followers))
    return {order: some for order, some in steps.items() if order >= lowest}


def _skipped(working: Working, weight: float) -> Step:
    (lower, lower_number), note = working.lower, "This context was never seen."
    if weight == 1:
        return working.result(lower, "", note)
    return working.result(f"{number(weight)} × {lower}", f"{number(weight)} × {lower_number}", note)
