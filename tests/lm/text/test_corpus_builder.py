import random

import numpy as np
import pytest

from lm.arrays import splice
from lm.corpus.builder import CorpusBuilder, corpus_of
from lm.corpus.form_reader import FormReader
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


@pytest.fixture
def small_blocks(monkeypatch):
    monkeypatch.setattr("lm.corpus.blocks.BLOCK", 40)


@pytest.mark.parametrize("tokenizer", [PROSE, SPACES])
@pytest.mark.parametrize("seed", range(4))
def test_where_a_text_is_cut_makes_no_difference(tokenizer, seed, monkeypatch):
    text = noise(random.Random(seed), 1500)
    whole = corpus_of([text], tokenizer).packed()
    monkeypatch.setattr("lm.corpus.blocks.BLOCK", 40)
    in_blocks = corpus_of([text], tokenizer).packed()
    assert len(in_blocks.blocks) > 2
    assert written(in_blocks) == written(whole)


@pytest.mark.parametrize("tokenizer", [PROSE, SPACES])
@pytest.mark.parametrize("seed", range(2))
def test_an_edited_text_is_read_as_a_new_one(tokenizer, seed, small_blocks):
    def fitted(text, earlier=None):
        builder = CorpusBuilder(tokenizer)
        words = builder.add_text(text, earlier=earlier)
        return builder.finish().packed(), words

    generator = random.Random(seed)
    text = noise(generator, 300)
    corpus, _ = fitted(text)
    for _ in range(25):
        cuts = [at for at, character in enumerate(text) if character == "\n"]
        at = generator.choice([0, len(text), generator.randrange(len(text)), *cuts[::5]])
        added = generator.choice(["", "\n", noise(generator, 8), *ODDITIES, ODDITIES[0][:40]])
        text = text[:at] + added + text[at + generator.choice([0, 1, 30]) :]
        (corpus, words), (anew, words_anew) = fitted(text, (corpus, 0)), fitted(text)
        assert (written(corpus), words) == (written(anew), words_anew)


def test_only_the_edited_blocks_are_read_again(small_blocks, monkeypatch):
    text = "".join(f"Here is paragraph {number} of a long text.\n\n" for number in range(100))
    corpus, read = corpus_of([text], PROSE).packed(), []
    original = FormReader.read
    monkeypatch.setattr(FormReader, "read", lambda *a: read.append(a[1]) or original(*a))
    CorpusBuilder(PROSE).add_text(text.replace("paragraph 50", "line 50"), earlier=(corpus, 0))
    assert "line 50" in "".join(read) and len("".join(read)) < 200


@pytest.mark.parametrize("seed", range(20))
def test_splicing_is_inserting_and_deleting(seed):
    generator = np.random.default_rng(seed)
    values, before = np.arange(12), np.sort(generator.integers(0, 13, seed % 5))
    removed = np.flatnonzero(generator.random(12) < seed / 20)
    expected = [v for v in np.insert(values, before, -1 - before) if v not in removed]
    assert splice(values, removed, before, -1 - before).tolist() == expected
