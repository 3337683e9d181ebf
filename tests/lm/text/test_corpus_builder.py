import random

import pytest

from lm.corpus.blocks import cut
from lm.corpus.builder import corpus_of
from lm.text.tokenizer import PROSE, SPACES

PIECES = [
    *"the cat Sat Mr tabl Gen Lee Да нет т е etc I a x9 12 e.g www com l’eau it's C İ".split(),
    *". . . , ! ? … — - -- ' \" ( ) [ « » _ @ : / + # * & ’ \u00ad \u200b 😀 字".split(),
]
GAPS = [*" " * 12, "", "", "\n", "\n", "\n\n", "\n\n\n", "\r\n\r\n", "\n \n", "-\n", "\n- "]
ODDITIES = [
    "\n-----BEGIN RSA PRIVATE KEY-----\nabc\n\ndef\n-----END RSA PRIVATE KEY-----\n",
    "\npassword:\n\nhunter2\n",
    "\n-- \nAnn\n\n",
    " +1 415\n\n555 0132 ",
]


def noise(generator, length):
    parts = (generator.choice(PIECES) + generator.choice(GAPS) for _ in range(length))
    return "".join(p if generator.random() > 0.005 else generator.choice(ODDITIES) for p in parts)


def written(corpus):
    return corpus.forms.unpack(), corpus.stream[:].tolist(), corpus.starts.tolist()


@pytest.mark.parametrize("tokenizer", [PROSE, SPACES])
@pytest.mark.parametrize("seed", range(4))
def test_where_a_text_is_cut_makes_no_difference(tokenizer, seed, monkeypatch):
    text = noise(random.Random(seed), 1500)
    whole = corpus_of([text], tokenizer).packed()
    monkeypatch.setattr("lm.corpus.blocks.BLOCK", 40)
    in_blocks = corpus_of([text], tokenizer).packed()
    assert len([*cut(text, tokenizer.block_end, len(text))]) > 2
    assert written(in_blocks) == written(whole)
