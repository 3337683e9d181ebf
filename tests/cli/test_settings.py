import pytest

from predictor_app.library.models import Library
from predictor_app.library.preferences import Settings


@pytest.mark.parametrize(
    ("name", "value", "choices"),
    [
        ("theme", "nosuchtheme", "textual-dark, textual-light"),
        ("theme", "off", "textual-dark"),
        ("smoothing", "5", "katz"),
        ("learn", "maybe", "on or off"),
        ("order", "on", "a whole number"),
        ("order", "0", "from 1 to"),
        ("column", "9" * 5000, "a whole number"),
    ],
    ids=lambda text: text[:12],
)
def test_a_bad_value_is_refused_with_the_choices(run, name, value, choices):
    ran = run("settings", name, value)
    assert ran.code == 1
    assert choices in ran.err
    assert Library().preferences.settings() == Settings()


def test_values_are_taken_in_any_case(run):
    for setting in ("theme Nord", "smoothing Katz", "learn OFF", "column 72"):
        assert run("settings", *setting.split()).code == 0
    expected = Settings(theme="nord", smoothing="katz", learn=False, column=72)
    assert Library().preferences.settings() == expected
