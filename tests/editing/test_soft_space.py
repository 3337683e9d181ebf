"""What marks, the joining key and a lone i do while one types."""

import pytest

from tests.editing.keyboard import typed
from tests.sessions import open_session


@pytest.mark.parametrize(
    "written",
    [
        "**⟨important⟩** now", "**⟨important⟩**, too", "*⟨so⟩* and *⟨so⟩* it", "_⟨so⟩_ it is",
        "***⟨so⟩*** it is", "~~⟨so⟩~~ it is", "`⟨so⟩` it is", "**a\n⟨so⟩** it is",
        "⟨so⟩ **very**", "„⟨gut⟩“ ist", "‚⟨gut⟩‘ ist", "»⟨gut⟩« ist", "«⟨да⟩», он", "“⟨so⟩” it",
        '"⟨so⟩," he', '"⟨so⟩." He', "'⟨so⟩' he", "(⟨so⟩) it", "⟨नमस्ते⟩। यह", "⟨كيف⟩؟ لا",
        "⟨كيف⟩، لا", "「⟨はい⟩」と", "⟨so⟩... it", "⟨so⟩?! It", "⟨so⟩… it", "⟨so⟩. come on",
        "⟨example⟩.com is", "⟨example⟩.com/a", "⟨notes⟩.txt, and", "⟨Q3⟩.5 is", "⟨https⟩://a",
        "⟨ann⟩@a", "⟨word⟩'s end", "⟨word⟩’s end", "'the ⟨word⟩'s end", "⟨words⟩' end",
        "⟨and⟩/or", "⟨well⟩-known", "⟨Kubernetes⟩ - x", "[⟨link⟩](a)", "⟨so⟩ — it",
    ],
)  # fmt: skip
def test_taking_a_word_gives_what_typing_it_would(session, written):
    keys = written.replace("⟨", "x⟨")
    assert typed(session, keys) == written.replace("⟨", "").replace("⟩", "") + "|"


@pytest.mark.parametrize(
    ("keys", "result"),
    [
        ("s⟨so⟩,we", "so, we|"),
        ("s⟨so⟩.\n", "so.\n|"),
        ("s⟨so⟩. com ", "so. com |"),
        ("s⟨so⟩**very", "so **very|"),
        ("**a** s⟨so⟩_very", "**a** so _very|"),
        ("* s⟨so⟩*very", "* so *very|"),
        ("a_b 2 * 3 s⟨so⟩_*", "a_b 2 * 3 so _*|"),
        ("*a\n\ns⟨so⟩*", "*a\n\nso *|"),
        ("s⟨so⟩`a", "so `a|"),
        ("s⟨so⟩“a", "so “a|"),
        ('5" s⟨so⟩"a', '5" so "a|'),
        ("s⟨so⟩¿", "so ¿|"),
        ("K⟨Kubernetes⟩- x", "Kubernetes - x|"),
        ("u⟨use⟩--all", "use --all|"),
        ("s⟨so⟩,- a", "so, - a|"),
        ("He s⟨said⟩'hello", "He said 'hello|"),
        ("b⟨blanket⟩s⌃", "blankets|"),
        ("b⟨blanket⟩⌃s", "blankets|"),
        ("к⟨книг⟩ами⌃", "книгами|"),
        ("  a⌃", "  a|"),
        ("a b⌃", "a b|"),
        ("b⟨blanket⟩is red⌃", "blanket is red|"),
    ],
)
def test_keys_after_a_soft_space(session, keys, result):
    assert typed(session, keys) == result


@pytest.mark.parametrize("alone", [True, False])
def test_french_keeps_its_spaces(real_general, train, alone):
    train("Je vais à la maison avec mon ami.", language="fr")
    session = open_session(alone=alone)
    assert typed(session, "« Tu v⟨viens⟩?!»dit") == "« Tu viens ?! » dit|"
    assert typed(session, "Je v⟨vais⟩,je v⟨vois⟩:un a⟨ami⟩.") == "Je vais, je vois : un ami. |"


def test_a_lone_i_gets_its_capital_in_english_prose_only(real_general, train):
    train("Thank you very much for the letter. It was very good of you.")
    session = open_session()
    for text in (
        "I think so",
        "so I'm told, and I’ll go",
        "and so do I. ",
        "(I know)",
        "you and I\n",
    ):
        assert typed(session, text.replace("I", "i")) == text + "|"
    for text in (
        "that is, i.e. this",
        "the taxi is",
        "(i) first",
        "i. first",
        "let x = i + 1",
        "the letter i is",
        "see `for i in`",
        "```\nfor i in",
        "Nie wiem, czy to jest kot i pies",
        "Non ho visto i miei",
        "Это буква i в слове",
    ):
        assert typed(session, text) == text + "|"


@pytest.mark.parametrize(
    ("setting", "keys", "on", "off"),
    [
        ("smart_spaces", "s⟨so⟩,", "so, |", "so ,|"),
        ("capital_i", "so i ", "so I |", "so i |"),
        ("lists", "- a\n→", "- a\n  - |", "- a\n→|"),
    ],
)
def test_each_can_be_switched_off(session, setting, keys, on, off):
    assert typed(session, keys) == on
    session.change(**{setting: False})
    assert typed(session, keys) == off
