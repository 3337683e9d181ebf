"""Words as people type them: compounds, elisions, capitals, marks left out."""

import random

import pytest

from lm.general.cache import GeneralCache
from lm.text.matching import match_key
from predictor_app.editing.typing.accepting import acceptance
from predictor_app.library.manifest import SAMPLE_ROOT

WORK = (
    "We passed the SOC2 audit in Q4 with AT&T and need a sign-off. My iPhone runs Node.js. "
    "It is C++ or a well-known anti-American thing. Скажи как-нибудь по-русски про Санкт-Петербург."
)
FRENCH = "Nous allons à l'école et j'ai vu l’hôpital."


def taken(predictor, text):
    """The text after taking each offer."""
    offers = predictor.suggest(text)
    for offer in offers:
        assert predictor.explain(text, offer.word).probability == pytest.approx(offer.probability)
    return [predictor.suggester.accepted(text, offer) for offer in offers]


@pytest.mark.parametrize(
    ("training", "text", "expected"),
    [
        (WORK, "the SOC", "the SOC2"),
        (WORK, "in Q", "in Q4"),
        (WORK, "with at", "with AT&T"),
        (WORK, "with AT&", "with AT&T"),
        (WORK, "a sign", "a sign-off"),
        (WORK, "a sign-", "a sign-off"),
        (WORK, "a sign-o", "a sign-off"),
        (WORK, "runs Node.j", "runs Node.js"),
        (WORK, "is C", "is C++"),
        (WORK, "Iph", "iPhone"),
        (WORK, "It is. Anti", "It is. Anti-American"),
        (WORK, "Скажи как-н", "Скажи как-нибудь"),
        (WORK, "по-русс", "по-русски"),
        (WORK, "про Санкт-", "про Санкт-Петербург"),
        (WORK, "a half-aud", "a half-audit"),
        (FRENCH, "Je vais à l'hôp", "Je vais à l'hôpital"),
        (FRENCH, "Je vais à l’hop", "Je vais à l’hôpital"),
        (FRENCH, "j'a", "j'ai"),
        ("Boli mnie głowa.", "mnie glow", "mnie głowa"),
        ("Vi så en rød ørn.", "en rod", "en rød"),
        ("Das ist die Straße.", "die Strass", "die Straße"),
        ("שָׁלוֹם עֲלֵיכֶם", "שלו", "שָׁלוֹם"),
        ("مَرْحَبًا بِكُمْ", "مرح", "مَرْحَبًا"),
        ("# Kitchen Repairs\n\nWe are home.", "We need some repa", "We need some repairs"),
        ("Working with Large Files\n\nWe are home.", "a lar", "a large"),
        ("We doesn't know.", "I don’t know. She doesn", "I don’t know. She doesn’t"),
        ("We doesn’t know.", "I don't know. She doesn", "I don't know. She doesn't"),
    ],
)
@pytest.mark.parametrize("alone", [False, True])
def test_the_first_offer(train, training, text, expected, alone):
    assert taken(train(training, language="en,ru").using(alone=alone), text)[0] == expected


def test_a_forgotten_word_is_not_offered_as_the_end_of_a_compound(train):
    predictor = train(WORK)
    predictor.forgotten.add("off")
    assert "off" not in [offer.word for offer in predictor.suggest("a sign-")]


def test_a_typed_mark_must_be_there(train):
    predictor = train("Ta glowa i ta głowa.", language="en")
    assert [o.word for o in predictor.suggest("ta gło") if not o.is_correction] == ["głowa"]


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("It weighs 5 lbs. an", "and"),
        ("It weighs 5 lbs. ", "and"),
        ("It weighs 5 lbs. An", "And"),
        ("It is approx. tw", "two"),
        ("Это 5 тыс. руб", "рублей"),
        ("# Kitchen Repairs\n\nWe need some repa", "repairs"),
        ("The LED is on. She le", "led"),
        ("The LED is on. We saw the le", "LED"),
        ("Спасибо за Ваш", "Ваше"),
        ("Мы встретимся и обсуш", "обсушите"),
    ],
)
def test_case_on_a_fresh_install(sample, text, word):
    assert word in [offer.word for offer in sample.suggest(text, 10)]


@pytest.mark.parametrize("alone", [pytest.param(False, marks=pytest.mark.slow), True])
def test_a_new_elision_is_put_together(real_general, train, alone):
    predictor = train(FRENCH, language="en" if alone else "fr").using(alone=alone)
    assert "Et qu'allons" in taken(predictor, "Et qu'allo")


def test_one_capital_does_not_make_a_name_of_a_dictionary_word(real_general, train):
    predictor = train("The LED is on. I met Bill and Priya.")
    for text, word in {
        "She le": "led",
        "The le": "LED",
        "the bi": "bill",
        "met bi": "Bill",
    }.items():
        assert word in [offer.word for offer in predictor.suggest(text)]
    assert predictor.suggest("to pri")[0].word == "Priya"


def test_the_turkish_i(train, monkeypatch):
    word_list = GeneralCache.word_list  # the English one will do, and is converted already
    monkeypatch.setattr(GeneralCache, "word_list", lambda cache, _: word_list(cache, "en"))
    predictor = train("Işık geldi. Bugün insanlar gitti.", language="tr").using(alone=True)
    for text, word in {"İn": "İnsanlar", "Geldi. in": "İnsanlar", "bu ış": "ışık"}.items():
        assert predictor.suggest(text)[0].word == word
    assert predictor.suggest("İNS")[0].word == "İNSANLAR"
    drawn = predictor.generate(n=200, seed=1, temperature=5)
    assert {"İnsanlar", "Insanlar"} & {s.text.split()[0] for s in drawn} == {"İnsanlar"}


@pytest.mark.parametrize("seed", range(3))
def test_taking_an_offer_never_loses_a_typed_letter(train, seed):
    chance, predictor = random.Random(seed), train(f"{WORK} {FRENCH}", language="en,ru")
    story = (SAMPLE_ROOT.location / "english" / "mail-work.txt").read_text("utf-8")[:1500]
    pieces = [*f"{WORK} {FRENCH} {story}".split(), *"l' dell' qu’ x- 3 - & . ( é İ ß".split()]
    for _ in range(250):
        line = "".join(p + chance.choice(["", " ", " ", "-"]) for p in chance.choices(pieces, k=3))
        line = line[: chance.randint(1, len(line))]
        for offer in predictor.suggest(line):
            change = acceptance(line, len(line), offer)
            result = line[: change.start] + change.text
            assert line.endswith(offer.typed)
            assert offer.is_correction or match_key(result).startswith(match_key(line)), line
