import random

import numpy as np
import pytest

from lm.mixture import window
from lm.smoothing import METHODS
from predictor_app.library.manifest import SAMPLE_ROOT

STORY = (SAMPLE_ROOT.location / "english" / "stories-one.txt").read_text("utf-8")
MAIL = (SAMPLE_ROOT.location / "russian" / "mail.txt").read_text("utf-8")
PLACES = [
    "",
    "Thank you very ",
    "Zork met a grue. The grue met ",
    "Я видел собаку, а у ",
    "(x) of the ",
]


def everything(suggester, text):
    """The probability of each token that any source knows, by the plain weighted sum."""
    tokens, top_k = suggester.document.predict(text, "", "")
    probabilities = top_k.of_tokens(slice(0, suggester.words.size))
    probabilities[0] = tokens.probability(0)  # <unk>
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
            start, end = vocabulary.prefix_range(prefix)
            expected = np.sort(probabilities[start:end])[::-1][:7]
            expected = expected[expected > 0]
            top_k = suggester.document.predict(text, "", "").top_k
            assert top_k.top(start, end, [], 7)[1] == pytest.approx(expected)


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


def test_weights_follow_the_text_being_typed(sample):
    def own_weight(text):
        sources = sample.explain(text + " and the ", "first").sources
        return sum(s.weight for s in sources if s.name == "everyday text")

    foreign = "Quarterly revenue guidance exceeded analyst consensus despite currency headwinds. "
    assert own_weight(STORY[:1500]) > 2 * own_weight(foreign + "Mitochondria oxidize pyruvate. ")


def test_a_tiny_model_keeps_its_weight(real_general, train):
    sources = train("We like the café here.").explain("the ", "café").sources
    assert max(sources, key=lambda source: source.contribution).probability > 0.5
    assert sources[0].weight > 0.01


def test_a_compound_in_the_document_raises_its_parts(sample):
    def given(text):
        sources = sample.explain(f"{text} We spoke about the ", "quorum").sources
        return next(source.probability for source in sources if source.name == "this document")

    assert given("It was a quorum-based vote.") > 0 == given("It was a fair vote.")


def test_endings_agree_and_other_forms_of_a_word_are_raised(sample):
    text = "Вчера мы видели жирафа. Потом говорили с "
    related = {s.name: s for s in sample.explain(text, "жирафом").sources}["this document"]
    assert related.contribution > 0
    after_adjective = "Она пришла с большой "
    agreeing, other = (
        sample.explain(after_adjective, w).probability for w in ("коробкой", "коробку")
    )
    assert agreeing > other


def test_an_unknown_word_is_explained_as_such(sample):
    explanation = sample.explain("I like ", "zzyzxq")
    assert not explanation.known
    assert explanation.probability > 0


@pytest.mark.parametrize("count", [1, 7, 100, 3000])
def test_a_search_ranks_words_as_scoring_them_all_does(sample, count):
    """Wide ranges go through shortlists of growing length; ties must fall the same way."""
    suggester = sample.suggester
    vocabulary = suggester.lexicon.vocabulary
    for text in [*PLACES, STORY[:900].rpartition(" ")[0] + " "]:
        top_k = suggester.document.predict(text, "", "").top_k
        for prefix in ["", "s", "co", "п", "про"]:
            start, end = vocabulary.prefix_range(prefix)
            words, probabilities = top_k.top(start, end, [], count)
            expected = top_k.probabilities(slice(0, len(vocabulary)))[start:end]
            best = np.argsort(-expected, kind="stable")[: min(count, (expected > 1e-15).sum())]
            assert words.tolist() == (start + best).tolist()
            assert probabilities.tolist() == expected[best].tolist()
