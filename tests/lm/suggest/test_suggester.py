import pytest

pytestmark = pytest.mark.usefixtures("real_general")


def words(predictor, text, **options):
    return [offer.word for offer in predictor.suggest(text, **options)]


def test_the_document_teaches_words_and_phrases_and_takes_them_back(sample):
    assert words(sample, "Okafor\nOka")[0] == "Okafor"
    assert words(sample, "Zorblat came. I saw zor")[0] == "Zorblat"
    assert "Zorblat" not in words(sample, "He came. I saw zor")
    assert words(sample, "I saw zor", after=" and\nthen Zorblat left.")[0] == "Zorblat"
    text = "The purple budget committee met. " * 3 + "Then the pur"
    offer = sample.suggest(text)[0]
    assert [offer.word, *sample.phrases.following(text, offer)[:2]] == [
        "purple",
        "budget",
        "committee",
    ]
    assert sample.phrases.following("It is ", sample.suggest("It is ")[0]) == []


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("see you on mond", "Monday"),
        ("we flew to portug", "Portugal"),
        ("he works at nas", "NASA"),
        ("and i'", "I'm"),
        ("I said THAN", "THANK"),
        ("It rained. tha", "That"),
        ("it rained. tha", "that"),
        ("Мы живём в москв", "Москве"),
        ("I dont", "don't"),
        ("I don'", "don't"),
        ("I don’", "don’t"),
        ("еще", "ещё"),
        ("the (bud", "budget"),
        ('the "bud', "budget"),
        ("the goverm", "government"),
        ("the govenrment", "government"),
    ],
)
def test_case_and_forgiving_matches(sample, text, first):
    offered = words(sample, text)
    assert len(set(offered)) == len(offered) > 0
    assert first in offered[:2]


def test_corrections_are_marked_and_come_only_where_little_matches(sample):
    assert sample.suggest("the goverm")[0].is_correction
    assert not any(offer.is_correction for offer in sample.suggest("the gove"))
    assert "done" not in words(sample, "I don'") + words(sample, "I dont")


def test_sentence_ends(sample):
    assert all(word[0].isupper() for word in words(sample, "Thank you. "))
    assert sample.explain("Thank you. ").context == ("<s>",)
    assert sample.explain("I met Mr. ").context[-2] == "mr"
    assert "known" in words(sample, "a well-kn")


def test_each_language_gets_its_own_words(sample):
    assert all(word.isascii() for word in words(sample, "We went to the "))
    assert not any(word.isascii() for word in words(sample, "We left. Мы пошли в ", k=2))
    assert "жирафа" in words(sample, "I saw a жираф")


def test_a_script_without_spaces_breaks_nothing(sample):
    assert words(sample, "今天天气很好。今天天") == ["今天天气很好"]
    assert words(sample, "今" * 5000) == []


@pytest.mark.parametrize(
    ("training", "text", "first"),
    [
        ("Maybe so. Ask Priya.", "I may", "maybe"),
        ("Maybe so. Ask Priya.", "ask pr", "Priya"),
        ("The US is big. The US is far. In the US they tell us so.", "tell u", "us"),
        ("The US is big. The US is far. In the US they tell us so.", "so the U", "US"),
        ("We like the café here.", "the cafe", "café"),
        ("we buy tea", "we buy ", "tea"),
        pytest.param("phở молоко हिन्दी", "ph", "phở", marks=pytest.mark.slow),
        pytest.param("phở молоко हिन्दी", "Мол", "Молоко", marks=pytest.mark.slow),
        pytest.param("phở молоко हिन्दी", "हि", "हिन्दी", marks=pytest.mark.slow),
    ],
)
@pytest.mark.parametrize("alone", [False, True])
def test_what_a_few_trained_words_give(train, training, text, first, alone):
    assert words(train(training).using(alone=alone), text)[0] == first


def test_a_capital_in_mid_sentence_puts_common_words_last(sample):
    assert words(sample, "I spoke to a friend from t")[0] == "the"
    assert "The" not in words(sample, "I spoke to a friend from T")[:2]


def test_a_name_begun_in_lower_case_gives_its_place_to_a_word_nearly_as_likely(train):
    uses = {"bread": 9, "Boris": 7, "beans": 6, "Bruno": 1}
    predictor = train("".join(f"We like {word}. " * count for word, count in uses.items()))
    assert [offer.word for offer in predictor.suggest("We like b", 2)] == ["bread", "beans"]
    assert words(predictor, "We like b")[:3] == ["bread", "Boris", "beans"]
    assert words(predictor, "We like bo")[0] == "Boris"


def test_a_learned_typo_is_not_offered_beside_its_word(train):
    predictor = train("I left because it rained. " * 20 + "I left becuase it rained.")
    assert words(predictor, "I left bec")[0] == "because"
    assert "becuase" not in words(predictor, "I left bec")
