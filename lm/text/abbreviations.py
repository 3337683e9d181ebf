"""Tells the dot of an abbreviation from a full stop."""

import re
from dataclasses import dataclass
from enum import IntEnum

from lm.text.lines import NEWLINE

ABBREVIATION_DOT = "․"  # U+2024: counted apart from the full stop, as the sentence goes on
# Only those that a first text is likely to have, and that are no common word in another language.
_NEVER_LAST = frozenset(
    """mr mrs ms dr prof st mt messrs rev hon capt col lt sgt vs cf e.g i.e
    ул проф акад тов св т.е т.к т.н
    ca bzw ggf evtl inkl vgl zzgl bzgl sog nr mme mlle sra dra dott avv ing np tzn tzw""".split()
)
_SOMETIMES_LAST = frozenset(
    """etc jr sr inc ltd co corp approx vol pp a.m p.m feb aug sept oct nov dec
    oz qt yr yrs dept ave apt esp incl excl misc asst attn viz abbr tel
    usw abs abb mio env av ej aprox pág núm ud uds ecc pag itd itp godz ul örn
    г гг т д е п др пр см стр руб коп тыс млн млрд т.д т.п
    напр кв обл просп пер гл табл мин сек чел экз англ""".split()
)
# A short run of consonants is no word in most languages: lbs, bzw, ggf, тчк.
_WITHOUT_VOWEL = re.compile(
    r"[B-DF-HJ-NP-TV-XZb-df-hj-np-tv-xz][b-df-hj-np-tv-xz]{1,4}|[б-джзк-нп-тф-щ]{2,5}"
)
# German writes an ordinal with a dot, and its noun with a capital: am 3. März, im 2. Stock.
_BEFORE_ORDINAL = (
    r"(?<!\bI )\b(?:[Aa]m|[IiZz]u?m|[Vv]om|[Zz]ur|[Bb]eim|[Dd](?:e[mnrs]|ie|as))"
    rf" (?:{NEWLINE} )?\d\d?\Z"
)
_MONTHS = "Januar|Februar|März|April|Mai|Juni|Juli|August|September|Oktober|November|Dezember"
_AFTER_NUMBER = re.compile(rf"\.(?<=\d\.)(?= (?:{NEWLINE} )?(?:({_MONTHS})\b)?)")


def with_ordinals(text: str) -> str:
    """Gives each German ordinal the dot of an abbreviation."""

    def dot(found: re.Match[str]) -> str:
        before = text[max(0, found.start() - 12) : found.start()]
        is_day = found[1] and re.search(r"(?<![\d.,])\d\d?\Z", before)
        return ABBREVIATION_DOT if is_day or re.search(_BEFORE_ORDINAL, before) else "."

    return _AFTER_NUMBER.sub(dot, text)


class Dot(IntEnum):
    FULL_STOP = 0
    MAY_END = 1  # an abbreviation's, which also ends the sentence if a capital follows: "etc."
    NEVER_ENDS = 2  # "Mr."


@dataclass(frozen=True)
class Abbreviations:
    """The common ones, and these which a stored model adds: in lower case, with no last dot."""

    never_last: frozenset[str] = frozenset()
    sometimes_last: frozenset[str] = frozenset()

    def of_word(self, word: str) -> Dot:
        """What a dot is after a word of several letters."""
        name = word.lower()
        if name in _NEVER_LAST or name in self.never_last:
            return Dot.NEVER_ENDS
        if name in _SOMETIMES_LAST or name in self.sometimes_last or _WITHOUT_VOWEL.fullmatch(word):
            return Dot.MAY_END
        return Dot.FULL_STOP

    def at(self, forms: list[str], dot: int) -> Dot:
        """What `forms[dot]` is, among the forms of one chunk."""
        if not dot or not (word := forms[dot - 1]).isalpha():
            return Dot.FULL_STOP
        dotted = dot > 2 and forms[dot - 2] in (".", ABBREVIATION_DOT) and len(forms[dot - 3]) == 1
        listed = self.of_word(f"{forms[dot - 3]}.{word}" if dotted else word)
        if len(word) > 1 or listed == Dot.NEVER_ENDS:
            return listed
        if dot + 1 < len(forms) and forms[dot + 1].isalpha():  # the first dot of "a.m."
            return Dot.NEVER_ENDS
        is_initial = dotted or (word.isupper() and word not in "IЯ")
        if listed and (dotted or not is_initial):
            return listed
        return Dot.NEVER_ENDS if is_initial else Dot.FULL_STOP
