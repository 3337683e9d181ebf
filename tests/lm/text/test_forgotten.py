import pytest

from lm.text.forgotten import holds_forgotten, without_forgotten

TEXT = """We met Zorblatt today. We like Zorblatt's dog. We saw the Zorblatt-Smith house.
We hear ZORBLATT’S voice. We read d'Zorblatt again. We met Zorbing friends. We saw the old house.
"""


@pytest.mark.parametrize(
    ("forgotten", "held", "others"),
    [
        ("zorblatt", "ZORBLATT Zorblatt’s d'Zorblatt anti‑Zorblatt Zorblatt'a", "Zorblattery"),
        ("петров", "Петров-Водкин экс-Петров", "Петровка"),
        ("ex-mari", "l'ex-mari ex-mari's", "ex mari"),
        ("don", "Don's", "don't"),
        ("re", "re re-run", "we're"),
        ("e", "E", "e-mail"),
        ("c++", "C++", "C C#"),
    ],
)
def test_a_word_is_known_in_its_other_forms(forgotten, held, others):
    assert all(holds_forgotten(word, {forgotten}) for word in held.split())
    assert not any(holds_forgotten(word, {forgotten}) for word in others.split())


def test_only_the_words_that_hold_it_are_taken_from_a_text():
    assert without_forgotten("Ask Ann's son, Anna.", {"ann"}) == "Ask … son, Anna."


@pytest.mark.parametrize("tokenized", [False, True])
def test_no_form_is_offered_generated_or_quoted(train, tokenized):
    predictor = train(TEXT * 3, **({"tokenized": True} if tokenized else {}))

    def shown():
        texts = "We like Zorb", "We like ", "We saw the ", "We read d", "We hear ZO", "We l"
        suggester = predictor.new_suggester()
        offers = [(text, offer) for text in texts for offer in suggester.suggest(text, 20)]
        modes = {}, {"exact": True}, {"readable": False}, {"all_sources": True}
        drawn = [predictor.generate(n=30, seed=1, allow_copies=True, **mode) for mode in modes]
        return [
            str([offer.word for _, offer in offers]),
            str([predictor.phrases.following(text, offer) for text, offer in offers]),
            str(predictor.quotes(predictor.explain("We ", "like"))),
            *(str([sentence.text for sentence in sentences]) for sentences in drawn),
        ]

    assert all("zorblatt" in text.lower() for text in shown())
    predictor.forgotten.add("zorblatt")
    assert [text for text in shown() if "zorblatt" in text.lower()] == []
    assert predictor.suggest("We met Zorb")[0].word == "Zorbing"
