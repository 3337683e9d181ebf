import pytest

from predictor_app.documents import read_bytes
from tests.documents.builders import epub, word_xml, zipped


def words(data, name):
    return " ".join(read_bytes(data, name).text.split())


@pytest.mark.parametrize(
    "markup",
    [
        "<p>one</p><p hidden>secret</p><p>two</p>",
        "<p>one<p hidden>secret<p>two",
        "<div>one<p HIDDEN=''>secret</div>two",
        "<p>one <b style='color: red; DISPLAY :\tnone !important'>secret</b> two</p>",
        "<p>one</p><h2 style='visibility:hidden'>secret <i>secret</i></h2>two",
        "<ul><li>one<li hidden>secret<ul><li>secret</ul>secret<li>two</ul>",
        "<dl><dt>one<dd hidden>secret<dt>two</dl>",
        "<table><tr><td>one<td hidden>secret<tr hidden><td>secret<td>secret<tr><td>two</table>",
        "<table><tr hidden><td><table><tr><td>secret</table>secret</table><p>one two",
        "<div hidden><b><div></b></div>secret</div><p>one two",
        "<p>one <span hidden>secret</p><p>two",
        "<p>one <img hidden><span hidden/>two",
        "<dialog>secret</dialog><dialog open>one</dialog><p style='mso-display:none'>two",
    ],
)
def test_html_epub_and_raw_html(markup):
    data = markup.encode()
    assert words(data, "a.html") == "one two"
    assert words(epub([""], {"book/text/part 0.xhtml": data}), "a.epub") == "one two"
    assert words(data, "a.md") == "one two"


@pytest.mark.parametrize(
    "source",
    [
        "one <span hidden>secret *secret*</span> two",
        "one <span style='display: none'>secret <span>secret</span> secret</span> two",
        "one <span hidden>secret\n\ntwo",
        "one <span hidden>" + "secret " * 2000 + "</span> two",
        "one\n\n<div hidden>\n\nsecret\n\n<div>\n\n- *secret*\n\n</div>\n\nsecret\n\n</div>\n\ntwo",
        "one\n\n<template>\n\nsecret\n\n</template>\n\ntwo",
        "one\n\n<p hidden>secret\n\ntwo",
        "<details>\n\none\n\n</details>\n\ntwo",
    ],
    ids=lambda source: source[:40],
)
def test_markdown_between_hiding_tags(source):
    document = read_bytes(source.encode(), "a.md")
    assert (document.text.split(), document.left_out) == (["one", "two"], ())
    assert document.text.count("\n") == source.count("\n")


def test_markdown_names_a_hiding_tag_that_is_never_closed():
    document = read_bytes(b"one\n\n<div hidden>\n\nsecret", "a.md")
    assert document.text.split() == ["one"]
    assert document.left_out == ("the text from line 3 (<div> is not closed)",)


VANISH, SHOW = "<w:vanish/>", '<w:vanish w:val="0"/>'


def style(name, properties="", parent="", more=""):
    inside = f'<w:basedOn w:val="{parent}"/><w:rPr>{properties}</w:rPr>'
    return f'<w:style w:styleId="{name}" {more}>{inside}</w:style>'


def run(text, properties="", inside=""):
    return f"<w:r><w:rPr>{properties}</w:rPr><w:t>{text} </w:t>{inside}</w:r>"


def paragraph(name, *runs):
    return f'<w:p><w:pPr><w:pStyle w:val="{name}"/></w:pPr>{"".join(runs)}</w:p>'


def word(styles, body, notes=""):
    parts = {"document": body, "styles": styles, "footnotes": notes}
    return words(zipped({f"word/{k}.xml": word_xml(v) for k, v in parts.items()}), "a.docx")


def test_word_styles_are_inherited():
    styles = style("C", parent="B") + style("B", parent="A") + style("A", VANISH)
    styles += style("Shown", SHOW, "A") + style("Loop", parent="Loop")
    body = paragraph("C", run("secret"), run("one", SHOW)) + paragraph("Shown", run("two"))
    body += paragraph("Loop", run("secret", '<w:rStyle w:val="C"/>'), run("three"))
    assert word(styles, body) == "one two three"


@pytest.mark.parametrize(
    "styles",
    [
        style("Normal", VANISH, more='w:type="paragraph" w:default="1"'),
        f"<w:docDefaults><w:rPrDefault><w:rPr>{VANISH}</w:rPr></w:rPrDefault></w:docDefaults>",
        style("Grid", VANISH, more='w:type="table"'),
    ],
)
def test_word_text_hidden_by_a_style_that_it_does_not_name(styles):
    cell = f"<w:tr><w:tc><w:p>{run('secret')}{run('one', SHOW)}</w:p></w:tc></w:tr>"
    table = f'<w:tbl><w:tblPr><w:tblStyle w:val="Grid"/></w:tblPr>{cell}</w:tbl>'
    assert word(styles, table) == "one"


def test_word_notes_and_boxes_of_hidden_text():
    box = f"<w:txbxContent>{paragraph('', run('secret'))}</w:txbxContent>"
    mark, note = '<w:footnoteReference w:id="{}"/>', '<w:footnote w:id="{}">{}</w:footnote>'
    body = paragraph("", run("one", "", mark.format(1)), run("x", VANISH, box + mark.format(2)))
    notes = "".join(note.format(n, paragraph("", run(t))) for n, t in ((1, "two"), (2, "secret")))
    assert word("", body, notes) == "one two"


ODT_STYLES = """<document-styles><styles>
<style name="Child" family="paragraph" parent-style-name="Hidden"/>
<style name="Hidden" family="paragraph"><text-properties display="none"/></style>
<style name="Shown" family="paragraph" parent-style-name="Hidden">
<text-properties display="true"/></style>
<style name="Aside" family="text"><text-properties display="none"/></style>
</styles><automatic-styles>
<style name="P2" family="paragraph"><text-properties display="none"/></style>
</automatic-styles></document-styles>"""


@pytest.mark.parametrize(
    "body",
    [
        '<p style-name="Child">secret</p><p style-name="Shown">one</p>',
        '<style name="P1" family="paragraph" parent-style-name="Child"/>'
        '<p style-name="P1">secret</p><p style-name="P2">one</p>',
        '<p style-name="Aside">one<span style-name="Aside">x<note><p>secret</p></note></span></p>',
        '<section display="none"><section><p>secret</p></section><p>secret</p></section><p>one</p>',
        '<section display="condition" is-hidden="true"><p>secret</p></section>'
        '<section display="condition"><p>one</p></section>',
        '<p>o<hidden-text is-hidden="true">secret</hidden-text>ne</p>',
        '<p>secret<hidden-paragraph is-hidden="true"/></p><p>one</p>',
        '<p>one<frame><section display="none"><p>secret</p></section></frame></p>',
    ],
)
def test_opendocument(body):
    data = zipped({"content.xml": f"<text>{body}</text>", "styles.xml": ODT_STYLES})
    assert words(data, "a.odt") == "one"
