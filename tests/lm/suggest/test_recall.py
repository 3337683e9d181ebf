import json
import random

import pytest

from lm.corpus.builder import corpus_of
from lm.corpus.corpus import NEWLINE_FORM
from lm.corpus.match_index import MatchIndex
from lm.corpus.stored_text import StoredText
from lm.counts.numbered_text import NumberedText
from lm.text.tokenizer import PROSE
from lm.text.vocabulary import END
from predictor_app import Predictor
from tests.editing.saver import Saver
from tests.sessions import open_session

NOISE = "You move it to the left. We move the box. They move on. " * 30
WRITTEN = """Can you move my pillow
please? The parcel that we sent on Monday went to Ann. The parcel that we sent on Monday came back.
When you are here, ask Zorblatt for "the key" (a small one)! Send it all to ann@example.org at noon.
"""


@pytest.fixture(params=["trained", "saved"])
def predictor(request, train, tmp_path):
    train({"noise.txt": NOISE} | ({"mine.txt": WRITTEN} if request.param == "trained" else {}))
    if request.param == "saved":
        Saver(open_session(), tmp_path).save("mine.txt", WRITTEN)
    return Predictor.open()


def phrase(predictor, text):
    return predictor.phrase(text, predictor.suggest(text)[0])


def test_the_rest_of_a_sentence_is_the_phrase(predictor, run):
    assert phrase(predictor, "Can you move ") == "my pillow please?"
    assert phrase(predictor, "It is late. can you move m") == "my pillow please?"
    assert phrase(predictor, "When you are ") == 'here, ask Zorblatt for "the key" (a small one)!'
    assert phrase(predictor, "I know the parcel that we ") == "sent on Monday"
    assert phrase(predictor, "Send it all ") == "to"
    assert (
        json.loads(run("suggest", "Can you move ", "--json").out)["phrase"] == "my pillow please?"
    )
    predictor.forgotten.add("zorblatt")
    assert phrase(predictor, "When you are ") == "here, ask"


def test_it_is_explained_by_length_count_and_place(predictor):
    explanation = predictor.explain("The parcel that we sent on Monday ", "came")
    source = next(one for one in explanation.sources if one.name == "your recent writing")
    level = source.levels[0]
    assert (level.order, level.count, level.context_count) == (9, 1, 2)
    assert "7 words" in level.remark and "mine.txt" in level.remark
    quote = predictor.quotes(explanation)[0]
    assert (quote.line, quote.match) == (2, "The parcel that we sent on Monday came")


def test_a_sentence_that_a_save_has_changed_is_not_recalled_as_it_was(train, tmp_path):
    train({"mine.txt": WRITTEN, "noise.txt": NOISE})
    Saver(open_session(), tmp_path).save("test/mine.txt", "Can you move the lamp closer?")
    assert phrase(Predictor.open(), "Can you move ") == "the lamp closer?"


@pytest.mark.parametrize("seed", range(4))
def test_the_index_finds_what_a_search_of_every_place_does(seed, monkeypatch):
    monkeypatch.setattr("lm.corpus.match_index.BLOCK", 64)
    generator = random.Random(seed)
    pieces = ["aa ", "bb ", "aa\n", "bb ", "cc ", "bb! "]
    texts = ["".join(generator.choices(pieces, k=400)) for _ in range(2)]
    text = NumberedText.of(corpus_of(texts, PROSE).packed(), PROSE)
    index = MatchIndex.build(StoredText(text.corpus, text.token_of_form))
    places = [at for at, form in enumerate(text.corpus.stream[:]) if form != NEWLINE_FORM]
    tokens = [END, *text.token_of_form[text.corpus.stream[:][places]].tolist()]
    for _ in range(40):
        words = generator.choices(["aa", "bb", "cc"], k=generator.randint(2, 9))
        sentence = [END, *map(text.vocabulary.id, words)]
        expected = None
        for length in range(3, len(sentence) + 1):
            ends = range(length, len(tokens))
            if found := [
                places[n - 1] for n in ends if tokens[n - length : n] == sentence[-length:]
            ]:
                expected = length, found
        length, found = index.longest(sentence, ())
        assert (length, found) == expected if expected else length < 3
