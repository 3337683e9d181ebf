import pytest

from lm.suggest.snippets import snippet_offer

SNIPPETS = {
    "ty": "thank you",
    "sig": "plain",
    ";sig": "Ann",
    "em": "ann@example.org",
    "ph": "iPhone",
    "спс": "спасибо",
    "US": "United States",
    "42": "the answer",
    "a1": "first",
    "->": "→",
    "né": "born",
    "पता": "दिल्ली",
}


@pytest.mark.parametrize(
    ("before", "typed", "text"),
    [
        ("ty", "ty", "thank you"),
        ("Well.\n(ty", "ty", "thank you"),
        ("Well. Ty", "Ty", "Thank you"),
        ("TY", "TY", "Thank you"),
        ("Em", "Em", "ann@example.org"),
        ("Ph", "Ph", "iPhone"),
        ("Да. Спс", "Спс", "Спасибо"),
        ("x ;sig", ";sig", "Ann"),
        ("regards;sig", ";sig", "Ann"),
        ("x; sig", "sig", "plain"),
        ("is 42", "42", "the answer"),
        ("a1", "a1", "first"),
        ("a->", "->", "→"),
        ("ne\u0301", "ne\u0301", "born"),
        ("मेरा पता", "पता", "दिल्ली"),
    ],
)
def test_a_short_form_is_found(before, typed, text):
    offer = snippet_offer(SNIPPETS, before)
    assert (offer.typed, offer.word) == (typed, text)


@pytest.mark.parametrize(
    "before", ["", "t", "ty ", "ty\n", "party", "for-ty", "let'em", "us", "1942", "3.42", "लापता"]
)
def test_other_text_has_no_snippet(before):
    assert snippet_offer(SNIPPETS, before) is None
