import random

import pytest

from predictor_app.editing.typing.word_count import count_words, words_gained


@pytest.mark.parametrize(
    ("text", "count"), [("", 0), ("- Don't re-read **it**", 3), ("Кто-то — я", 2), ("日本語", 3)]
)
def test_words_are_counted_as_a_writer_does(text, count):
    assert count_words(text) == count


def test_an_edit_gains_what_a_recount_would_show():
    rng = random.Random(1)
    for _ in range(2000):
        before, old, new, after = ("".join(rng.choices("aя -\n日", k=3)) for _ in range(4))
        gained = count_words(before + new + after) - count_words(before + old + after)
        assert words_gained(before, old, new, after) == gained
