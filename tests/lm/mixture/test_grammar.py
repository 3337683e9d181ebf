import pytest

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


def test_forms_that_no_text_or_list_has_are_completed(train):
    predictor = train(TEXT)
    assert "кошками" in [offer.word for offer in predictor.suggest("Дом с кошка")]


def test_forms_with_another_stem_are_related(sample):
    assert source(sample, "this document", "Это ребёнок. Я вижу ", "ребёнка").probability > 0


def test_a_model_said_to_be_russian_may_have_no_russian(train):
    predictor = train("one two three four", language="ru")
    assert predictor.suggest("one two ")[0].word == "three"
    assert predictor.suggest("очень спас")[0].word == "спасибо"


@pytest.mark.parametrize(("text", "language"), [("Я думаю, ", "Russian"), ("I think ", "English")])
def test_an_explanation_has_the_sources_of_one_language(sample, text, language):
    names = [source.name for source in sample.explain(text).sources]
    assert names == [
        "everyday text",
        "your recent writing",
        "this document",
        f"{language} at large",
        "grammar",
    ]


def test_a_fresh_install_completes_russian_compounds(sample):
    assert sample.suggest("Он говорит по-русс")[0].word == "по-русски"
    for typed in ("", "Пет"):
        assert sample.suggest(f"Мы едем в Санкт-{typed}")[0].word.startswith("Петербург")
