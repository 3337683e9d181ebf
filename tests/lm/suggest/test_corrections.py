import pytest

from lm.suggest.error_model import sources
from lm.suggest.keyboards import AZERTY, JCUKEN, QWERTY, QWERTZ, keyboard_for

pytestmark = pytest.mark.usefixtures("real_general")


def words(predictor, text, k=5):
    return [offer.word for offer in predictor.suggest(text, k)]


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("teh", "the"),
        ("Teh", "The"),
        ("I need hlp", "help"),
        ("Thank yuo", "you"),
        ("I wantt", "want"),
        ("we went to the stpre", "store"),
        ("I definately", "definitely"),
        ("Я не заню", "знаю"),
        ("Я думаю, чот", "что"),
        ("Zorblat came. I saw Zrob", "Zorblat"),
    ],
)
def test_a_typo_is_corrected_first_and_explained(sample, text, word):
    offer = sample.suggest(text)[0]
    assert (offer.word, offer.typed, offer.is_correction) == (word, text.split()[-1], True)
    assert sample.explain(text, word).probability == pytest.approx(offer.probability)


def test_the_context_chooses_between_corrections(sample):
    assert words(sample, "I wnat")[0] == "want"
    assert words(sample, "I know wnat")[0] == "what"
    assert "to" in words(sample, "I want ot")[:2]


@pytest.mark.parametrize("text", ["thr", "the gove", "we ca", "I am", "Мы пош", "in Q4"])
def test_a_correct_beginning_keeps_its_offers(sample, text):
    assert not any(offer.is_correction for offer in sample.suggest(text))


def test_a_capital_in_mid_sentence_favours_the_name(sample):
    assert words(sample, "We flew to Teh")[0] == "Tehran"


@pytest.mark.parametrize("text", ["l'hosp", "x-hosp", "d’governm"])
def test_a_correction_keeps_a_head(sample, text):
    assert not [o for o in sample.suggest(text) if o.is_correction and o.typed == text]


def test_alone_corrections_only_fill_spare_places(train):
    alone = train("The cat saw the dog. " * 50 + "See tehran.").using(alone=True)
    assert words(alone, "saw teh", 1) == ["tehran"]
    assert words(alone, "saw teh", 2) == ["tehran", "the"]


def test_a_forgotten_word_is_no_correction(train):
    predictor = train("We need help.")
    assert "help" in words(predictor, "I need hlp")
    predictor.forgotten.add("help")
    assert "help" not in words(predictor, "I need hlp")


@pytest.mark.parametrize(
    ("written", "text", "word"),
    [
        ("I did not recieve it.", "I did not rec", "receive"),
        ("I did not recieve it.", "I did not recie", "receive"),
        ("It is in teh box.", "Open teh", "the"),
        ("We keep them seperate now.", "We keep them sep", "separate"),
        pytest.param(
            "Я скажу спаисбо ему и тебе.", "Я скажу спа", "спасибо", marks=pytest.mark.slow
        ),
    ],
)
def test_a_misspelling_written_once_yields_to_its_word(train, sample, written, text, word):
    assert words(train(written), text)[0] == word
    assert words(sample, f"{written} {text}")[0] == word


@pytest.mark.parametrize(
    ("written", "text", "word"),
    [
        ("We asked Micheal about it.", "We asked Mic", "Micheal"),
        ("We import numpy here.", "We import nu", "numpy"),
        ("It holds the mutex now.", "It holds the mu", "mutex"),
        ("We run recieve daily. " * 5, "We run rec", "recieve"),
    ],
)
def test_names_and_jargon_survive(train, written, text, word):
    assert words(train(written), text)[0] == word


@pytest.mark.parametrize(
    ("text", "typed", "word"),
    [
        ("ghbdtn", "ghbdtn", "привет"),
        ("Ghbdtn", "Ghbdtn", "Привет"),
        ("я cgfcb,", "cgfcb,", "спасибо"),
        ("я k.,k.", "k.,k.", "люблю"),
        ("это [jhjij", "[jhjij", "хорошо"),
        ('он "ghbdtn', "ghbdtn", "привет"),
        ("руддщ", "руддщ", "hello"),
    ],
)
def test_the_wrong_layout_is_corrected(sample, text, typed, word):
    offer = sample.suggest(text)[0]
    assert (offer.word, offer.typed, offer.is_correction) == (word, typed, True)
    assert sample.explain(text, word).probability == pytest.approx(offer.probability)


@pytest.mark.parametrize("text", ["Take it.", "Hello,", "ask Zorblat", "cats vs", "the lev"])
def test_english_is_not_taken_for_the_wrong_layout(sample, text):
    assert all(offer.word.isascii() for offer in sample.suggest(text) if offer.is_correction)


def test_a_rare_russian_word_is_not_taken_for_english(sample):
    assert not any(word.isascii() for word in words(sample, "Висит афи"))


@pytest.mark.slow
def test_the_wrong_layout_is_corrected_for_a_model_of_english_alone(train):
    assert words(train("We say hello to the team."), "Ghbdtn")[0] == "Привет"


def test_near_keys_are_likelier_errors_than_far_ones():
    assert sources("cst", QWERTY)["cat"] > 10 * sources("cpt", QWERTY)["cat"]
    assert sources("клт", JCUKEN)["кот"] > 10 * sources("кят", JCUKEN)["кот"]
    assert sources("zee", QWERTZ)["tee"] > 10 * sources("zee", QWERTY)["tee"]
    assert [keyboard_for("a", ["ru", "fr"]), keyboard_for("я", ["fr"])] == [AZERTY, JCUKEN]
