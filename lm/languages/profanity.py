"""Profanity and slurs that the general sources must not offer. A user's own text may."""

import json
import re
from collections.abc import Mapping
from importlib.util import find_spec
from pathlib import Path

# Each pattern matches whole lower-case words. These apply to every language's word list,
# since the lists contain borrowed words.
_LATIN = r"""
    \w*(?:fuck|fvck|cocksuck|asshole|arsehole|bitch|bullshit|nigger|nigga|faggot|dickhead|whore)\w*
    | (?:ape|bat|chicken|dip|dog|horse|jack)?shit(?:s|e|ty|ti\w+|ted|ter\w*|[b-dfhlpsw]\w+)?
    | cunt\w* | (?:dumb|jack|fat|smart|bad|kick)ass(?:es)? | ass(?:hat|wipe)s? | slut(?:s|ty)?
    | twat\w* | wank(?:s|ed|ers?|ing)? | bastards? | (?:blow|hand|rim)jobs? | dildos? | jizz\w*
    | god?damn\w* | dammit | damnit | douche\w* | milfs? | cumshots? | cumming | puss(?:y|ies)
    | titt(?:y|ies) | bollocks | wetbacks? | (?:towel|rag)heads? | trann(?:y|ies) | shemales?
    | (?:lib|fuck)tards? | darkies? | chinam[ae]n | wtf | stfu | gtfo | omfg | lmfao | fck\w*
"""
_CYRILLIC = r"""
    (?:на|по|ни|о|а|до|за|от)?ху[йяеёию]\w* | \w*(?:п[ие]зд|говн|дроч)\w* | бля | бля[дт]\w*
    | (?:за|на|по|у|вы|до|от|\w{1,3}ъ|про|пере|при|долб[оа])?[её]б(?:[аеёилноуы]\w*)?
    | муда[кч]\w* | мудил\w* | пид[оа]р\w* | пидр\w* | педик(?:и|а|ов|ом)? | г[ао]ндон\w*
    | залуп\w* | дерьм\w* | жоп\w* | шлюх\w* | сук(?:а|и|у|е|ой|ам|ами)
    | сучк[аиуе] | сучар\w* | (?:по|на)?хер(?:ня|ни|ню|нёй|ней|ов\w*|а)?
    | (?:на|по|обо|за)?сра(?:ть|л|ли|ный|ная|ное|ные|нец)\w{0,2}
    | жид(?:ы|а|ов|ам|ами|ом|овск\w+|овк\w+)? | хох(?:ол|лы|ла|лов|лам|лами|лушк\w+) | чурк[аиуе]
    | чурок | хач(?:и|ей|а|ик\w*)? | черножоп\w* | ниггер\w* | кацап\w* | москал(?:ь|и|я|ей|ям)
    | ублюд\w*
"""
# These apply to one language each, because they can be ordinary words in another.
_BY_LANGUAGE = {
    "en": r"""
        ass(?:es|ed)? | arses? | cocks? | dicks? | pricks | tits? | cum | piss\w* | damn(?:ed)?
        | crap(?:s|py|ped|ping)? | fags? | dykes? | homos? | retard(?:s|ed)? | spics? | chinks?
        | gooks? | kikes? | coons? | wops? | japs? | pakis? | krauts? | dagos? | negro(?:es)?
        | nig | nigs | niggah | honk(?:y|ies) | redskins? | squaws? | skanks? | hoes | boners?
        | boobs? | boobies | beaners? | wogs? | tossers? | spaz | fuk\w{0,3} | effing | shat
    """,
    **dict.fromkeys(["da", "nb", "sv"], r"neg(?:er|re|ro)\w*"),
    "de": r"""
        schei(?:ss|ß)\w* | arsch\w* | \w*fotze\w* | (?:ge|ver)?fick\w* | hure\w* | wichs\w*
        | neger\w* | schwuchtel\w* | kanake\w* | schlampen?
    """,
    "es": r"""
        put[ao]s? | mierdas? | joder | jodid[ao]s? | coño | cabr[oó]n\w* | maric[oó]n\w*
        | gilipollas | pendej\w+ | ching\w+ | vergas?
    """,
    "fr": r"""
        putains? | putes? | merdes? | conn(?:ard|asse)s? | salopes? | encul\w+ | niqu\w+ | pédés?
        | nègres? | bougnoules?
    """,
    "it": r"""
        cazz\w+ | merd[ae] | stronz\w+ | puttan\w+ | v?affanculo | froci[oa]? | coglion\w+
        | negr[oi]
    """,
    "nl": r"kut\w* | klootzak\w* | hoer(?:en)? | neuk\w* | godverdomme | neger\w* | flikkers?",
    "pl": r"\w*kurw\w* | c?huj\w* | \w*pierd[oa]l\w* | \w*jeb[aiyn]\w* | pizd\w* | cip[aąeęy]",
    "pt": r"put[ao]s? | merdas? | caralhos? | porra | fod(?:a|er|ido|ida) | bucetas? | viados?",
    "tr": r"""
        sik(?:i|im|imi|imde|in|ini|ik|er|erim|erler|eyim|ecek\w*|eceğ\w+|ey\w+|iyo\w*|ti\w*|me\w*)?
        | sikiş\w* | siki[cl]\w+ | siken\w* | sikmi\w+ | ha?ss?iktir\w* | [ao]ro[sş]p[uı]\w*
        | amk | amq | aq | oç | amc[ıi][kğ]\w* | am[ıi]na(?:k\w+)? | amın[ıa]? | yarr?a[kğ]\w*
        | [dt]aşş?a[kğ]\w* | göt(?:ü|e|ün|ünü|üne|ünden|ten|üm|ümü|üme|lek|veren)?
        | piç(?:i|in|ler\w*|lik)?
        | ibne\w* | pezeven[kg]\w* | kahpe\w* | kalta[kğ]\w* | sürtü[kğ]\w* | gavat\w* | puşt\w*
        | bok(?:u|a|tan|lu|unu|um)? | yavşa[kğ]\w*
    """,
    "uk": r"підар\w* | підор\w* | \w*їб[аел]\w* | курв\w* | гівн\w*",
}
# The languages without a pattern here that glin-profanity has a list for.
_LISTED = {
    "ar": "arabic", "cs": "czech", "da": "danish", "fa": "persian", "fi": "finnish", "hi": "hindi",
    "hu": "hungarian", "ko": "korean", "nb": "norwegian", "sv": "swedish",
}  # fmt: skip
# Those lists have these too, or words that they begin with, but their first meaning is harmless.
_HARMLESS = """hård sås stake mutta pistää tavara jätkä panna muna reikä naida panos kustaa marha
barom franc pofa bordel مرات جماعة جماع شعر جنس جاد علق حمام جوزي عايز واقف لبن ورا سلب فرس بتاع منی
سوپر تجاوز تخمی 미친 망가""".split()
_SHORTEST_STEM, _LONGEST_ENDING, _COMMON = 4, 4, 3e-6


def listed_obscenities(language: str, frequencies: Mapping[str, float]) -> set[str]:
    """A list's words and their inflections. A common word that merely begins like one stays."""
    spec = find_spec("glin_profanity") if language in _LISTED else None
    if not (spec and spec.origin):
        return set()
    path = Path(spec.origin).parent / "data" / "dictionaries" / f"{_LISTED[language]}.json"
    words = {word.casefold() for word in json.loads(path.read_bytes())["words"]} - {*_HARMLESS}
    stems = {stem for word in words if len(stem := word.removesuffix("a")) >= _SHORTEST_STEM}
    return words | {
        word
        for word, share in frequencies.items()
        if any(word[:-cut] in stems for cut in range(1, _LONGEST_ENDING + 1))
        and (share < _COMMON or word[:-1] in stems or word[:-1] in words)
    }


def profanity_pattern(language: str) -> re.Pattern[str]:
    """For `fullmatch` on a lower-case word."""
    own = _BY_LANGUAGE.get(language, "(?!)")
    word = f"(?![а-яё])(?:{_LATIN}) | (?![a-z])(?:{_CYRILLIC}) | {own}"
    # It may be any part of an elided form or a compound: l'enculé, bitch's, fils-de-pute.
    return re.compile(rf"(?:\w++['-])*(?:{word})(?:['-][\w'-]*)?", re.VERBOSE)
