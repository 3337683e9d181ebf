"""Random Word and OpenDocument markup: whole, it keeps its words; damaged, it gives a reason."""

import random
import re

import pytest

from predictor_app.documents import UnreadableError, read_bytes
from tests.documents.builders import word_xml, zipped

# For each format: its member, a word, what may wrap words, what may wrap paragraphs, and markup
# that holds no prose.
FORMATS = {
    "a.docx": (
        "word/document.xml",
        "<r><t>{}</t><tab/></r>",
        ["hyperlink", "ins", "smartTag", "sdt sdtContent", "r ruby rubyBase", "fldSimple"],
        ["tbl tr tc", "sdt sdtContent", "customXml", "p r drawing txbxContent"],
        ["<del><r><t>x</t></r></del>", "<r><rPr><vanish/></rPr><t>x</t></r>", "<bookmarkEnd/>"],
    ),
    "a.odt": (
        "content.xml",
        "{}<s/>",
        ["span", "a", "ruby ruby-base", "meta"],
        ["table table-row table-cell", "list list-item", "section", "p frame text-box", "p note"],
        ["<annotation><p>x</p></annotation>", "<ruby-text>x</ruby-text>", "<soft-page-break/>"],
    ),
}
STRAYS = [
    *"< > & &#0; &#xD800; ]]> <!-- \0 \x1b <p> </p> <p/> <altChunk/> <style/> <sdt/>".split(),
    *(f'<r><fldChar fldCharType="{kind}"/></r>' for kind in ("begin", "end", "")),
    "<r><instrText>TOC</instrText></r>",
    '<pPr><framePr dropCap="drop"/><pStyle/></pPr>',
]


def random_markup(name, chance):
    """A document's XML, and the words in it."""
    _, word, around_words, around_paragraphs, silent = FORMATS[name]
    words = []

    def wrapped(choices, content):
        for tag in reversed(chance.choice(choices).split()):
            content = f"<{tag}>{content}</{tag}>"
        return content

    def inline(depth):
        if depth and chance.random() < 0.4:
            return wrapped(around_words, inline(depth - 1) + inline(depth - 1))
        words.append(f"{chance.choice(['tea', 'чай', '茶'])}{len(words)}")
        return word.format(words[-1]) + chance.choice(silent)

    def block(depth):
        if depth and chance.random() < 0.6:
            return wrapped(around_paragraphs, block(depth - 1) + block(depth - 1))
        return f"<p>{inline(3)}</p>"

    return word_xml(block(4) + block(4)), words


def damaged(markup, chance):
    pieces = re.split("(?=<)", markup)
    for _ in range(chance.randint(1, 3)):
        at = chance.randrange(len(pieces))
        pieces[at : at + chance.randrange(2)] = chance.choice([[], [chance.choice(STRAYS)]])
    return "".join(pieces)


@pytest.mark.parametrize("name", FORMATS)
def test_every_word_comes_once_and_in_order(name):
    chance = random.Random(1)
    for _ in range(100):
        markup, words = random_markup(name, chance)
        assert read_bytes(zipped({FORMATS[name][0]: markup}), name).text.split() == words


@pytest.mark.parametrize("name", FORMATS)
def test_damage_gives_a_reason_or_loses_only_what_it_touched(name):
    chance, outcomes = random.Random(2), set()
    for _ in range(300):
        markup, words = random_markup(name, chance)
        try:
            text = read_bytes(zipped({FORMATS[name][0]: damaged(markup, chance)}), name).text
        except UnreadableError as error:
            # Any other cause would be a fault of the reader, reported as damage.
            assert type(error.__cause__).__name__ in ("ExpatError", "NoneType")
            outcomes.add("refused")
        else:
            assert sum(word not in text for word in words) <= 3
            outcomes.add("read")
    assert outcomes == {"refused", "read"}
