"""The phrase: the words and marks that are near certain to come next."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

import numpy as np

from lm.mixture.document import NextToken
from lm.mixture.sources.longest_match import LongestMatch, MatchPrediction
from lm.redaction import PLACEHOLDERS
from lm.suggest.offer import Offer
from lm.suggest.suggester import Suggester
from lm.text.chunks import STOPS
from lm.text.forgotten import holds_forgotten, without_forgotten
from lm.text.spacing import plain, space_before_mark
from lm.text.vocabulary import END

PHRASE_CERTAINTY = 0.5  # of each further word or mark
PHRASE_WORDS = 5
_HINT = 0.3  # if no source gives the next token this much, the mixture is not asked
_WORTH_A_PASS = 0.2  # the network looks past an offer only if that is this likely
# After a mark the mixture trusts the user's text little, so less will do if that text is sure.
_AFTER_MARK, _OWN_CERTAINTY = 0.1, 0.6
_MARKS = ",.!?:;…।؟،"
_CLOSING_WORDS = 4  # at most, in a line such as "Best regards,"


@dataclass(frozen=True)
class MarkOffer(Offer):
    """What has been typed is complete, and `word` adds only the mark or signature after it."""

    subject: str = ""  # the token whose probability this is


def written(word: str, phrase: Sequence[str]) -> str:
    """A word and its phrase as text. Marks and lines bring their own spacing."""
    return word + "".join(" " * _is_word(part) + part for part in phrase)


def _is_word(part: str) -> bool:
    return part[0].isalnum()


class PhraseFinder:
    def __init__(self, suggester: Suggester, signature: Callable[[str, bool], str]) -> None:
        """`signature` gives the lines under a closing, told whether the model is worth a search."""
        self._suggester, self.signature = suggester, signature
        self.has_marks = True
        self._phrases: dict[str, list[str]] = {}  # by the word that they follow
        self._phrases_for: object = None

    def following(self, text: str, offer: Offer, after: str = "") -> list[str]:
        """The words and marks that are near certain to follow once `offer` is taken."""
        # While a word is being typed its phrase stays the same, so the last few are remembered.
        suggester, rescoring = self._suggester, self._suggester.rescoring
        place = text[: len(text) - len(offer.typed)], after
        state = place, suggester.saved, {*suggester.forgotten}, self.has_marks, rescoring.is_active
        if state != self._phrases_for:
            self._phrases_for, self._phrases = state, {}
        if offer.word not in self._phrases:
            rescoring.pending = None
            phrase = self._recall(text, offer, after)
            phrase = self._find(text, offer, after) if phrase is None else phrase
            if rescoring.pending:  # the network is not yet at its end: this much is sure
                return phrase
            self._phrases[offer.word] = phrase
        return self._phrases[offer.word]

    def expected(
        self, text: str, offers: Sequence[Offer], after: str, has_soft_space: bool = False
    ) -> MarkOffer | None:
        """The mark that is likelier at the end of `text` than any of the `offers` made there.

        A space that the writer typed says that no mark is coming. A soft one says nothing.
        """
        space = " " * has_soft_space
        finished = text.removesuffix(space)
        if not self._wants_marks(after):
            return None
        if finished.endswith(","):
            with self._prediction(f"{finished} ", after) as at:
                lines, probability = self._signature(finished, at), at.mixed.probability(END)
            offer = MarkOffer(f",{lines}", probability, f",{space}", subject="</s>")
            return offer if lines else None
        word = self._suggester.tokenizer.typed(finished)
        if not word[-1:].isalnum():
            return None
        if not space:
            return self._after_typed(text, word, offers, after)
        with self._prediction(text, after) as at:
            mark, probability = self._likeliest_mark(at, text)
        return MarkOffer(mark, probability, space, subject=mark.strip()) if mark else None

    def _after_typed(
        self, text: str, word: str, offers: Sequence[Offer], after: str
    ) -> MarkOffer | None:
        rival = next((offer.probability for offer in offers if offer.word != word), 0.0)
        with self._prediction(text, after) as at:
            token = at.mixed.context.words.id_of_form(word)
            probability = at.mixed.probability(token) if token else 0.0
            if probability <= rival or at.mixed.peak_after(word) < _HINT:
                return None
        with self._prediction(f"{text} ", after) as at:
            mark, share = self._likeliest_mark(at, text)
        is_best = mark and probability * share > rival
        return MarkOffer(word + mark, probability, word, subject=word) if is_best else None

    def _recall(self, text: str, offer: Offer, after: str) -> list[str] | None:
        """In mid-line the sentence has its rest already."""
        if after[:1] not in ("", "\n") or offer.word[-1] in STOPS or "\n" in offer.word:
            return None
        if not self._may_recall(text, offer, after):
            return None
        with self._prediction(f"{self._suggester.accepted(text, offer)} ", after) as at:
            rest = _recalled(at, self._suggester.forgotten, self.has_marks)
        # A closing is followed by its signature, which `_find` knows.
        return None if rest and rest[-1] == "," and len(rest) <= _CLOSING_WORDS else rest

    def _may_recall(self, text: str, offer: Offer, after: str) -> bool:
        """Most words end no sure match, and the match alone costs far less than a prediction."""
        if not offer.word.isalpha() or self._suggester.tokenizer.typed(text) != offer.typed:
            return True  # it may be more or less than one token
        with self._prediction(text, after) as at:
            context = at.mixed.context_after(offer.word)
            sources = (one for one, _, _ in at.mixed.parts if isinstance(one, LongestMatch))
            matches = (source.predict(context) for source in sources)
            return any(isinstance(match, MatchPrediction) and match.is_sure for match in matches)

    def _find(self, text: str, offer: Offer, after: str) -> list[str]:
        suggester, parts = self._suggester, [offer.word]
        # A phrase that is taken a word at a time must not shrink once its mark is written.
        before = text[: len(text) - len(offer.typed)].rstrip(" ")
        follows_mark = self._wants_marks(after) and before.endswith(tuple(",:;،"))
        has_mark = isinstance(offer, MarkOffer) or follows_mark
        while sum(map(_is_word, parts[1:])) < PHRASE_WORDS and self._may_go_on(text, offer, after):
            text = f"{suggester.accepted(text, offer)} "
            with self._prediction(text, after) as at:
                mark = ""
                if self._wants_marks(after):
                    if lines := self._signature(text[:-1], at):
                        return [*parts[1:], lines]
                    if offer.word[-1] not in _MARKS:
                        mark, _ = self._likeliest_mark(at, text)
                is_hinted = at.top_k.largest_addition() >= (_AFTER_MARK if has_mark else _HINT)
                if not (mark or is_hinted or self._asks_network(offer)):
                    break
            if mark:
                offer, has_mark = MarkOffer(mark, 1.0, " "), True
            elif (word := self._sure_word(text, after, has_mark)) and word.word not in parts[-3:]:
                offer = word
            else:
                break
            parts.append(offer.word)
        return parts[1:]

    def _sure_word(self, text: str, after: str, has_mark: bool) -> Offer | None:
        best = next(iter(self._suggester.suggest(text, 1, after)), None)
        if self._suggester.rescoring.pending:
            return None
        if best is None or best.probability >= PHRASE_CERTAINTY:
            return best
        if not has_mark or best.probability < _AFTER_MARK:
            return None
        with self._prediction(text, after) as at:
            token = at.mixed.context.words.id_of_form(best.word)
            return best if _own_probability(at, token) >= _OWN_CERTAINTY else None

    def _may_go_on(self, text: str, offer: Offer, after: str) -> bool:
        """The mixture is sure of the next token only where an n-gram source is fairly sure."""
        if isinstance(offer, MarkOffer):
            return offer.word[-1] not in STOPS and "\n" not in offer.word
        # A compound's end is no token by itself.
        if self._suggester.tokenizer.typed(text) != offer.typed or self._asks_network(offer):
            return True
        with self._prediction(text, after) as at:
            return at.mixed.peak_after(offer.word) >= _HINT

    def _asks_network(self, offer: Offer) -> bool:
        return self._suggester.rescoring.is_active and offer.probability >= _WORTH_A_PASS

    def _wants_marks(self, after: str) -> bool:
        """In mid-line, the rest of the sentence has its marks already."""
        is_line_end = after[:1] in ("", "\n")
        return self.has_marks and is_line_end and not self._suggester.tokenizer.tokenized

    def _likeliest_mark(self, at: NextToken, text: str) -> tuple[str, float]:
        """With the space that its language puts before it; empty unless it is near certain."""
        words = at.mixed.context.words
        known = {mark: token for mark in _MARKS if 0 < (token := words.id(mark)) < words.size}
        probabilities = at.top_k.of_tokens(np.array([*known.values()], dtype=np.intp))
        if probabilities.max(initial=0) < PHRASE_CERTAINTY:
            return "", 0.0
        mark = [*known][probabilities.argmax()]
        language = self._suggester.language(text).language
        return space_before_mark(mark, language) + mark, float(probabilities.max())

    def _signature(self, text: str, at: NextToken) -> str:
        """The lines that the user's text has under the last one of `text`, with their line ends."""
        if not text.endswith(","):
            return ""
        closing = text[text.rfind("\n") + 1 :]
        if len(closing.split()) > _CLOSING_WORDS:
            return ""
        lines = self.signature(closing, _own_probability(at, END) >= _HINT)
        return lines if without_forgotten(lines, self._suggester.forgotten) == lines else ""

    @contextmanager
    def _prediction(self, text: str, after: str) -> Iterator[NextToken]:
        """That for the word at the end of `text`, with its engine's lock held."""
        typed = self._suggester.tokenizer.typed(text)
        before = text[: len(text) - len(typed)]
        completer, _ = self._suggester.completer(before, typed)
        with completer.engine.lock:
            yield completer.document.predict(before, typed, after, bool(typed))


def _own_probability(at: NextToken, token: int) -> float:
    """By the n-gram model of the user or else of the samples, which is the first source."""
    return at.mixed.parts[0][2].probability(token)


def _recalled(at: NextToken, forgotten: Collection[str], has_marks: bool) -> list[str] | None:
    """The rest of a sentence that the user has written before; None without a sure match."""
    match = next((one for _, _, one in at.mixed.parts if isinstance(one, MatchPrediction)), None)
    if match is None or not match.is_sure:
        return None
    parts: list[str] = []
    for form in match.rest():
        token = form.lstrip(" ")
        is_mark = not token[0].isalnum()
        is_hidden = token in PLACEHOLDERS or holds_forgotten(token, forgotten)
        if is_hidden or (is_mark and not has_marks):
            break
        if parts and token == form and not (is_mark and parts[-1][-1].isalnum()):
            parts[-1] += plain(form)
        else:
            parts.append(plain(form if is_mark else token))
    return parts
