"""Which of a lexicon's tokens the spelling dictionaries accept."""

from collections.abc import Mapping

import numpy as np

from lm.arrays import Floats, Ints, Mask
from lm.general.frequencies import WordList
from lm.general.hunspell import open_dictionary
from lm.text.vocabulary import Vocabulary

MOST_LOOKED_UP = 30_000  # for each language; a look-up takes tens of microseconds


def check_spelling(
    vocabulary: Vocabulary, lists: Mapping[str, WordList], ids: Mapping[str, Ints], uses: Floats
) -> Mask:
    """[id]: whether a dictionary of one of the languages has the token, as a word or a name.

    `ids` are those of each list's words, which were checked when it was converted. Of the other
    words, those with the most `uses` are looked up now.
    """
    accepted = np.zeros(len(vocabulary), dtype=bool)
    checked = [language for language, words in lists.items() if words.in_dictionary is not None]
    for language in checked:
        accepted[ids[language][lists[language].in_dictionary]] = True
    for language in checked:
        is_open = vocabulary.is_word & ~accepted
        is_open[ids[language]] = False
        unlisted = np.flatnonzero(is_open)
        unlisted = unlisted[np.argsort(-uses[unlisted], kind="stable")]
        # Words in another script are not worth opening the dictionary for.
        letters = set("".join(vocabulary[at] for at in ids[language][:100].tolist()))
        words = unlisted[: 4 * MOST_LOOKED_UP].tolist()
        words = [at for at in words if not letters.isdisjoint(vocabulary[at])][:MOST_LOOKED_UP]
        if words and (dictionary := open_dictionary(language)):
            accepted[words] = [dictionary.accepts(vocabulary[at]) for at in words]
    return accepted
