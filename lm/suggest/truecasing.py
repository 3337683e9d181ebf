"""Truecasing: gives an offer its capitals, from the document, the model and a dictionary."""

import math

import numpy as np

from lm.arrays import Floats, Ints
from lm.counts.casing import OPENERS, Casing, capitalize, has_inner_capital
from lm.mixture.history import is_mid_sentence
from lm.mixture.lexicon import Lexicon
from lm.mixture.sources.source import Context
from lm.text.chunks import QUOTE_PAIRS, STOPS
from lm.text.vocabulary import END, START, UNKNOWN

_RECENT_USES = 6
_STRAY_CAPITALS = 0.02  # the share of uses that any word has with a capital, as in a title
# Each use in the document is one vote for its case. These are the votes of the other evidence.
_MODEL_VOTES, _NAME_VOTES, _GUESS_VOTES = 1.5, 2.5, 0.5


class Truecaser:
    def __init__(self, casing: Casing, lexicon: Lexicon) -> None:
        self.casing = casing
        self.lexicon = lexicon
        self.ids = lexicon.model_ids

    def spell(self, word: int, context: Context, typed: str) -> str:
        token = context.words[word]
        has_capitals = self._has_capitals(word, token, context)
        typed_capitals = typed != typed.lower()
        spelled = token
        if has_capitals or typed_capitals:
            spelled = self._with_capitals(word, token, context)
        if len(typed) > 1 and typed.isupper() and not spelled.startswith(typed):
            return token.upper()
        if opens_sentence(context) and (not typed[:1].islower() or _capitalizes(context)):
            spelled = capitalize(spelled if has_capitals else token)
        if not typed_capitals:
            return spelled
        pairs = zip(typed, spelled, strict=False)
        head = "".join(a if a.isupper() and a.lower() == b else b for a, b in pairs)
        return head + spelled[len(head) :]

    def capital_shares(self, words: Ints, context: Context) -> Floats:
        """How often each word has a capital in mid-sentence."""
        known = np.where(words < context.words.size, words, UNKNOWN)
        shares = self.casing.capital_share[self.ids.from_lexicon[known]]
        if self.lexicon.is_name is not None:
            shares = np.where(np.isnan(shares), self.lexicon.is_name[known], shares)
        for index, word in enumerate(words.tolist()):
            if word in context.words.capitalized and not shares[index] > 0.5:
                written = any(not form.islower() for _, form in self._uses(word, context))
                shares[index] = 0.5 if written else shares[index]
        shares[known == UNKNOWN] = 1
        return np.fmax(shares, _STRAY_CAPITALS)

    def _has_capitals(self, word: int, token: str, context: Context) -> bool:
        """Whether the word would have capitals here if this were mid-sentence."""
        own = self.ids.own_id(word)
        share, votes = self.casing.capital_share.item(own), _MODEL_VOTES
        is_exception = share > 0 and self.casing.is_exception(
            self.ids.own_id(context.sentence[-1]), own
        )
        if share <= 0.5 and not is_exception and word not in context.words.capitalized:
            return False
        uses = self._uses(word, context)
        for at, form in reversed(uses):
            if context.history.ids[at - 1] == context.history.ids[-1] and not form.isupper():
                return form != token
        if is_exception:
            return bool(share <= 0.5)
        if self._general_name(word):
            share, votes = (1.0, _NAME_VOTES) if math.isnan(share) else (share, votes)
        elif math.isnan(share):
            share, votes = float(self._looks_like_name(word, token, context)), _GUESS_VOTES
        written = sum(form != token for _, form in uses)
        return bool(written + votes * share > (len(uses) + votes) / 2)

    def _looks_like_name(self, word: int, token: str, context: Context) -> bool:
        """For a word seen, if at all, only where any word has a capital."""
        if self.lexicon.is_general(word):
            return False
        seen = self.casing.capitalized[self.ids.own_id(word)] or next(
            (form for _, form in self._uses(word, context, anywhere=True) if form != token), ""
        )
        return has_inner_capital(seen) or bool(seen and self.lexicon.frequencies)

    def _with_capitals(self, word: int, token: str, context: Context) -> str:
        own, name = self.ids.own_id(word), self._general_name(word)
        learned = self.casing.capitalized[own]
        if learned.isupper() and self.casing.capital_share.item(own) > 0:
            return learned
        written = [form for _, form in self._uses(word, context, anywhere=True)[::-1]]
        options = [form for form in (name, *written, learned) if form and form != token]
        if name.isupper() or not options:
            return name or capitalize(token)
        # All capitals may be a heading or stress, so any other spelling comes first.
        inner = [form for form in options if has_inner_capital(form) and not form.isupper()]
        return next((form for form in inner + options if not form.isupper()), options[0])

    def _general_name(self, word: int) -> str:
        names = self.lexicon.names
        return names[word] if names and word < len(names) else ""

    def _uses(self, word: int, context: Context, anywhere: bool = False) -> list[tuple[int, str]]:
        """Where and how the document last has the word: in mid-sentence, unless `anywhere`."""
        forms = context.history.forms
        return [
            (at, forms[at].lstrip(" ").replace("’", "'"))
            for at in (context.history.ids == word).nonzero()[0][-_RECENT_USES:].tolist()
            if anywhere or is_mid_sentence(forms, at)
        ]


def opens_sentence(context: Context) -> bool:
    """Whether the next word is the first of a sentence or of a speech."""
    names = context.names
    if names[-1] not in OPENERS and names[-1] != "(":
        return False
    if names[-1] in QUOTE_PAIRS and names[-1] != "(" and names[-2] in (",", ":"):
        return True
    return context.sentence[0] == START and all(name in OPENERS or name == "(" for name in names)


def _capitalizes(context: Context) -> bool:
    """Whether a full stop has just ended a sentence that began with a capital."""
    history = context.history
    ends = np.flatnonzero(history.ids[-200:] == END) + max(0, len(history) - 200)
    if len(ends) < 2 or ends[-1] != len(history) - 1:
        return False
    sentence = history.forms[ends[-2] + 1 : ends[-1]]
    first = next((form for form in sentence if form[-1].isalpha()), "")
    return first.lstrip(" ")[:1].isupper() and not STOPS.isdisjoint(sentence[-2:])
