import pytest

from lm.corpus.builder import corpus_of
from lm.corpus.stored_text import MarkedDocuments
from lm.redaction import redact_text
from lm.text.tokenizer import PROSE

PHONES = """+1 415 555 0132; +14155550132; (415) 555-0132; (415)555-0132; 415-555-0132; 415.555.0132
415 555 0132; 1-800-555-0199; +1 (415) 555-0132; 555-0132; 415–555–0132; +1\xa0415\xa0555\xa00132
+7 916 123-45-67; +7(916)1234567; 8 (916) 123-45-67; 8-916-123-45-67; 8 916 123 45 67; 89161234567
8 (4852) 12-34-56; (495) 123-45-67; 123-45-67; 8 800 555 35 35; 916 123-45-67; 8‑916‑123‑45‑67
+44 (0)20 7946 0958; +49 30 901820; +34 612 345 678; +33 1 23 45 67 89; +33.1.23.45.67.89
+380 44 123 4567; 020 7946 0958; 07700 900123; (02) 9876 5432; 01 23 45 67 89; 030 9018201"""
OTHERS = """1999-2004; 1941–1945; 1999 2000 2001; 2024-01-15; 15.01.2024; 01-02-2024 15; 01 02 2024
2024-01-15 10:30:00; 2024-01-15T10:30:00+03:00; 500-1000; 250-500-1000; 100 200 3000; 10-20-30
1 000 000; 8 916 123 456; 89 161 234 567; +1 500 000 000; +12 345 678; +1 234 567 890 ₽; $4155550132
83000000000; 1,234,567,890; 3.14159265358; +37.7749295; 2+123456789; 192.168.100.200; 12 050 123 456
978-5-17-123456-7; 94103-1234; 1234567; 0.0123456789; 10.1000/182; 1 2 3 4 5 6 7 8 9 10 11"""


def listed(text):
    return text.replace("\n", "; ").split("; ")


@pytest.mark.parametrize("around", ["{}", "Call {}.", "Мой телефон: {}, звоните", "(or {})"])
def test_a_phone_number_is_one_placeholder(around):
    expected = PROSE.forms(around.format("<number>"))
    assert [n for n in listed(PHONES) if PROSE.forms(around.format(n)) != expected] == []


def test_years_dates_sums_and_ranges_stay():
    texts = [f"It was {other} in all." for other in listed(OTHERS)]
    assert [text for text in texts if redact_text(text) != text] == []


def test_a_list_of_numbers_is_hidden_and_keeps_its_lines():
    text = "415-555-0132\n415-555-0133 +7 916\n123-45-67 end"
    assert redact_text(text) == "<number>\n<number> <number>\n end"
    assert redact_text("415\n555\n1032") == "415\n555\n1032"


def test_one_that_an_earlier_release_stored_is_hidden(monkeypatch):
    monkeypatch.setattr("lm.text.tokenizer.redact_text", str)
    stored = corpus_of(["Call +1 415 555 0132 or (415) 555-0133 now"], PROSE)
    assert "Call <number> or <number> now" in MarkedDocuments(stored)[0]


def test_a_model_neither_stores_nor_generates_one(train, home):
    predictor = train("Please call +1 415 555 0132 today.")
    assert not any(b"0132" in path.read_bytes() for path in home.path.glob("models/*/*.text.bin"))
    assert predictor.stored.ngrams.vocabulary.id("<number>")
    assert "415" not in str(predictor.generate("Please", 3, seed=1, allow_copies=True))
