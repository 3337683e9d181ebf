"""Which of a lexicon's tokens the spelling dictionaries accept."""

from collections.abc import Mapping

import numpy as np

from lm.arrays import Floats, Ints, Mask, mask_of
from lm.general.frequencies import WordList
from lm.spelling.hunspell import open_dictionary
from lm.text.vocabulary import Vocabulary

MOST_LOOKED_UP = 30_000  # for each language; a look-up takes tens of microseconds


def check_spelling(
    vocabulary: Vocabulary,
    lists: Mapping[str, WordList],
    ids: Mapping[str, Ints],
    uses: Floats,
    known: Mapping[str, Ints],
) -> tuple[Mask, dict[str, Ints]]:
    """[id]: whether a dictionary of one of the languages has the token, as a word or a name.

    `ids` are those of each list's words, which were checked when it was converted. Of the other
    words, those with the most `uses` are looked up now, unless their answer is `known`.
    The second result has the answers, by language and id: 1 for yes, -1 for no, 0 if not asked.
    """
    accepted, answers = np.zeros(len(vocabulary), dtype=bool), {}
    checked = [language for language, words in lists.items() if words.in_dictionary is not None]
    for language in checked:
        accepted[ids[language][lists[language].in_dictionary]] = True
    for language in checked:
        is_open = vocabulary.is_word & ~accepted
        is_open[ids[language]] = False
        unlisted = np.flatnonzero(is_open)
        unlisted = unlisted[np.argsort(-uses[unlisted], kind="stable")][: 4 * MOST_LOOKED_UP]
        # Words in another script are not worth opening the dictionary for.
        letters = set(vocabulary.tokens.take(ids[language][:100]).text())
        is_foreign = mask_of(letters.isdisjoint, vocabulary.tokens.take(unlisted).unpack())
        words = unlisted[~is_foreign][:MOST_LOOKED_UP]
        answer = answers[language] = np.zeros(len(vocabulary), np.int8)
        if language in known:
            answer[words] = known[language][words]
        words = words[answer[words] == 0]
        if len(words) and (dictionary := open_dictionary(language)):
            tokens = vocabulary.tokens.take(words).unpack()
            answer[words] = np.where(mask_of(dictionary.accepts, tokens), 1, -1)
        accepted |= answer > 0
    return accepted, answers
