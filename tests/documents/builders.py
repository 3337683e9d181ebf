"""Small files in each format, built from paragraphs."""

import gzip
import html
import io
import re
import textwrap
import zipfile
from email.message import EmailMessage

from predictor_app.documents import read_bytes

OPENING = b"From ann@example.org Mon Jun  3 10:15:00 2024\n"


def paragraphs_of(data, name):
    blocks = re.split(r"\n\s*\n|\u2029", read_bytes(data, name).text)
    return [" ".join(block.split()) for block in blocks if block.strip()]


def zipped(members, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def tagged(tag, paragraphs):
    return "".join(f"<{tag}>{html.escape(each)}</{tag}>\n" for each in paragraphs)


def plain(paragraphs):
    return ("\n\n".join(textwrap.fill(each, 50) for each in paragraphs) + "\n").encode()


def page(paragraphs):
    return f"<html><head><title>Tab</title></head><body>{tagged('p', paragraphs)}</body>".encode()


def word_xml(body):
    return f'<w:document xmlns:w="w" xmlns:mc="mc"><w:body>{body}</w:body></w:document>'


def docx(paragraphs):
    body = "".join(f"<w:p><w:r>{tagged('w:t', [each])}</w:r></w:p>" for each in paragraphs)
    return zipped({"word/document.xml": word_xml(body)})


def odt_with(body):
    names = " ".join(f'xmlns:{name}="{name}"' for name in ("office", "text", "table"))
    return zipped({"content.xml": f"<office:text {names}>{body}</office:text>"})


def odt(paragraphs):
    return odt_with(tagged("text:p", paragraphs))


def epub(paragraphs, extra=None):
    """One chapter a paragraph, stored and listed in the opposite order to the spine's."""
    numbers = range(len(paragraphs))
    items = "".join(
        f'<item id="c{n}" href="text/part%20{n}.xhtml" media-type="application/xhtml+xml"/>'
        for n in reversed(numbers)
    )
    spine = "".join(f'<itemref idref="c{n}"/>' for n in numbers)
    return zipped(
        {
            "META-INF/container.xml": '<container><rootfile full-path="book/a.opf"/></container>',
            "book/a.opf": f"<package><manifest>{items}</manifest><spine>{spine}</spine></package>",
            **{f"book/text/part {n}.xhtml": page([paragraphs[n]]) for n in reversed(numbers)},
            **(extra or {}),
        }
    )


def pdf_with(pages, trailer=""):
    """Each page is a list of (x, y, font size, text), set in Helvetica."""
    font = "<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>"
    kids = " ".join(f"{3 + 2 * number} 0 R" for number in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>"]
    for lines in pages:
        stream = "\n".join(
            f"BT /F {size} Tf {x} {y} Td <{words.encode('cp1252').hex()}> Tj ET"
            for x, y, size, words in lines
        )
        objects += [
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Contents {len(objects) + 2} 0 R"
            f"/Resources<</Font<</F {font}>>>>>>",
            f"<</Length {len(stream)}>>\nstream\n{stream}\nendstream",
        ]
    file, table = "%PDF-1.4\n", "0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        table += f"{len(file):010} 00000 n \n"
        file += f"{number} 0 obj\n{content}\nendobj\n"
    size = len(objects) + 1
    return (
        f"{file}xref\n0 {size}\n{table}trailer\n<</Size {size}/Root 1 0 R{trailer}>>\n"
        f"startxref\n{len(file)}\n%%EOF\n"
    ).encode()


def column(lines, top=760, size=11):
    return [(72, top - 14 * row, size, line) for row, line in enumerate(lines) if line]


def pdf(paragraphs):
    lines = plain(paragraphs).decode().splitlines()
    return pdf_with([column(lines[start : start + 5]) for start in range(0, len(lines), 5)])


def message(body, **options):
    mail = EmailMessage()
    mail["From"], mail["Subject"] = "ann@example.org", "Headline"
    mail.set_content(body, **options)
    return mail


def eml(paragraphs):
    return bytes(message(plain(paragraphs).decode(), cte="quoted-printable"))


def mbox(paragraphs):
    return b"\n".join(OPENING + eml([each]) for each in paragraphs)


BUILDERS = {
    "a.txt": plain,
    "a.md": plain,
    "a.html": page,
    "a.docx": docx,
    "a.odt": odt,
    "a.epub": epub,
    "a.pdf": pdf,
    "a.eml": eml,
    "a.mbox": mbox,
    "a.txt.gz": lambda paragraphs: gzip.compress(plain(paragraphs)),
    "a.html.gz": lambda paragraphs: gzip.compress(page(paragraphs)),
}
ENGLISH = [
    "A morning by the river",
    "We left the café before eight and followed the towpath north, past the boats & the old mill, "
    "until the rain caught up with us. Nobody had thought to bring a coat.",
    "“It won’t last,” said Priya, and for once she was right.",
]
RUSSIAN = [
    "Утро у реки",
    "Мы вышли из дома ещё до восьми и пошли вдоль берега, мимо лодок и старой мельницы.",
]
