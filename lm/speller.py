"""Gives an offered word its case, from the document, the user's text and the general language."""

import numpy as np

from lm.arrays import Floats, Ints
from lm.casing import OPENERS, Casing, capitalize, has_inner_capital
from lm.lexicon import Lexicon
from lm.sources.ngram import NgramSource
from lm.sources.source import Context
from lm.text.chunks import QUOTE_PAIRS, STOPS
from lm.text.lines import BREAK
from lm.vocabulary import END, START, UNKNOWN

_RECENT_USES = 6
_STRAY_CAPITALS = 0.02  # the share of uses that any word has with a capital, as in a title


class Speller:
    def __init__(self, casing: Casing, lexicon: Lexicon, model: NgramSource) -> None:
        self.casing = casing
        self.lexicon = lexicon
        self.model = model

    def spell(self, word: int, context: Context, typed: str) -> str:
        token = context.words[word]
        capitalized, wanted = self._evidence(word, token, context)
        if len(typed) > 1 and typed.isupper() and not capitalized.startswith(typed):
            return token.upper()
        if opens_sentence(context):
            if typed[:1].islower() and not _capitalizes_sentences(context):
                return capitalized if wanted else token
            spelled = capitalize(capitalized if wanted else token)
        else:
            spelled = capitalized if wanted or typed != typed.lower() else token
        # A capital that was typed stays.
        head = "".join(
            a if a.isupper() and a.lower() == b else b for a, b in zip(typed, spelled, strict=False)
        )
        return head + spelled[len(head) :]

    def capital_shares(self, words: Ints, context: Context) -> Floats:
        """How often each word has a capital mid-sentence."""
        known = np.where(words < context.words.size, words, UNKNOWN)
        shares = self.casing.capital_share[self.model.from_lexicon[known]].astype(np.float64)
        general = (
            1.0 if self.lexicon.is_name is None else self.lexicon.is_name[known] | (known == 0)
        )
        shares = np.where(np.isnan(shares), general, shares)
        forms = context.history.forms
        for at in np.flatnonzero(np.isin(context.history.ids, words[shares < 0.5])).tolist():
            if not forms[at].islower() and _is_mid_sentence(forms, at):
                shares[words == context.history.ids[at]] = 0.5
        return np.maximum(shares, _STRAY_CAPITALS)

    def _evidence(self, word: int, token: str, context: Context) -> tuple[str, bool]:
        """The word's spelling with capitals, and whether it is the one to use here."""
        own, lexicon, history = self.model.own_id(word), self.lexicon, context.history
        name = lexicon.names[word] if lexicon.names and word < context.words.size else ""
        learned, share = self.casing.capitalized[own], self.casing.capital_share.item(own)
        uses = np.flatnonzero(history.ids == word)[-_RECENT_USES:].tolist()
        written = {at: history.forms[at].lstrip(" ").replace("’", "'") for at in uses}
        inner = [at for at in uses if _is_mid_sentence(history.forms, at)]
        cased = [form for form in written.values() if form != token]
        # All capitals may be a heading or stress, so any other spelling comes first.
        options = [*(written[at] for at in inner if written[at] != token), learned, name, *cased]
        options = [option for option in options if option] or [capitalize(token)]
        capitalized = next((option for option in options if not option.isupper()), options[0])
        if name.isupper() or (learned.isupper() and share > 0):
            capitalized = name if name.isupper() else learned

        for at in reversed(inner):
            if history.ids[at - 1] == history.ids[-1] and not written[at].isupper():
                return capitalized, written[at] != token
        if share == share and self.casing.is_exception(
            self.model.own_id(context.sentence[-1]), own
        ):
            return capitalized, share <= 0.5
        if share != share:  # the model has not seen it mid-sentence
            seen_capital = bool(learned or cased)
            is_unlisted = bool(lexicon.frequencies) and not lexicon.is_general(word)
            is_unusual = is_unlisted or (has_inner_capital(capitalized) and not lexicon.frequencies)
            share, worth = float(bool(name) or (seen_capital and is_unusual)), 0.5 + 2 * bool(name)
        else:
            worth = 1.5
        votes = sum(written[at] != token for at in inner)
        return capitalized, (votes + worth * share) / (len(inner) + worth) > 0.5


def opens_sentence(context: Context) -> bool:
    """Whether the next word is the first of a sentence or of a speech."""
    names = context.names
    if names[-1] in QUOTE_PAIRS and names[-1] != "(" and names[-2] in (",", ":"):
        return True
    return context.sentence[0] == START and all(name in OPENERS or name == "(" for name in names)


def _is_mid_sentence(forms: list[str], at: int) -> bool:
    return forms[at - 1] != BREAK and forms[at - 1].lstrip(" ") not in OPENERS


def _capitalizes_sentences(context: Context) -> bool:
    """Whether a full stop has just ended a sentence that began with a capital."""
    history = context.history
    ends = np.flatnonzero(history.ids[-200:] == END) + max(0, len(history) - 200)
    if len(ends) < 2 or ends[-1] != len(history) - 1:
        return False
    sentence = history.forms[ends[-2] + 1 : ends[-1]]
    first = next((form for form in sentence if form[-1].isalpha()), "")
    return first.lstrip(" ")[:1].isupper() and not STOPS.isdisjoint(sentence[-2:])
