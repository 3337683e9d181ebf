from dataclasses import replace

import pytest

from lm.mixture.interpolation import auxiliary_sources
from lm.mixture.lexicon import Lexicon

TEXT = "Мальчик открыл окно. Девочка гладила рыжую кошку. Мы шли по тёмной улице. " * 3


def source(predictor, name, text, word):
    return next(s for s in predictor.explain(text, word).sources if s.name == name)


@pytest.mark.parametrize(
    ("text", "agreeing", "other"),
    [
        ("Я пришёл с очень тяжёлым ", "чемоданом", "чемодана"),
        ("Вчера она долго ", "читала", "читал"),
        ("Вчера он долго ", "читал", "читала"),
        ("Потом они ", "уехали", "уехал"),
    ],
)
def test_the_grammar_prefers_the_form_that_agrees(sample, text, agreeing, other):
    right, wrong = (source(sample, "grammar", text, word) for word in (agreeing, other))
    assert right.probability > wrong.probability


def test_the_grammar_names_the_reading_that_it_took(sample):
    (level,) = source(sample, "grammar", "Я пришёл с тяжёлым ", "чемоданом").levels
    assert "instrumental masculine noun" in level.remark


def test_the_grammar_offers_nothing_of_the_models_other_language(sample):
    assert source(sample, "grammar", "Я думаю, что ", "the").probability == 0


def test_forms_that_no_text_or_list_has_are_completed(train):
    predictor = train(TEXT)
    assert "кошками" in [offer.word for offer in predictor.suggest("Дом с кошка")]


def test_a_pair_of_words_counts_for_their_other_forms(train):
    predictor = train(TEXT)
    assert source(predictor, "word pairs", "Она открыла ", "окна").probability > 0
    assert source(predictor, "word pairs", "Она открыла ", "кошку").probability == 0


def test_forms_with_another_stem_are_related(sample):
    assert source(sample, "related words", "Это ребёнок. Я вижу ", "ребёнка").probability > 0


def test_a_model_said_to_be_russian_may_have_no_russian(train):
    predictor = train("one two three four", language="ru")
    assert predictor.suggest("one two ")[0].word == "three"
    assert predictor.suggest("очень спас")[0].word == "спасибо"


def test_a_lexicon_stored_without_grammar_keeps_its_other_sources(train):
    engine = train(TEXT).suggester.engine
    older = replace(engine.lexicon, agreement=None, lemma_pairs=None)
    sources = auxiliary_sources(engine.ngrams, Lexicon.from_arrays(older.arrays()), None)
    lost = {s.name for s in engine.auxiliary} - {s.name for s in sources}
    assert lost == {"grammar", "word pairs"}


def test_a_fresh_install_completes_russian_compounds(sample):
    assert sample.suggest("Он говорит по-русс")[0].word == "по-русски"
    for typed in ("", "Пет"):
        assert sample.suggest(f"Мы едем в Санкт-{typed}")[0].word.startswith("Петербург")
