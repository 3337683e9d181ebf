import re

import pytest

from lm.redaction.marked_tables import PasswordCells


def shown(markup):
    cells, texts = PasswordCells(), []
    for slash, tag, attributes, text in re.findall(r"<(/?)([\w-]+)([^>]*)>([^<]*)", markup):
        if slash:
            cells.end(tag)
        else:
            cells.start(tag, dict(re.findall(r"(\S+)=(\S+)", attributes)))
        texts.append(cells.shown(text))
    return " ".join(texts).split()


@pytest.mark.parametrize(
    ("rows", "kept"),
    [
        (
            "<tr><th>Where<th>Password<th>Note<tr><td><td>a <b>b</b><td>old",
            "Where Note <secret> old",
        ),
        ("<tr><td>A<td>B<td>Kennwort<tr><td colspan=2>x<td>y", "A B x <secret>"),
        ("<tr><td>A<td>Пароль<tr><td rowspan=2>x<td>y<tr><td>z", "A x <secret> <secret>"),
        ("<tr><tc>A<tc>B<tc>PIN<tr><tc><gridSpan w:val=2>x<tc>y", "A B x <secret>"),
        ("<tr><td>User<td>bob<tr><td>Password<td>y<tr><td>Note<td>x", "User bob <secret> Note x"),
        ("<tr><td>Test<td>Pass<tr><td>x<td>y", "Test Pass x y"),
        ("<tr><td>A<td><b>Password</b> rules<tr><td>x<td>y", "A Password rules x y"),
    ],
)
def test_only_the_secret_cells_are_hidden(rows, kept):
    after = "<table><tr><td>p<td>q<td>r</table>"
    assert shown(f"<table>{rows}</table>{after}") == [*kept.split(), "p", "q", "r"]
