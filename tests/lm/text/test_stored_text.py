import random

import pytest

from lm.corpus.builder import CorpusBuilder, corpus_of
from lm.corpus.corpus import NEWLINE_FORM
from lm.corpus.stored_text import MarkedDocuments
from lm.text.tokenizer import PROSE

WORDS = """the The I Mr. etc. e.g. U.S. vol. l'eau dogs' don’t ёж Ёж т.е. sign-off pre- and AT&T
C++ 3.50 3. 1999-2004 snake_case Node.js 字。 😀 a@b.org www.a.org $5 10% - -- — … ... #""".split()
OPENING = ["", "", "", "", "", '"', "'", "(", "«", "_", "*"]
# No underscore ends a word: it is not stored, so "_man_'s" is read again as the one word "man's".
CLOSING = [*[""] * 8, *".,!?:;…)»*\"'", '."', "?!", ".)", ",'", "--", ".--"]
SPACING = [*[" "] * 20, "\n", "\n", "\n\n", "\n- ", "\n1. ", "\t", "  ", "\u2029"]


def tokens_and_lines(corpus):
    tokens, stream = corpus.tokens(PROSE).unpack(), corpus.document(0)
    lines = (stream == NEWLINE_FORM).cumsum()[stream > NEWLINE_FORM]
    return [tokens[form] for form in corpus.sentences().tolist()], lines.tolist()


def read_again(corpus):
    builder = CorpusBuilder(PROSE)
    builder.add_marked(MarkedDocuments(corpus)[0])
    return builder.finish()


@pytest.mark.parametrize("seed", range(5))
def test_a_text_without_secrets_keeps_its_tokens_sentences_and_lines(seed):
    rng = random.Random(seed)
    for _ in range(60):
        parts = (rng.choice(kind) for _ in range(12) for kind in (OPENING, WORDS, CLOSING, SPACING))
        text = "So " + "".join(parts)
        corpus = corpus_of([text], PROSE)
        assert tokens_and_lines(read_again(corpus)) == tokens_and_lines(corpus), text


def test_the_rest_of_a_passphrase_goes_where_only_its_first_word_was_hidden(monkeypatch):
    with monkeypatch.context() as earlier_release:
        earlier_release.setattr("lm.text.tokenizer.redact_text", lambda text: text)
        stored = corpus_of(
            ["Password: <secret> horse battery\nMy password is <secret> pad."], PROSE
        )
    tokens, _ = tokens_and_lines(read_again(stored))
    assert [token for token in tokens if token.isalpha()] == ["password", "my", "password", "is"]
