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
