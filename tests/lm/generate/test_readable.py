import re

import pytest

from lm.corpus.builder import corpus_of
from lm.counts.ngrams import count_text
from lm.counts.numbered_text import NumberedText
from lm.generate.generator import generate
from lm.generate.request import Request
from lm.model.ngram_model import Model
from lm.model.sentence import explain_token
from lm.text.tokenizer import PROSE, SPACES
from tests.lm.generate.test_generator import TEXTS


class Trained:
    def __init__(self, *texts, order=4, tokenizer=PROSE):
        corpus = corpus_of(texts, tokenizer)
        text = NumberedText.of(corpus, tokenizer)
        self.ngrams = count_text(text, order)
        self.text, self.model = (corpus, text.token_of_form), Model(self.ngrams.table)

    def sentences(self, prompt="", count=30, forgotten=(), **options):
        request = Request(prompt, count, **{"seed": 1, "mode": "readable"} | options)
        sentences = generate(self.ngrams, self.model, request, forgotten, text=self.text)
        assert len(sentences) == count
        return sentences

    def texts(self, *arguments, **options):
        return [sentence.text for sentence in self.sentences(*arguments, **options)]


@pytest.fixture(scope="module")
def samples():
    return Trained(*TEXTS)


def words(text):
    return re.findall(r"[^\W_]+", text.lower())


def runs(texts, size):
    found = map(words, texts)
    return {tuple(w[at : at + size]) for w in found for at in range(len(w) - size + 1)}


@pytest.mark.parametrize("order", [2, 3, 4])
def test_no_pair_is_new_and_no_long_run_is_copied(order):
    texts = Trained(*TEXTS, order=order).texts(count=500)
    assert runs(texts, 2) <= runs(TEXTS, 2)
    assert runs(texts, 12).isdisjoint(runs(TEXTS, 12))


def test_sentences_are_whole_different_and_in_one_script(samples):
    texts = samples.texts(count=1000)
    assert len(set(texts)) == 1000
    for text in texts:
        assert re.search(r"[.!?…][\"')»]*$", text)
        assert not re.search(r"[^\W_]", text)[0].islower()
        assert not re.search(r" [,;:!?)]|\( |  |<|,,|,\.", text)
        assert text.count('"') % 2 == 0
        assert (text.count("("), text.count("«")) == (text.count(")"), text.count("»"))
        assert not (re.search("[a-z]", text) and re.search("[а-я]", text))
    lengths = sorted(len(words(text)) for text in texts)
    assert lengths[0] >= 5
    assert lengths[900] > 2 * lengths[100]
    assert 100 < sum(bool(re.search("[а-я]", text)) for text in texts) < 400


def test_a_seed_decides(samples):
    assert samples.texts(seed=3) == samples.texts(seed=3) != samples.texts(seed=-3)


def test_a_sentence_ends_by_itself_within_the_length(samples):
    for sentence in samples.sentences(length=6):
        assert len(re.findall(r"\S*\w\S*", sentence.text)) <= 6
        assert sentence.scored[-1].end >= len(sentence.text.rstrip('"'))


@pytest.mark.parametrize(
    "prompt", ["I think", "my purple zork", "Zork,", 'She said, "', "Hi there.", "(", "Мой зюзик"]
)
def test_any_prompt_is_continued_in_its_own_script(samples, prompt):
    texts = samples.texts(prompt, 5)
    assert len(set(texts)) == 5
    for text in texts:
        assert re.match(re.escape(prompt) + r"(?!(?<=\w)\w)\W*\w", text)
        assert (text.count('"') % 2, text.count("(")) == (0, text.count(")"))
        assert not (re.search("[a-z]", text) and re.search("[а-я]", text))


def test_no_space_follows_a_prompts_hyphen_unless_the_model_is_tokenized(samples):
    assert all(re.match(r"a well-\w", text) for text in samples.texts("a well-", 5))
    assert Trained("a - b , c", tokenizer=SPACES).texts("a -", 1, allow_copies=True) == [
        "a - b , c"
    ]


def test_a_seen_prompt_is_continued_by_a_seen_pair(samples):
    assert runs(samples.texts("I think,") + samples.texts("I think"), 2) <= runs(TEXTS, 2)


def test_each_word_is_explained_by_the_model(samples):
    for sentence in samples.sentences("I think", 3) + samples.sentences(count=5):
        for scored in sentence.scored:
            why = explain_token(samples.ngrams, samples.model, sentence, scored)
            assert words(why.word) == words(why.token)
            assert why.probability == pytest.approx(scored.probability)
            assert scored.order == max(at.order for at in why.sources[0].levels if at.raw_count)


def test_headings_are_left_out_and_a_question_ends_as_one():
    trained = Trained(
        "Notes On The Old Mill By The River\n\nWE WALK TO THE OLD MILL TODAY.\n\n"
        "Did you go to the old mill today? Can we walk to the old bridge now?\n\n"
        "We went to the old mill on foot. They ran to the old bridge at noon."
    )
    for text in trained.texts():
        assert re.fullmatch(r"(Did|Can) [a-z ]+\?|(We|They) [a-z ]+\.", text)


def test_speech_of_several_sentences_gets_its_missing_quote():
    trained = Trained('"Wait. We go to the mill," said Ann. "Stop. They ran to the sea," said Bob.')
    assert all(re.fullmatch(r'"(We|They) [a-z ]+," said \w+\.', text) for text in trained.texts())


@pytest.mark.parametrize("mode", ["readable", "smoothed", "exact"])
def test_words_are_spelled_and_spaced_as_written(mode):
    spelled = ["SOC2", "AT&T", "sign-off", "l'hôpital", "iPhone", "and/or", "tea & cake"]
    text = " ".join(f"Team {n} wrote of the {w} in the week {n}." for n, w in enumerate(spelled))
    trained = Trained(text + " We met at the sign in the town at noon.")
    trained.model = Model(trained.ngrams.table, "mle")
    texts = trained.texts(count=80, mode=mode, allow_copies=True)
    assert {re.search(" the (.*?) in the", text)[1] for text in texts} == {*spelled, "sign"}
    assert "sign-off" not in str(trained.texts(count=60, mode=mode, forgotten={"sign-off"}))
    russian = Trained("Мы как-нибудь зайдём к вам.")
    russian.model = Model(russian.ngrams.table, "mle")
    assert russian.texts(count=1, mode=mode) == ["Мы как-нибудь зайдём к вам."]


def test_dashes_are_spaced_alike_but_for_a_range():
    (text,) = Trained("It was--so we hear-- a war of 1914—1918 - or so.").texts(count=1)
    assert text == "It was — so we hear — a war of 1914—1918 — or so."


def test_copies_come_only_if_allowed_or_unavoidable():
    sources = {"The cat sat on a mat.", "The dog sat on a log."}
    trained = Trained(" ".join(sources))
    assert set(trained.texts()) == {"The cat sat on a log.", "The dog sat on a mat."}
    allowed = trained.sentences(allow_copies=True)
    assert {sentence.text for sentence in allowed if sentence.is_copy} == sources
    assert {(s.text, s.is_copy) for s in Trained("hello").sentences()} == {("Hello.", True)}


@pytest.mark.parametrize("order", [1, 2, 4])
@pytest.mark.parametrize("forgotten", ["recieve", "we"])
def test_forgotten_words_and_placeholders_stay_out_of_a_tiny_model(order, forgotten):
    trained = Trained("We write to a@b.org and recieve it. We recieve mail. We go.", order=order)
    for text in trained.texts(forgotten={forgotten}) + trained.texts("Zork", 5, {forgotten}):
        assert words(text)
        assert not re.search(f"{forgotten}|<", text.lower())


def test_a_tokenized_model_gives_its_tokens_as_they_are():
    trained = Trained("a b , c d e\nf b , c g h\n", tokenizer=SPACES)
    assert set(trained.texts()) == {"a b , c g h", "f b , c d e"}


def test_without_the_text_only_listed_pairs_are_drawn():
    trained = Trained("a b c d\ne b f\nc a e\n", tokenizer=SPACES)
    trained.text = None
    assert runs(trained.texts(), 2) <= runs(["a b c d", "e b f", "c a e"], 2)


def test_of_a_long_text_the_parts_with_the_prompt_are_used(monkeypatch):
    monkeypatch.setattr("lm.generate.excerpt.MAX_FORMS", 1 << 12)
    monkeypatch.setattr("lm.generate.excerpt._BLOCK", 1 << 7)
    texts = [*TEXTS[:5], "A zork went to the shop and then to the park.", *TEXTS[5:]]
    trained = Trained(*texts)
    assert runs(trained.texts(count=100) + trained.texts("A zork", 2), 2) <= runs(texts, 2)
