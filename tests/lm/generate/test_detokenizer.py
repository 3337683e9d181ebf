import pytest

from lm.generate.detokenizer import detokenize
from lm.text.tokenizer import PROSE


@pytest.mark.parametrize(
    ("drawn", "text"),
    [("so , — .", "So."), ("so , ․ be", "So, be."), ("so ” “ be", 'So "be."'), (", so ;", "So.")],
)
def test_stray_marks_are_dropped_and_missing_ones_added(drawn, text):
    assert detokenize("", ["<s>", *drawn.split()], drawn.split(), PROSE)[0] == text
