import pytest

from lm.errors import PredictorError
from predictor_app.editing.typing.search import Search, matches_in, parse_place

LINES = ["Кот и кот.", "", "İ КОТ (a.c) ΟΔΟΣ"]


@pytest.mark.parametrize(
    ("query", "count"), [("кот", 3), ("Кот", 1), ("КОТ", 1), (".", 2), ("(a", 1), ("οδος", 1)]
)
def test_a_query_is_literal_and_a_capital_makes_it_exact(query, count):
    assert Search(LINES).count(query) == count


def test_the_search_goes_round_both_ways():
    search = Search(LINES)
    assert search.next("кот", (0, 7)) == (2, 2)
    assert search.next("кот", (2, 3)) == (0, 0)
    assert search.previous("кот", (0, 0)) == (2, 2)
    assert search.next("пёс", (0, 0)) is None


@pytest.mark.parametrize(
    ("query", "new", "text"),
    [
        ("кот", "пёс", "Пёс и пёс.\n\nİ ПЁС"),
        ("кот", "Рекс", "Рекс и Рекс.\n\nİ Рекс"),
        ("Кот", "кот", "кот"),
        ("кот", r"\1", "\\1 и \\1.\n\nİ \\1"),
    ],
)
def test_a_replacement_in_small_letters_keeps_the_capitals_found(query, new, text):
    assert Search(LINES).replace_all(query, new).text == text


def test_a_replacement_that_could_not_be_opened_again_is_refused():
    with pytest.raises(PredictorError, match="too large"):
        Search(["a" * 100_000]).replace_all("a", "b" * 1000)


def test_a_match_that_is_wrapped_belongs_to_both_rows():
    assert matches_in("b c", "ab cd", 0, 3) == matches_in("b c", "ab cd", 3, 5) == [(1, 4)]


@pytest.mark.parametrize(
    ("text", "place"), [("12", (11, 0)), (" 12:5 ", (11, 4)), ("0", (0, 0)), ("-1", None)]
)
def test_places_count_from_one(text, place):
    assert parse_place(text) == place
