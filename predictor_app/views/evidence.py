"""One plain sentence on why a word is likely. Its numbers are those of the explanation."""

import re
from collections.abc import Sequence

from lm.explanation import (
    EVERYDAY_SOURCE,
    GRAMMAR,
    NEURAL_SOURCE,
    OWN_SOURCE,
    RECENT_SOURCE,
    RELATED_FORMS,
    Explanation,
    LevelExplanation,
    SourceExplanation,
)
from lm.smoothing.method import times
from lm.text.spacing import plain
from predictor_app.views.rows import Palette
from predictor_app.views.text import one_line, percent

_QUOTED_WORDS = 4
_FAIR_PART = 0.25  # of what the most generous order gives
_SENTENCES = {
    "you after": "After {context}, you wrote {word} {times} out of {total}.",
    "you first": "You began with {word} {times} out of {total}.",
    "you": "You wrote {word} {times} in {total} words.",
    "text after": "In {place}, {word} follows {context} {times} out of {total}.",
    "text first": "In {place}, a sentence begins with {word} {times} out of {total}.",
    "text": "In {place}, {word} comes up {times} in {total} words.",
    "listed after": "In {place}, {word} follows {context} {share} of the time.",
    "listed first": "In {place}, {share} of the sentences begin with {word}.",
    "listed": "In {place}, about one word in {rarity} is {word}.",
    RELATED_FORMS: "Another form of {word} is in this document already.",
    GRAMMAR: "Words of the same kind as {word} come in such a place {share} of the time.",
    NEURAL_SOURCE: "The neural network, which reads all of the text, expects {word}.",
    "new context": "{context} was never seen, so fewer words are looked at.",
    "even": "{word} was never seen here, and gets a little of what is kept for such words.",
    "zero": "{word} was never seen here, and this method keeps nothing for such words.",
    "opening": "{context} at the start",
}
_PLACES = {EVERYDAY_SOURCE: "the sample texts", OWN_SOURCE: "the imported model"}


def strongest(explanation: Explanation) -> tuple[SourceExplanation, LevelExplanation | None]:
    """The source that gives the word most, and its longest context that gives a fair part."""
    source = max(explanation.sources, key=lambda one: one.contribution)
    seen = [one for one in source.levels if one.status == "seen" and one.order]
    enough = _FAIR_PART * max((one.contribution for one in seen), default=0)
    telling = (one for one in seen if one.contribution >= enough)
    return source, max(telling, key=lambda one: (one.order, one.contribution), default=None)


def evidence(explanation: Explanation, palette: Palette) -> str:
    def say(key: str, **values: object) -> str:
        return palette.labels.get(key, _SENTENCES[key]).format(**values)

    def quoted(text: str) -> str:
        return palette.say("“{}”").format(one_line(text, 50))

    def context(tokens: Sequence[str]) -> str:
        written = {word.lower(): word for word in re.findall(r"\w[\w'-]*", explanation.before)}
        words = [written.get(one, plain(one)) for one in tokens if one != "<s>"]
        text = re.sub(" (?=[,;:])", "", " ".join(words[-_QUOTED_WORDS:]))
        if len(words) > _QUOTED_WORDS:
            return quoted(f"…{text}")
        return say("opening", context=quoted(text)) if tokens[0] == "<s>" else quoted(text)

    source, level = strongest(explanation)
    word = "a sentence end" if explanation.word == "</s>" else quoted(explanation.word)
    if level is None or not (explanation.known or explanation.word == "<unk>"):
        return say("even" if explanation.probability else "zero", word=word)
    key = level.part if level.part == RELATED_FORMS else source.name
    if key not in _SENTENCES:
        is_yours = source.name in (OWN_SOURCE, RECENT_SOURCE)
        key = "listed" if not level.raw_count else "you" if is_yours else "text"
        key += " first" if level.context == ("<s>",) else " after" * bool(level.context)
    sentence = say(
        key,
        word=word,
        context=level.context and context(level.context),
        count=level.raw_count,
        times=times(level.raw_count),
        total=f"{level.raw_context_count or level.context_count:,}",
        place=_PLACES.get(source.name, source.name),
        share=percent(level.frequency),
        rarity=f"{1 / level.frequency:,.0f}" if level.frequency else "",
    )
    top = source.levels[0]
    if len(explanation.sources) == 1 and top.status == "skipped" and top.context:
        return f"{say('new context', context=context(top.context))} {sentence}"
    return sentence
