import random
import textwrap
import unicodedata

import numpy as np
import pytest

from lm.corpus import corpus
from lm.corpus.builder import corpus_of
from lm.corpus.form_reader import ChunkNumbering
from lm.model.sentence import split_sentences
from lm.text.spacing import join, plain
from lm.text.tokenizer import PROSE, SPACES
from lm.text.words import split_head
from predictor_app.library.manifest import SAMPLE_ROOT

SAMPLES = sorted(SAMPLE_ROOT.location.glob("*/*.txt"))


def sentences(text, tokenizer=PROSE):
    split = filter(None, split_sentences(tokenizer.forms(text)))
    return [" ".join(plain(tokenizer.fold(form)) for form in forms) for forms in split]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Thank you. See you!", ["thank you .", "see you !"]),
        ("i like tea. you don’t? no.", ["i like tea .", "you don't ?", "no ."]),
        ("Ask Mr. J. Smith, e.g. now.", ["ask mr . j . smith , e . g . now ."]),
        ("So do I. Tea, etc. Then etc. again", ["so do i .", "tea , etc .", "then etc . again"]),
        ('"Why?" she said. "Go." (Fine.)', ['" why ? " she said .', '" go . "', "( fine . )"]),
        ("— Что? — спросил он. — Да.", ["— что ? — спросил он .", "— да ."]),
        ("Well... maybe... No.", ["well … maybe …", "no ."]),
        ("a well-known _fact_ - or--not", ["a well-known fact — or — not"]),
        ("It cost $3.50 on the 21st.", ["it cost $ 3.50 on the 21st ."]),
        ("SOC2, Q4, AT&T, R & D, C++ or C#.", ["soc2 , q4 , at&t , r & d , c++ or c# ."]),
        (
            "Use Node.js. A 10-year plan, 1993-2000",
            ["use node.js .", "a 10-year plan , 1993 - 2000"],
        ),
        ("Как-нибудь по‑русски, l’hôpital", ["как-нибудь по-русски , l'hôpital"]),
        (
            "we need a sign-\noff, pre-\nand post-war.",
            ["we need a sign-off , pre - and post-war ."],
        ),
        ("It is 5 lbs. and more. See vol. 2.", ["it is 5 lbs . and more .", "see vol . 2 ."]),
        ("Es sind ca. Zwei bzw. Drei.", ["es sind ca . zwei bzw . drei ."]),
        ("Der 3. große Sieg. Es war 3. Gut", ["der 3 . große sieg .", "es war 3 .", "gut"]),
        ("It ended.--Then it began", ["it ended .", "then it began"]),
        ("phở молоко हिन्दी", ["phở молоко हिन्दी"]),
        ("今天很好。明天见。", ["今天很好 。", "明天见 。"]),
        ("soft\xadly\xa0ﬁne \ufeffend", ["softly fine end"]),
        ("we wrap this line\nright here.", ["we wrap this line right here ."]),
        ("Buy:\n- milk\n- eggs and\n  bread", ["buy :", "milk", "eggs and bread"]),
        ("1. wake up\n2. get up", ["wake up", "get up"]),
        ("the cat sat\nthe dog sat\nwe all sat", ["the cat sat", "the dog sat", "we all sat"]),
        ("A Title\nThe story of it begins here.", ["a title", "the story of it begins here ."]),
        ("one\n \ntwo\r\n\r\nthree\u2029four", ["one", "two", "three", "four"]),
        ("a " + "x" * 1001 + " b", ["a <long> b"]),
    ],
)
def test_prose(text, expected):
    assert sentences(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("my password is Kx9plum77.", "my password is <secret> ."),
        ("Password: swordfish", "password : <secret>"),
        ("the password for the wifi is\nsesame", "the password for the wifi is <secret>"),
        ('PASSWORD="open sesame" ok', "password = <secret> ok"),
        ("пароль — ромашка", "пароль — <secret>"),
        ("key sk-proj-Ab3dEf9hIjKlMn0pQr5t here", "key <secret> here"),
        ("use AKIAQWERTY7UIOPASDFG now", "use <secret> now"),
        ("API_KEY=plainletters", "api_key = <secret>"),
        ("PIN 4821", "pin <secret>"),
        ("card 4111 1111 1111 1111, or 4111111111111111", "card <number> , or <number>"),
        ("amex 3782-822463-10005", "amex <number>"),
        ("mail (ann.lee+x@post.example.org).", "mail ( <email> ) ."),
        (
            "see https://u:p@a.example/b?c=d, www.shop.example or my.org/z",
            "see <url> , <url> or <url>",
        ),
        ("-----BEGIN PRIVATE KEY-----\nabc\n-----END PRIVATE KEY-----", "<secret>"),
        ("in 1999 2000 2001 2002 the key is time", "in 1999 2000 2001 2002 the key is time"),
        ("a password manager, COVID-19, mp3", "a password manager , covid-19 , mp3"),
    ],
)
def test_secrets_become_placeholders(text, expected):
    assert " ".join(sentences(text)) == expected


@pytest.mark.parametrize(
    ("text", "head", "tail"),
    [
        ("the SOC2", "", "SOC2"),
        ("in 20", "", ""),
        ("on the (21s", "", "21s"),
        ("by AT&", "AT&", ""),
        ("a mother-in-l", "mother-in-", "l"),
        ("so--we", "", "we"),
        ("so -", "", ""),
        ("à l’hôp", "l’", "hôp"),
        ("jusqu'", "jusqu'", ""),
        ("I don'", "", "don'"),
        ("use Node.j", "Node.", "j"),
        ("It ended.Th", "", "Th"),
        ("in C+", "", "C+"),
        ("so ❤️ab", "", "ab"),
    ],
)
def test_the_unfinished_word(text, head, tail):
    assert split_head(PROSE.typed(text)) == (head, tail)


def test_tokenized_text_is_untouched():
    text = "Mr. A\xa0B  a@b.com\tX\r\n\n<s> It's </s>\n"
    assert sentences(text, SPACES) == ["Mr. A\xa0B a@b.com X", "It's"]


@pytest.mark.parametrize("width", [30, 50, 72])
def test_wrapping_the_samples_changes_nothing(width):
    text = "\n\n".join(
        line for path in SAMPLES for line in path.read_text("utf-8").split("\n") if len(line) > 200
    )
    wrapped = "\n\n".join(textwrap.fill(paragraph, width) for paragraph in text.split("\n\n"))
    assert sentences(wrapped) == sentences(text)


@pytest.mark.parametrize("text", ["bis spätestens 30.\nSeptember", "Wir kommen am\n3. Tag an"])
def test_a_line_end_beside_an_ordinal_changes_nothing(text):
    assert len(sentences(f"Das ist ein langer Satz, und er geht {text} und weiter.")) == 1


def test_decomposed_accents_equal_composed_ones():
    text = "Ещё один café, йод."
    assert sentences(unicodedata.normalize("NFD", text)) == sentences(text)


def noise(seed, length):
    pieces = [*"ab Mr I x9 é ё 字 . . , ! ? … — - -- ' \" ( ) « » _ @ 1 \0 \x1b \x01 😀".split()]
    return "".join(random.Random(seed).choices([*pieces, *" " * 15, "\n", "\n"], k=length))


@pytest.mark.parametrize("tokenizer", [PROSE, SPACES])
@pytest.mark.parametrize("seed", range(4))
def test_long_and_short_texts_are_read_alike(tokenizer, seed, monkeypatch):
    for module in ("blocks", "corpus"):
        monkeypatch.setattr(f"lm.corpus.{module}.BLOCK", 20_000 if seed % 2 else 50)
    text = noise(seed, 30_000) if seed else SAMPLES[0].read_text("utf-8")
    built = corpus_of([text], tokenizer)
    forms = built.forms.unpack()
    stream = [forms[form] for form in built.sentences().tolist() if form != corpus.NEWLINE_FORM]
    assert split_sentences(stream)[:-1] == [*filter(None, split_sentences(tokenizer.forms(text)))]
    assert (built.stream[:] == corpus.NEWLINE_FORM).sum() == text.count("\n")


@pytest.mark.parametrize("tokenizer", [PROSE, SPACES])
def test_two_processes_read_what_one_does(tokenizer, monkeypatch):
    def read():
        built = corpus_of([SAMPLES[-1].read_text("utf-8")], tokenizer)
        newlines = np.count_nonzero(built.stream[:] == corpus.NEWLINE_FORM)
        return [built.forms[form] for form in built.sentences().tolist()], newlines

    alone = read()
    monkeypatch.setattr("lm.corpus.builder.PARALLEL_CHARACTERS", 100)
    assert read() == alone


def test_the_short_cut_for_plain_words_changes_nothing():
    generator = random.Random(1)
    marks = [*"(\"'[«.,;!?)]»…-”", "", "", ""]
    for _ in range(3000):
        word = generator.choice(["word", "Word", "Mr", "etc", "Да", "ok"])
        chunk = "".join([*generator.choices(marks, k=2), word, *generator.choices(marks, k=3)])
        assert PROSE.splitter.split(chunk) == PROSE.splitter.split_any(chunk)


def test_the_chunk_cache_never_confuses_two_chunks():
    generator = random.Random(2)
    words = ["".join(generator.choices("a\0é", k=generator.randint(1, 20))) for _ in range(20_000)]
    numbering = ChunkNumbering()
    for _ in range(2):
        ids = numbering.ids_in("  ".join(words)).tolist()
        names = numbering.since(0)
        assert [names[index] for index in ids] == words


def test_spacing_is_restored():
    text = 'Mr. Lee (a well-known man) said: "It is $5, e.g. 10% — really!"'
    assert join([form.lstrip() for form in PROSE.forms(text)[:-1]]) == text
