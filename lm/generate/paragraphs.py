"""Running text: sentences that are drawn apart, then ordered so that neighbours share words."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace

from lm.generate.excerpt import script_of
from lm.generate.request import MAX_SENTENCES, Request
from lm.model.sentence import Sentence

_CHOICE = 12  # sentences drawn for each that is used


def paragraphs(draw: Callable[[Request], list[Sentence]], request: Request) -> list[Sentence]:
    """Each has `request.count` sentences. Its first has the prompt and the wanted word."""
    wanted, request = request.paragraphs, replace(request, paragraphs=0)
    count = min(MAX_SENTENCES, _CHOICE * wanted * (request.count - 1))
    seed = None if request.seed is None else request.seed + 1
    pool = draw(replace(request, prompt="", word="", count=count, seed=seed)) if count else []
    uses = Counter(token for sentence in pool for token in {*sentence.tokens})
    written = []
    for sentence in draw(replace(request, count=wanted)):
        paragraph = [sentence]
        while len(paragraph) < request.count and pool:
            near = pool[: 20 * _CHOICE]
            paragraph.append(max(near, key=lambda one: _cohesion(paragraph, one, uses)))
            pool.remove(paragraph[-1])
        written.append(_joined(paragraph))
    return written


def _cohesion(
    paragraph: list[Sentence], following: Sentence, uses: Counter[str]
) -> tuple[bool, float]:
    """One script, and then the rarest word in common: more would be the same sentence again."""
    scripts = ({*map(script_of, one.tokens)} for one in (paragraph[0], following))
    shared = {*paragraph[-1].tokens} & {*following.tokens}
    is_echo = any(
        2 * len({*one.tokens} & {*following.tokens}) > len(one.tokens) + 2 for one in paragraph
    )
    rarest = min((uses[token] for token in shared if len(token) > 4), default=uses.total())
    return max(next(scripts)) == max(next(scripts)), 0 if is_echo else 1 / rarest


def _joined(sentences: list[Sentence]) -> Sentence:
    text, tokens, scored = "", list[str](), []
    for one in sentences:
        at, index = len(text), len(tokens)
        scored += [
            replace(x, start=x.start + at, end=x.end + at, index=x.index + index)
            for x in one.scored
        ]
        text += f"{one.text} "
        tokens += one.tokens
    return Sentence(text[:-1], tuple(tokens), tuple(scored), all(one.is_copy for one in sentences))
