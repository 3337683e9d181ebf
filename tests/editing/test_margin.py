import pytest

from predictor_app.editing.offers.surroundings import LineScanner
from predictor_app.editing.typing.margin import Margin


def wrapped(text, mark=""):
    lines = text.split("\n")
    last = lines[-1]
    change = Margin(12, True, mark).wrap(LineScanner(mark), lines, len(lines) - 1, len(last))
    return last[: change.start] + change.text + last[change.end :] if change else last


@pytest.mark.parametrize(
    ("text", "result"),
    [
        ("один два три ", "один два три "),
        ("один два три ч", "один два три\nч"),
        ("日本語 日本語", "日本語\n日本語"),
        ("- one two three", "- one two\n  three"),
        ("> one two three", "> one two\n> three"),
        ("one two three four five six", "one two\nthree four\nfive six"),
        ("one two six - x", "one two\nsix - x"),
        ("unbreakableword x", "unbreakableword\nx"),
        ("# one two three", "# one two three"),
        ("```\none two three", "one two three"),
        ("    one two three", "    one two three"),
    ],
)
def test_a_line_breaks_where_its_meaning_stays(text, result):
    assert wrapped(text) == result


@pytest.mark.parametrize(
    ("text", "result"),
    [
        ("A subject that is long", "A subject that is long"),
        ("Fix\n\nAcked-by: Ann Lee", "Acked-by: Ann Lee"),
        ("Fix\n\nIt is bug #12", "It is\nbug #12"),
    ],
)
def test_git_still_reads_a_wrapped_message(text, result):
    assert wrapped(text, "#") == result
