"""Finds the secret that a label announces: beside it, under it, or later in its sentence."""

import re
from collections.abc import Iterator
from functools import cache

from lm.redaction.labels import KINDS, NEVER_COLUMNS, Kind
from lm.redaction.letters import LabelFinder
from lm.redaction.spans import NEXT_LINE, NUMBER, SECRET, Hidden, Span
from lm.redaction.tables import column_cells

# Every repeat is bounded or possessive, so that no input takes quadratic time.
_SPACE = r"\s{1,9}+"
_LINE_END = r"(?= {0,40}+(?:[\n\u2029]|\Z))"

# Between a label and its secret.
_PREPOSITION = "for|to|of|on|at|für|fürs|vom|von|zum|zur|du|de|des|pour|del|para|от|для|к|на|do|da"
_FOR_WHAT = (
    rf"(?:\s(?:{_PREPOSITION})(?:\s[\w'’.@<>-]{{1,30}}){{1,4}}?| ?\([^()\n]{{1,30}}\)| ?\d\b)?"
)
_SIGN = r"""["'”’*_`]{0,3}+ {0,40}+(?:=>|:=|[:=：])(?:[*_]{2}(?=\s))?+"""
_VERB = (
    r"(?:is|was|are|ist|lautet|lauten|sind|war|est|c['’]est|sont|es|era|son|это|è|é|är|er|jest|je"
    r"|(?:is|was|has been) (?:set|changed|reset) to)"
)
_STILL = "(?: (?:now|still|just|jetzt|maintenant|ahora))?"
_IS = (
    rf"{_SPACE}(?:(?:changed|set|reset) to|{_VERB}(?! (?:set|changed|reset) to){_STILL}|[-–—→]|->)"
)
_COLON = rf"(?:{_FOR_WHAT}| [\w-]{{1,20}})(?:{_IS})?{_SIGN}"

# The secret. Its last mark is the sentence's own.
_QUOTED = (
    r"""(?:"[^"\n]{1,200}"|“[^”\n]{1,200}”|«[^»\n]{1,200}»|„[^“\n]{1,200}“"""
    r"|['‘`][^'’`\n]{1,200}['’`](?!\w))"
)
_WORD = r"\S+?(?=[.,;]?(?:\s|\Z))"
_SHORT_WORD = r"\S{1,80}?(?=[.,;]?(?:\s|\Z))"
_PLAIN_WORD = r"(?:<secret>|[^\W\d_]{1,30}+)(?![^\s.,;!?])"
# These show that the sentence goes on, where the words of a passphrase would not.
_GRAMMAR = """a an and are as at because but by for from if in is it not of on or so that the then
this to today too until very was when which with you your aber auf das dem den der die ein eine für
im ist mit nicht oder sehr und zu dans du est et la le les mais ou pas pour sur trop très un une con
de el en es muy no para pero que una y а в для и или к на не но от по с это"""
_ONLY_GRAMMAR = rf"(?:{'|'.join(_GRAMMAR.split())})(?![^\s.,;])"
_DESCRIBES = (
    "(?:required|needed|given|stored|wrong|incorrect|invalid|falsch|incorrecta)(?![^\\s.,;])"
)
_OWN_WORD = rf"(?!{_ONLY_GRAMMAR}){_PLAIN_WORD}"
_PLAIN_WORDS = rf"{_PLAIN_WORD}(?: {_OWN_WORD}){{1,23}}"
_WRAP = r"\n(?=(?-i:[a-zа-я]))"  # a line end in the middle of a sentence
_NEXT_WORD = r"(?![|(#]|[-–—/] |\S{1,30}[:=]\s|\w{1,30}=)" + _SHORT_WORD
_CLAUSE = rf"{_WORD}(?:(?<![!?]) {{1,3}}{_NEXT_WORD}){{0,23}}"
_SENTENCE = rf"{_WORD}(?:(?<![!?]),?(?: {{1,3}}|{_WRAP}){_NEXT_WORD}){{0,47}}"
_SHORT_LINE = rf"\S{{1,200}}+(?:(?: \S{{1,30}}+){{1,23}}+(?<![.!?…:,;]))?{_LINE_END}"
_TWELVE_WORDS = rf"{_PLAIN_WORD}(?:\s{_PLAIN_WORD}){{11,23}}{_LINE_END}"
_BULLET = r"(?:(?:[-*+•]|\d\d?[.)]) {1,3}+)?+"
_CODE = (
    r"(?:(?=[a-z-]{0,40}\d)[a-z\d-]{3,60}+|[a-z]{4,6}(?:-[a-z]{4,6}){1,7}|(?-i:[A-Z]{4,12})"
    r"|<secret>|<number>)(?!\w)"
)
_CODES = rf"{_CODE}(?:[,;]?(?:{NEXT_LINE}| {{1,40}}+(?:[|/] )?){_BULLET}{_CODE})*+"
_NUMBER_SIGN = r"(?:\.? ?(?:number|no|nr|nummer|num[eé]ro|número|номер|серия|n[°º]|[№#])\.?)?"
# Six digits or more, which are not a date, a range of years or a sum.
_DIGITS = (
    r"(?!(?:19|20)\d\d ?[-–] ?\d\d(?:\d\d|-\d\d)?(?![\d-])|\d\d?[./-]\d\d?[./-]\d{2,4}(?![./-]?\d)"
    r"|\d{1,3}(?:[ .]\d{3}){0,3}[ .]000\b)"
    r"(?-i:[A-Z]{1,2}(?:\d\d ?[A-Z]{4})? ?|[A-Z]\d\d[A-Z])?[+(]{0,2}\d"
    r"(?:(?:[ ()./–-]{0,2}+| № ?| номер )\d){4,33}+(?<=\d)(?-i:-?[A-Z]\b)?(?!\w| ?[$€£₽%])"
)


def _value(pattern: str) -> str:
    return f"(?P<value>{pattern})"


_BESIDE = rf"{_COLON} {{0,40}}+"
_UNDER = rf"[*_]{{0,2}}(?:{NEXT_LINE}[-=]{{3,80}}+)?{NEXT_LINE}{_BULLET}"
_AFTER_COLON = _BESIDE + _value(f"{_QUOTED}|{_CLAUSE}")
_UNDER_COLON = _COLON + _UNDER + _value(f"{_QUOTED}|{_SHORT_LINE}|{_WORD}")
_SAID = rf"{_FOR_WHAT}{_IS}{_SPACE}"
_AFTER_VERB = rf"{_SAID}(?!{_ONLY_GRAMMAR}|{_DESCRIBES})" + _value(
    f"{_QUOTED}|{_PLAIN_WORD}(?:(?: |{_WRAP}){_OWN_WORD}){{1,23}}|{_WORD}"
)
_WITH_DIGIT = rf"{_SPACE}(?=[^\s\d]{{0,40}}\d)" + _value(_WORD)
_ONE_WORD = (
    r"(?=\S{0,9}\w)"
    + _value(rf"{_QUOTED}|{_SHORT_WORD}")
    + rf"(?=\.?{_LINE_END}|[,;] \w+[:=]| [|/(])"
)
_ASSIGNED = "=" + _value(f"{_QUOTED}|{_WORD}")
_OWN_LINE = _FOR_WHAT + _UNDER
_UNDER_TITLE = _OWN_LINE + _value(
    rf"(?!{_ONLY_GRAMMAR})(?:\S{{1,200}}+(?<!:)|{_PLAIN_WORDS}){_LINE_END}"
)
_PHRASE_UNDER = _UNDER + _value(rf"(?=(?-i:[a-zа-я])){_SHORT_LINE}")
_LIST = _value(rf"{_SHORT_LINE}(?: *+\u2029?\n *+{_SHORT_LINE})*+")
_LIST_UNDER = f"(?:{_COLON}|{_FOR_WHAT}){_UNDER}{_LIST}"
_BEFORE_PIN = rf"(?:{_COLON}|{_FOR_WHAT}{_IS}|(?<=cv[vc])|(?!\s*+\d{{3}}\b))"
_PIN = rf"{_BEFORE_PIN}(?:{_UNDER}|\s{{0,9}}+)" + _value(r"\d{3,12}+(?: \d{2,4}\b)?")
_BEFORE_NUMBER = rf"{_NUMBER_SIGN}\.?(?:{_COLON}|{_FOR_WHAT}{_IS}| (?:at|on|au|al))?{_NUMBER_SIGN}"
_PRIVATE_NUMBER = rf"{_BEFORE_NUMBER}(?:{_UNDER}| {{0,40}}+){_value(_DIGITS)}"

# What must come before a label for a rule to hold, matched against the start of its line.
_ANY = ""
_LINE_START = r"^[\W\d_]*$"
_TITLE = rf"^[\W\d_]*+(?:(?!(?-i:{_ONLY_GRAMMAR}))[\w'’-]++ ){{0,2}}[\w-]*$"
_FEW_WORDS = (
    r"^(?!.*(?:boarding|first|second|palabras?) $)(?:\S*+ ++){0,3}\S*$|[:=] ?\S++ $|[,;/|] $"
)
_SPECIFIC = r"^(?!.*\b(?:an?|no|ein|une?) (?:\w+ )?$)"  # not "a good password is long"
_VARIABLE = r"\w_$"
_COMMAND = r"--$|\b(?:login|user|username):? \S+ $"

# For each kind: what precedes the label, and what follows it. The first rule that matches holds.
_ANNOUNCED = [(_ANY, _AFTER_COLON), (_ANY, _UNDER_COLON), (_SPECIFIC, _AFTER_VERB)]
_RULES = {
    Kind.PASSWORD: [
        *_ANNOUNCED,
        (_TITLE, _UNDER_TITLE),
        (_LINE_START, _PHRASE_UNDER),
        (_ANY, _WITH_DIGIT),
        (_ANY, rf"(?<=[а-я]){_FOR_WHAT}{_SPACE}(?=[a-z])" + _value(_WORD)),
        (_ANY, " " + _value(_QUOTED)),
        (r"\b(?:мой|наш|твой|ваш|новый) $", f"{_FOR_WHAT} {_ONE_WORD}"),  # Russian needs no "is"
        (_COMMAND, " " + _value(_WORD)),
    ],
    Kind.PASSWORDS: [(_TITLE, _LIST_UNDER)],
    Kind.ABBREVIATED: [*_ANNOUNCED, (_TITLE, _UNDER_TITLE), (_FEW_WORDS, rf"\.? {_ONE_WORD}")],
    Kind.AMBIGUOUS: [
        (_ANY, _ASSIGNED),
        (_VARIABLE, _AFTER_COLON),
        (_FEW_WORDS, rf"{_SIGN} {{0,40}}+{_ONE_WORD}"),
        (_LINE_START, rf"{_SIGN} {{0,40}}+" + _value(_PLAIN_WORDS) + _LINE_END),
        (_LINE_START, rf"(?:{_SIGN})?{_UNDER}{_ONE_WORD}"),
        (r"\b(?:wi-?fi|wlan|my|mi|admin|root|router) $", rf"(?:{_SIGN} *+|{_SAID}){_ONE_WORD}"),
    ],
    Kind.PASSPHRASE: [
        (_ANY, _BESIDE + _value(f"{_QUOTED}|{_SENTENCE}")),
        (_ANY, _COLON + _UNDER + _value(f"{_QUOTED}|{_SENTENCE}")),
        (_SPECIFIC, rf"{_SAID}(?!not |{_DESCRIBES})" + _value(f"{_QUOTED}|{_SENTENCE}")),
        (_TITLE, _OWN_LINE + _value(_SHORT_LINE)),
        (_ANY, _WITH_DIGIT),
    ],
    Kind.SEED: [(_ANY, rf"(?:{_COLON})?(?:{_UNDER}|(?<=:) ++){_value(_TWELVE_WORDS)}")],
    Kind.KEY: _ANNOUNCED,
    Kind.VARIABLE: [(_ANY, _ASSIGNED), (_VARIABLE, _AFTER_COLON)],
    Kind.CODES: [
        (_ANY, rf"(?:{_COLON}|{_FOR_WHAT}(?:{_IS})?)(?:{_UNDER}| ++{_BULLET})" + _value(_CODES)),
        (_ANY, _AFTER_COLON),
        (_TITLE, _LIST_UNDER),
    ],
    Kind.PIN: [(_ANY, _PIN)],
    Kind.NUMBER: [(_ANY, _PRIVATE_NUMBER)],
}
_ENDING = {Kind.PASSWORD: 3, Kind.CODES: 1}  # letters that may follow the label
_IN_COMPOUNDS = Kind.PASSWORD, Kind.PASSPHRASE, Kind.KEY, Kind.VARIABLE, Kind.CODES
_LOOK_BACK = 80
_FINDER = LabelFinder(KINDS)
_pattern = cache(lambda source: re.compile(source, re.IGNORECASE))  # most are never needed


def labelled_secrets(text: str, spaced: str, letters: str) -> Iterator[Hidden]:
    """`spaced` is `text` with spaces for its tabs, and `letters` is `letters_of(text)`."""
    hidden_until = table_end = 0
    for start, end, kind in _labels(text, letters):
        # A label at the very end of a secret may have a secret of its own.
        if end + _LOOK_BACK < hidden_until or start < table_end:
            continue
        if kind not in NEVER_COLUMNS and (cells := column_cells(text, start, end)):
            yield from ((first, last, SECRET) for first, last in cells)
            table_end = cells[-1][1]
        elif value := _value_after(spaced, start, end, kind):
            yield *value, NUMBER if kind is Kind.NUMBER else SECRET
            hidden_until = value[1]


def _labels(text: str, letters: str) -> Iterator[tuple[int, int, Kind]]:
    for start, label in _FINDER.find(letters):
        kind, end = KINDS[label], start + len(label)
        is_inside = start and letters[start - 1] != " "
        if is_inside and kind not in _IN_COMPOUNDS and not text[start - 1 : end].endswith("Pass"):
            continue
        most = _ENDING.get(kind, 0)
        ending = letters[end : end + most + 1].partition(" ")[0]
        if len(ending) <= most:
            yield start, end + len(ending), kind


def _value_after(text: str, start: int, end: int, kind: Kind) -> Span | None:
    for before, after in _RULES[kind]:
        if found := _pattern(after).match(text, end):
            line = re.split("[\n\u2029]", text[max(0, start - _LOOK_BACK) : start])[-1]
            if _pattern(before).search(line):
                return found.span("value")
    return None
