"""What holds for any text, however strange."""

import random
import unicodedata

import pytest

from lm import LanguageModel
from lm.text.chunks import MAX_TOKEN_LENGTH
from lm.text.lines import BREAK, NEWLINE
from lm.text.tokenizer import PROSE, SPACES, ProseTokenizer

PIECES = [
    *"the The I Mr etc e.g l' 's ёж Ёж й İ ı ß ǅ ΟΣ ﬁ é 字 שָׁ हि 😀 ❤️ x9 Q4 AT&T C++ 3.50 ²".split(),
    *". , ! ? … 。 : ; — - -- ‑ ' ’ \" ( ) « » _ * # @ / \\ < > & + = <s> </s> <unk> 2024".split(),
    *"password: пароль http:// www. a@b.org +1 415 4111 sk-".split(),
    *"\0\x01\x02\x1b\x7f\x85\xa0\xad\u0301\u200b\u200d\u2024\u2028\u2029\u202e\ufeff\ufffd\t\f",
    *[" "] * 40,
    *["\n"] * 6,
    "\n\n",
    "\n- ",
    "-\n",
]
TOKENIZERS = pytest.mark.parametrize(
    "tokenizer", [PROSE, ProseTokenizer(is_turkish=True), SPACES], ids=["prose", "tr", "spaces"]
)


def random_texts(seed, count=150):
    rng = random.Random(seed)
    for _ in range(count):
        pieces = [*rng.sample(PIECES, 12), " ", chr(rng.randrange(0xD800)), BREAK, NEWLINE]
        yield "".join(rng.choices(rng.choice([pieces, PIECES]), k=rng.randint(0, 40)))


@TOKENIZERS
@pytest.mark.parametrize("seed", range(3))
def test_every_token_can_be_written_on_a_line_between_spaces(tokenizer, seed):
    for text in random_texts(seed):
        for form in set(tokenizer.forms(text)) - {BREAK}:
            token = tokenizer.fold(form)
            assert 0 < len(token.lstrip(" ")) <= MAX_TOKEN_LENGTH, text
            assert not set(token.lstrip(" ")) & {*" \t\r\n", BREAK, NEWLINE}, text
            assert token not in ("<s>", "</s>"), text
            assert tokenizer.is_word(token) in (True, False)


@TOKENIZERS
@pytest.mark.parametrize("seed", range(3))
def test_the_unfinished_word_is_the_end_of_the_text(tokenizer, seed):
    for text in random_texts(seed):
        assert text.endswith(typed := tokenizer.typed(text))
        assert not set(typed) & set(" \t\n"), text


@TOKENIZERS
@pytest.mark.parametrize("seed", range(3))
def test_line_ends_and_composition_change_nothing(tokenizer, seed):
    for text in random_texts(seed):
        forms = tokenizer.forms(text)
        assert tokenizer.forms(text.replace("\n", "\r\n")) == forms
        assert tokenizer.forms(text.replace("\n", "\r")) == forms
        if not tokenizer.tokenized:
            assert tokenizer.forms(unicodedata.normalize("NFD", text)) == forms


@pytest.mark.parametrize("tokenized", [False, True])
@pytest.mark.parametrize("seed", range(3))
def test_any_text_trains_a_model_that_can_score_it(tokenized, seed):
    texts = list(random_texts(seed))
    model = LanguageModel.train(texts, order=3, tokenized=tokenized)
    assert 1 <= model.perplexity(texts) < len(model.vocabulary)


@pytest.mark.parametrize("marks", ["\u0301\u0323", "\u0f73"])
def test_an_endless_run_of_accents_is_not_sorted_whole(marks, monkeypatch):
    lengths, normalize = [], unicodedata.normalize

    def measured(form, text):
        lengths.append(len(text))
        return normalize(form, text)

    monkeypatch.setattr(unicodedata, "normalize", measured)
    forms = PROSE.forms(f"cafe\u0301 a{marks * 5000} end")
    assert [PROSE.fold(form) for form in forms[:3]] == ["café", "<long>", "end"]
    assert max(lengths) <= MAX_TOKEN_LENGTH
