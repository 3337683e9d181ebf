"""Enter, Tab (→) and Shift+Tab (←) in Markdown. An arrow in a result was left to the offers."""

import pytest

from tests.editing.keyboard import typed


@pytest.mark.parametrize(
    ("text", "keys", "result"),
    [
        ("- a|", "\n", "- a\n- |"),
        ("  * a|", "\n", "  * a\n  * |"),
        ("9) a|", "\n", "9) a\n10) |"),
        ("- [x] a|", "\n", "- [x] a\n- [ ] |"),
        ("> a|", "\n", "> a\n> |"),
        ("> > 1. a|", "\n", "> > 1. a\n> > 2. |"),
        ("- a| b", "\n", "- a\n- |b"),
        ("|- a", "\n", "\n|- a"),
        ("- a\n  b|", "\n", "- a\n  b\n- |"),
        ("- https://a.b/c|", "\n", "- https://a.b/c\n- |"),
        ("- |", "s⟨so⟩\n", "- so\n- |"),
        ("- you and |", "i\n", "- you and I\n- |"),
        ("- a|", "\n\n", "- a\n\n|"),
        ("- [ ] a|", "\n\n", "- [ ] a\n\n|"),
        ("> a|", "\n\n", "> a\n\n|"),
        ("> - a|", "\n\n", "> - a\n>\n> |"),
        ("1. a\n   - b|", "\n\n", "1. a\n   - b\n2. |"),
        ("- a|", "\n- b", "- a\n- b|"),
        ("1. a|", "\n2. b", "1. a\n2. b|"),
        ("> a|", "\n> b", "> a\n> b|"),
        ("* * *|", "\n", "* * *\n|"),
        ("-- |", "\n", "-- \n|"),
        ("**a**|", "\n", "**a**\n|"),
        ("3.5 kg|", "\n", "3.5 kg\n|"),
        ("```\n- a|", "\n→", "```\n- a\n→|"),
        ("---\ntags:\n- a|", "\n", "---\ntags:\n- a\n|"),
        ("- a\n- |", "→", "- a\n  - |"),
        ("- a\n|- b", "→", "- a\n  - |b"),
        ("> - a\n> - |", "→", "> - a\n>   - |"),
        ("1. a\n2. |", "→", "1. a\n   1. |"),
        ("1. a\n   1. b\n2. |", "→", "1. a\n   1. b\n   2. |"),
        ("1. a\n2. |", "→←", "1. a\n2. |"),
        ("- a\n\t- |b", "←", "- a\n- |b"),
        ("- a\n- |", "←", "- a\n- ←|"),
        ("- a|", "→", "- a→|"),
        ("a\n|", "→", "a\n\t|"),
        ("a\n      |b", "←", "a\n  |b"),
        ("|", "→", "→|"),
    ],
)
def test_keys(session, text, keys, result):
    assert typed(session, keys, text) == result
