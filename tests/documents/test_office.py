import pytest

from predictor_app.documents import read_bytes
from tests.documents.builders import epub, odt_with, paragraphs_of, word_xml, zipped


def run(words, properties=""):
    return f"<w:r><w:rPr>{properties}</w:rPr><w:t>{words}</w:t></w:r>"


def test_word_runs_tables_boxes_and_changes():
    box = f"<w:txbxContent><w:p>{run('Boxed')}</w:p></w:txbxContent>"
    body = f"""
        <w:p>{run("Gar")}<w:hyperlink>{run("den")}</w:hyperlink><w:r><w:tab/></w:r>
          <w:del>{run("old")}</w:del><w:ins>{run("plan")}</w:ins>{run("x", "<w:vanish/>")}
          <w:r><w:instrText>PAGE</w:instrText></w:r>
          <w:r><mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback></w:r></w:p>
        <w:p><w:pPr><w:pStyle w:val="SourceCode"/></w:pPr>{run("x = 1")}</w:p>
        <w:tbl><w:tr><w:tc><w:p>{run("peas")}</w:p></w:tc><w:tc><w:p>{run("two")}</w:p></w:tc>
        </w:tr></w:tbl>"""
    data = zipped(
        {
            "_rels/.rels": '<R><Relationship Type="x/officeDocument" Target="/word/main.xml"/></R>',
            "word/main.xml": word_xml(body),
            "word/footnotes.xml": word_xml(f"<w:p>{run('Noted')}</w:p>"),
        }
    )
    assert paragraphs_of(data, "a.docx") == ["Garden plan", "Boxed", "peas", "two", "Noted"]


def test_opendocument_spans_tables_notes_and_changes():
    data = odt_with(
        "<text:tracked-changes><text:p>old</text:p></text:tracked-changes>"
        "<text:h>Gar<text:span>den</text:span><text:s/>plan</text:h>"
        "<text:p>We dug<text:note><text:note-citation>1</text:note-citation>"
        "<text:note-body><text:p>Noted</text:p></text:note-body></text:note> the bed"
        "<office:annotation><text:p>remark</text:p></office:annotation>.</text:p>"
        '<text:p text:style-name="Preformatted_20_Text">x = 1</text:p>'
        "<table:table-cell><text:p>peas</text:p></table:table-cell>"
    )
    assert paragraphs_of(data, "a.odt") == ["Garden plan", "We dug the bed.", "Noted", "peas"]


def test_book_with_scrambled_fonts_and_a_page_outside_the_spine():
    extra = {
        "META-INF/encryption.xml": '<e><CipherReference URI="book/font.otf"/></e>',
        "book/advert.xhtml": "<p>Buy more</p>",
    }
    assert paragraphs_of(epub(["One", "Two"], extra), "a.epub") == ["One", "Two"]


def paragraph(content, properties=""):
    return f"<w:p><w:pPr>{properties}</w:pPr>{content}</w:p>"


def field(kind):
    return f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>'


def field_start(instruction):
    return f"{field('begin')}<w:r><w:instrText>{instruction}</w:instrText></w:r>{field('separate')}"


def word(body):
    styles = '<s><w:style w:styleId="11"><w:name w:val="toc 1"/></w:style></s>'
    return zipped({"word/document.xml": word_xml(body), "word/styles.xml": styles})


GALLERY = (
    '<w:sdtPr><w:docPartObj><w:docPartGallery w:val="Table of Contents"/></w:docPartObj></w:sdtPr>'
)
ENTRY = run("Chapter") + field_start("PAGEREF _Toc1") + run("3") + field("end")


@pytest.mark.parametrize(
    "contents",
    [
        f"<w:sdt>{GALLERY}<w:sdtContent>{paragraph(run('Contents'))}</w:sdtContent></w:sdt>",
        paragraph(field_start(" TOC \\o") + ENTRY) + paragraph(ENTRY) + paragraph(field("end")),
        paragraph(ENTRY, '<w:pStyle w:val="TOC2"/>'),
        paragraph(ENTRY, '<w:pStyle w:val="11"/>'),
    ],
    ids=["control", "field", "style", "translated style"],
)
def test_word_table_of_contents(contents):
    text = f"<w:sdt><w:sdtContent>{paragraph(field_start('REF a') + run('Tea') + field('end'))}"
    assert paragraphs_of(word(f"{contents}{text}</w:sdtContent></w:sdt>"), "a.docx") == ["Tea"]


def test_word_field_that_never_ends_hides_nothing():
    body = paragraph(field_start("TOC")) + paragraph(run("Tea")) + paragraph(run("Cake"))
    assert paragraphs_of(word(body), "a.docx") == ["Tea", "Cake"]


def test_word_drop_cap_and_ruby():
    ruby = f"<w:ruby><w:rt>{run('cha')}</w:rt><w:rubyBase>{run('茶')}</w:rubyBase></w:ruby>"
    body = paragraph(run("O"), '<w:framePr w:dropCap="drop"/>')
    body += paragraph(f"{run('nce ')}<w:r>{ruby}</w:r>") + paragraph(run("Tea"))
    assert paragraphs_of(word(body), "a.docx") == ["Once 茶", "Tea"]


def test_word_inserted_file_is_named():
    [note] = read_bytes(word(paragraph(run("Tea")) + "<w:altChunk/>"), "a.docx").left_out
    assert "an inserted file" in note


def test_opendocument_indexes_ruby_and_hidden_text():
    data = odt_with(
        '<style name="T1"><text-properties text:display="none"/></style>'
        "<text:table-of-content><text:p>x</text:p></text:table-of-content>"
        "<text:alphabetical-index><text:p>x</text:p></text:alphabetical-index>"
        "<text:h><text:number>1.</text:number><text:ruby><text:ruby-base>茶</text:ruby-base>"
        "<text:ruby-text>cha</text:ruby-text></text:ruby>"
        '<text:span text:style-name="T1">x</text:span></text:h>'
    )
    assert paragraphs_of(data, "a.odt") == ["茶"]


def test_deep_tables_and_lists_lose_nothing():
    body = "<w:tbl><w:tr><w:tc>" * 500 + paragraph(run("Deep")) + "</w:tc></w:tr></w:tbl>" * 500
    assert paragraphs_of(word(body + paragraph(run("Tea"))), "a.docx") == ["Deep", "Tea"]
    body = "<list><item>" * 500 + "<p>Deep</p>" + "</item></list>" * 500
    assert paragraphs_of(odt_with(body + "<p>Tea</p>"), "a.odt") == ["Deep", "Tea"]


def test_book_without_its_contents_page_and_with_a_chapter_missing():
    items = "".join(f'<item id="{n}" href="text/part%20{n}.xhtml"/>' for n in range(3))
    spine = "".join(f'<itemref idref="{n}"/>' for n in range(3))
    guide = '<reference type="toc" href="text/part%200.xhtml"/>'
    data = epub(["Contents", "Tea"], {"book/a.opf": f"<package>{items}{spine}{guide}</package>"})
    document = read_bytes(data, "a.epub")
    assert document.text == "Tea"
    assert document.left_out == ("book/text/part 2.xhtml (missing from the book)",)


def test_empty_chapter_is_named():
    data = epub(["Tea", "Cake"], {"book/text/part 1.xhtml": ""})
    assert read_bytes(data, "a.epub").left_out == ("book/text/part 1.xhtml (empty)",)


def test_word_note_marks_go_and_diagrams_are_named():
    raised = '<w:vertAlign w:val="superscript"/>'
    body = paragraph(run("cobalt") + run("12", raised) + run(" on the 2") + run("nd", raised))
    parts = {"word/document.xml": word_xml(body), "word/diagrams/data1.xml": "<a/>"}
    document = read_bytes(zipped(parts), "a.docx")
    assert document.text == "cobalt on the 2nd"
    assert document.left_out == ("the text of SmartArt diagrams",)
