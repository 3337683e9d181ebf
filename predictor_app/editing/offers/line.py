"""The offers for a message of one line: earlier lines, whole, and the mark that ends it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property

from lm.general.samples import sample_files
from lm.mixture.window import AFTER_CURSOR
from lm.suggest.offer import Offer
from lm.text.forgotten import without_forgotten
from lm.text.spacing import space_before_mark
from predictor_app.editing.offers.completion import Completion

_MOST_EARLIER = 2
# An n-gram has lost sight of a question's first word by the time that its mark is due.
_QUESTION = re.compile(
    r"""(?ix)\W*(?:
        (?:can|could|will|would|shall|should|may|is|are|was|were|did|does|has|am)(?:n['’]?t|['’]t)?
        | (?:do|don['’]t|have|haven['’]t|won['’]t)\ (?:you|we|i|they)
        | who|what(?!\ an?\b)|when|where|why|how|which
        | кто|что|где|когда|куда|откуда|почему|зачем|сколько|как(?:ой|ая|ое|ие)?|можно|можешь|можете
        | \w+\ ли | wer|wie|wo|wann|warum|kannst|können|hast|bist
        | est-ce|où|quand|pourquoi|comment|combien|\w+-(?:tu|vous)
    )\b | .*¿"""
)


@cache
def spoken_text(language: str) -> str:
    """The samples of what people say aloud. Set below a line, they tilt its offers that way."""
    paths = (p for p in sample_files(language or "en") if p.name.startswith(("spoken", "needs")))
    return "".join(f"\n\n{path.read_text('utf-8')}" for path in paths)[: AFTER_CURSOR // 10 * 9]


@dataclass(frozen=True)
class LineOffer(Offer):
    """An earlier line that begins as this one does. Its probability is among such lines."""


@dataclass(frozen=True)
class LineCompletion(Completion):
    earlier: Sequence[str] = ()  # the oldest first

    @cached_property
    def offers(self) -> list[Offer]:
        words, typed, forgotten = super().offers, self.before, self.predictor.forgotten
        lines = [
            line
            for line in dict.fromkeys(reversed(self.earlier if typed and self._is_last else ()))
            if line.lower().startswith(typed.lower()) and len(line) > len(typed) + 1
        ]
        lines = [line for line in lines[:20] if without_forgotten(line, forgotten) == line]
        # After one letter it is likelier to be a new line, whose first word must not be pushed out.
        most = min(len(typed), _MOST_EARLIER)
        whole = [LineOffer(line, 1 / len(lines), typed) for line in lines[:most]]
        snippets = words[:1] if self.snippet else []
        return [*snippets, *whole, *words[len(snippets) :]][: self.count]

    @property
    def _is_last(self) -> bool:
        return not self.after.partition("\n")[0].strip()

    def phrase(self, offer: Offer) -> list[str]:
        return [] if isinstance(offer, LineOffer) else super().phrase(offer)

    @property
    def end_mark(self) -> str:
        """The likelier of . and ?, if the line ends in a word."""
        text = self.before.rstrip()
        if not self._is_last or not text[-1:].isalnum():
            return ""
        mark = "?" if _QUESTION.match(re.split(r"[.!?…] ", text)[-1]) else "."
        return space_before_mark(mark, self.predictor.suggester.language(text).language) + mark
