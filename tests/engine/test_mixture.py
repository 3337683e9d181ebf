import random

import numpy as np
import pytest

from lm.mixture import window
from lm.smoothing import METHODS
from predictor_app import Predictor
from predictor_app.library.manifest import SAMPLE_ROOT

pytestmark = pytest.mark.usefixtures("real_general")
STORY = (SAMPLE_ROOT.location / "english" / "stories-one.txt").read_text("utf-8")
MAIL = (SAMPLE_ROOT.location / "russian" / "mail.txt").read_text("utf-8")
PLACES = [
    "",
    "Thank you very ",
    "Zork met a grue. The grue met ",
    "Я видел собаку, а у ",
    "(x) of the ",
]


@pytest.fixture(scope="module")
def built():
    return {}


@pytest.fixture
def sample(built):
    """The sample model, built once. Its mapped files outlive the test that built it."""
    if not built:
        built["sample"] = Predictor.open()
    return built["sample"].using()


def everything(suggester, text):
    """The probability of each token that any source knows, by the plain weighted sum."""
    tokens = suggester._blend_at(text, "", "")
    probabilities = suggester._top_k.of_tokens(slice(0, suggester.words.size))
    return probabilities, [tokens.probability(word) for word in suggester.words.new.values()]


@pytest.mark.parametrize("name", [name for name in METHODS if name != "stupid-backoff"])
def test_the_mixture_sums_to_one_and_explains_each_offer(sample, name):
    predictor = sample.using(smoothing=name)
    for text in [*PLACES, STORY[:700] + " "]:
        known, new = everything(predictor.suggester, text)
        assert known.sum() + sum(new) == pytest.approx(1, abs=1e-2)  # CMU's numbers are rounded
        for offer in predictor.suggest(text):
            explanation = predictor.explain(text, offer.word)
            assert explanation.probability == pytest.approx(offer.probability, rel=1e-6)
            assert sum(source.weight for source in explanation.sources) == pytest.approx(1)
            for source in explanation.sources:
                assert source.contribution == pytest.approx(source.weight * source.probability)
                levels = sum(level.contribution for level in source.levels)
                assert levels == pytest.approx(source.probability)


def test_the_top_words_are_those_of_brute_force(sample):
    suggester = sample.suggester
    vocabulary = suggester.lexicon.vocabulary
    for text in [
        *PLACES,
        *(t[:end].rpartition(" ")[0] + " " for t in (STORY, MAIL) for end in (90, 900)),
    ]:
        probabilities = everything(suggester, text)[0] * vocabulary.is_word
        for prefix in ["", "s", "co", "x", "п", "про"]:
            (start,), (end,) = vocabulary.prefix_ranges([prefix])
            expected = np.sort(probabilities[start:end])[::-1][:7]
            assert suggester._top_k.top(start, end, [], 7)[1] == pytest.approx(expected)


def test_offers_depend_on_the_text_and_not_on_the_edits_that_led_to_it(sample, monkeypatch):
    monkeypatch.setattr(window, "WINDOW", 1500)
    monkeypatch.setattr(window, "STEP", 500)
    generator, text = random.Random(1), STORY[:1200]
    for step in range(120):
        at, source = (
            generator.randrange(len(text)),
            generator.choice([STORY, MAIL, "Qux zork.\n" * 9]),
        )
        start = generator.randrange(len(source) - 60)
        inserted = source[start : start + generator.choice([0, 1, 60])]
        text = text[:at] + inserted + text[at + generator.choice([0, 1, 20]) :]
        cursor = generator.choice([at, at + len(inserted), len(text)])
        after = text[cursor:] if step % 3 else ""
        offers = sample.suggest(text[:cursor], after=after)
        if step % 8 == 0:
            fresh = sample.using().suggest(text[:cursor], after=after)
            assert [offer.word for offer in offers] == [offer.word for offer in fresh]
            assert [o.probability for o in offers] == pytest.approx([o.probability for o in fresh])


def test_a_replaced_word_leaves_no_trace(sample):
    sample.suggest("The big old ")
    edited, fresh = (p.suggest("We big old ", k=50) for p in (sample, sample.using()))
    assert [o.probability for o in edited] == pytest.approx([o.probability for o in fresh])


def words(predictor, text, **options):
    return [offer.word for offer in predictor.suggest(text, **options)]


def test_the_document_teaches_words_and_phrases_and_takes_them_back(sample):
    assert words(sample, "Okafor\nOka")[0] == "Okafor"
    assert words(sample, "Zorblat came. I saw zor")[0] == "Zorblat"
    assert "Zorblat" not in words(sample, "He came. I saw zor")
    assert words(sample, "I saw zor", after=" and\nthen Zorblat left.")[0] == "Zorblat"
    text = "The purple budget committee met. " * 3 + "Then the pur"
    offer = sample.suggest(text)[0]
    assert [offer.word, *sample.suggester.phrase(text, offer)[:2]] == [
        "purple",
        "budget",
        "committee",
    ]
    assert sample.suggester.phrase("It is ", sample.suggest("It is ")[0]) == []


def test_weights_follow_the_text_being_typed(sample):
    def own_weight(text):
        return sample.explain(text + " and the ", "first").sources[0].weight

    foreign = "Quarterly revenue guidance exceeded analyst consensus despite currency headwinds. "
    assert own_weight(STORY[:1500]) > 2 * own_weight(foreign + "Mitochondria oxidize pyruvate. ")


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
        ("I don’", "don't"),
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


def test_endings_agree_and_other_forms_of_a_word_are_raised(sample):
    text = "Вчера мы видели жирафа. Потом говорили с "
    related = {s.name: s for s in sample.explain(text, "жирафом").sources}["related words"]
    assert related.contribution > 0
    after_adjective = "Она пришла с большой "
    agreeing, other = (
        sample.explain(after_adjective, w).probability for w in ("коробкой", "коробку")
    )
    assert agreeing > other


def test_profanity_is_offered_only_once_written(sample):
    for text in ("what the fuc", "you bitc", "a nigg", "пошёл на ху", "oh shi"):
        assert not {"fuck", "fucking", "bitch", "nigger", "хуй", "shit"} & set(words(sample, text))
    assert "shit" in words(sample, "Oh shit. I said shi")


def test_a_script_without_spaces_breaks_nothing(sample):
    assert words(sample, "今天天气很好。今天天") == ["今天天气很好"]
    assert words(sample, "今" * 5000) == []


def test_an_unknown_word_is_explained_as_such(sample):
    explanation = sample.explain("I like ", "zzyzxq")
    assert not explanation.known
    assert explanation.probability > 0


def test_generating_from_all_sources_reaches_beyond_the_training_text(sample):
    sentences = sample.generate("I", 1, length=4, seed=1, temperature=5, all_sources=True)
    tokens = sentences[0].tokens
    assert any(not sample.stored.ngrams.vocabulary.id(token) for token in tokens)


@pytest.mark.parametrize(
    ("training", "text", "first"),
    [
        ("Maybe so. Ask Priya.", "I may", "maybe"),
        ("Maybe so. Ask Priya.", "ask pr", "Priya"),
        ("The US is big. The US is far. In the US they tell us so.", "tell u", "us"),
        ("The US is big. The US is far. In the US they tell us so.", "so the U", "US"),
        ("We like the café here.", "the cafe", "café"),
        ("we buy tea", "we buy ", "tea"),
        ("phở молоко हिन्दी", "ph", "phở"),
        ("phở молоко हिन्दी", "Мол", "Молоко"),
        ("phở молоко हिन्दी", "हि", "हिन्दी"),
    ],
)
@pytest.mark.parametrize("alone", [False, True])
def test_what_a_few_trained_words_give(train, training, text, first, alone):
    assert words(train(training).using(alone=alone), text)[0] == first


def test_a_learned_typo_is_not_offered_beside_its_word(train):
    predictor = train("I left because it rained. " * 20 + "I left becuase it rained.")
    assert words(predictor, "I left bec")[0] == "because"
    assert "becuase" not in words(predictor, "I left bec")


@pytest.mark.parametrize(
    ("text", "languages"),
    [
        (STORY, ("en",)),
        (MAIL, ("ru",)),
        (MAIL + STORY[:3000], ("ru", "en")),
        ("Ich weiß nicht, ob die Straße noch da ist, aber wir gehen mit dem Hund.", ("de",)),
        ("a b a b", ("en",)),
    ],
    ids=range(5),
)
def test_the_language_is_found(train, text, languages):
    assert train(text).stored.manifest.languages == languages


def test_without_pocketsphinx_it_works_and_says_so(train, run, monkeypatch, tmp_path):
    train(STORY)
    monkeypatch.setattr("lm.general.cache.find_spec", lambda name: None)
    assert words(Predictor.open(), "Thank you very m")[0] == "much"
    explained = run("explain", "Thank you very m")
    assert "pocketsphinx" in explained.err
    assert "English phrases" not in explained.out
