import math
import re
from collections import Counter

import pytest

from lm.model.ngram_model import Model
from lm.text.vocabulary import END, START
from tests.lm.generate.test_readable import Trained

TEXT = 'Tea, please." Write to a@b.org. Чай, please. (Tea.'


@pytest.mark.parametrize(
    ("method", "forgotten"),
    [("modified-kneser-ney", ()), ("kneser-ney", ("tea",)), ("katz", ("tea",)), ("mle", ())],
)
def test_whole_sentences_come_with_the_models_probabilities(method, forgotten):
    trained, count = Trained(TEXT, order=2), 2000
    vocabulary, model = trained.ngrams.vocabulary, Model(trained.ngrams.table, method)
    trained.model = model

    def after(token):
        shares = model.distribution([token])
        shares[[vocabulary.id(word) for word in forgotten]] = 0
        return shares / shares.sum()

    drawn = [s.tokens[1:] for s in trained.sentences("", count, forgotten, mode="exact", length=2)]
    seen = Counter(tokens[:2] for tokens in drawn)
    expected = {(): after(START)[END]}
    for first in set(range(len(vocabulary))) - {START, END}:
        for second, share in enumerate(after(first)):
            tokens = (vocabulary[first], vocabulary[second])[: 1 + (second != END)]
            expected[tokens] = after(START)[first] * share
    for tokens, share in expected.items():
        assert abs(seen[tokens] / count - share) <= 4.5 * math.sqrt(share / count) + 1e-3
    assert not any(word in tokens for word in forgotten for tokens in drawn)


def test_every_token_drawn_is_shown_and_no_other():
    sentences = Trained(TEXT).sentences(count=500, mode="exact", length=5)
    for sentence in sentences:
        assert len(sentence.scored) == len(sentence.tokens) - 1
        shown = "".join(sentence.text[at.start : at.end] for at in sentence.scored)
        assert shown == sentence.text.replace(" ", "")
        assert sum(token.isalpha() for token in sentence.tokens) <= 5
    texts = "\n".join(sentence.text for sentence in sentences)
    for unfiltered in ("<unk>", "<email>", "Чай, please", r'(?m)^Tea, please\."$', "(?m)^$"):
        assert re.search(unfiltered, texts)
    assert any(sentence.is_copy for sentence in sentences)
