import pytest

from lm.redaction import redact_text
from predictor_app.documents import read_bytes
from tests.documents.builders import odt_with, word_xml, zipped

ROWS = [("Where", "Password", "Note"), ("bank", "plumtastic", "renewed"), ("gym", "tiger lily", "")]


def table(whole, row, cell):
    return whole.format("".join(row.format("".join(map(cell.format, cells))) for cells in ROWS))


HTML = table("<table>{}</table>", "<tr>{}</tr>", "<td>{}</td>")
WORD = table(
    "<w:tbl>{}</w:tbl>", "<w:tr>{}</w:tr>", "<w:tc><w:p><w:r><w:t>{}</w:t></w:r></w:p></w:tc>"
)
OPEN = table(
    "<table:table>{}</table:table>",
    "<table:table-row>{}</table:table-row>",
    "<table:table-cell><text:p>{}</text:p></table:table-cell>",
)
FILES = {
    "a.html": HTML.encode(),
    "a.md": HTML.encode(),
    "a.docx": zipped({"word/document.xml": word_xml(WORD)}),
    "a.odt": odt_with(OPEN),
}


@pytest.mark.parametrize("name", FILES)
def test_only_the_password_column_is_hidden(name):
    kept = redact_text(read_bytes(FILES[name], name).text).split()
    assert kept == ["Where", "Note", "bank", "<secret>", "renewed", "gym", "<secret>"]
