import random
import re

import pymorphy3
import pytest

from lm.general.frequencies import frequent_words
from lm.russian.compounds import russian_compounds
from lm.russian.morphology import Morphology
from predictor_app.library.manifest import SAMPLE_ROOT

STORIES = (SAMPLE_ROOT.location / "russian" / "stories.txt").read_text("utf-8").lower()


def test_parses_are_those_of_pymorphy():
    words = random.Random(0).sample(sorted(set(re.findall(r"\w+", STORIES))), 400)
    words += ["еще", "ещё", "елке", "наилучшего", "побыстрее", "из-за", "the", "ъъ", "е", "漢"]
    words = list(dict.fromkeys(words))
    morphology, analyzer = Morphology(), pymorphy3.MorphAnalyzer()
    found = {word: [] for word in words}
    for row, tag, paradigm, prefix, suffix, share in zip(*morphology.parse(words), strict=True):
        word = words[row]
        stem = word[prefix : len(word) - suffix].replace("ё", "е")
        found[word].append((morphology.tags[tag], paradigm, stem, share))

    dictionary = analyzer.dictionary
    for word in words:
        expected = [
            (
                str(tag := dictionary.build_tag_info(paradigm, place)),
                paradigm,
                dictionary.build_stem(
                    dictionary.paradigms[paradigm], place, word.replace("ё", "е")
                ),
                analyzer.prob_estimator.p_t_given_w.prob(word, tag),
            )
            for _, records in dictionary.words.similar_items(word, analyzer.char_substitutes)
            for paradigm, place in records
        ]
        assert sorted(found[word]) == sorted(expected), word


@pytest.mark.parametrize("words", [[], ["qwerty"]])
def test_words_outside_the_dictionary_have_no_parses_or_compounds(words):
    morphology = Morphology()
    assert not len(morphology.parse(words).words)
    assert morphology.compounds(words) == []


def test_compounds_take_the_place_of_their_bound_parts():
    compounds, bound_parts = russian_compounds(frequent_words("ru", "small", 600))
    assert {"как-нибудь", "по-русски", "из-за", "всё-таки", "все-таки"} <= compounds.keys()
    assert {"Санкт-Петербург", "Рио-де-Жанейро", "санкт-петербургский"} <= compounds.keys()
    assert compounds["что-то"] > compounds["зачем-то"] > compounds["по-за"]
    assert {"нибудь", "русски", "санкт"} <= bound_parts
    assert bound_parts.isdisjoint({"то", "по", "петербург", "экономически", "реалити"})
