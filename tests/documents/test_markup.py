import gzip

import pytest

from predictor_app.documents import read_bytes
from tests.documents.builders import RUSSIAN, paragraphs_of

NOTE = """\
---
title: secret
---
# Garden
We **dug** the [north bed](https://example.org/secret "secret") and
sowed `secret` beans.

```python
secret = 1
```

    secret()

- [x] water
- weed ![secret](secret.png)

| Crop | Row |
| ---- | --- |
| peas | two |

<div align="secret">
<p>Frost came.</p><!-- secret -->
</div>

> Wait for [May][ref].[^1] <https://example.org/secret>

[ref]: https://example.org/secret
[^1]: Later
"""


def test_markdown_keeps_prose_only():
    assert paragraphs_of(NOTE.encode(), "a.md") == [
        "Garden",
        "We dug the north bed and sowed beans.",
        *["water", "weed", "Crop", "Row", "peas", "two", "Frost came.", "Wait for May.", "Later"],
    ]


@pytest.mark.parametrize("word", ["Garden", "dug", "sowed", "weed", "two", "Frost", "Later"])
def test_markdown_keeps_line_numbers(word):
    text = read_bytes(NOTE.encode(), "a.md").text
    assert text.count("\n", 0, text.index(word)) == NOTE.count("\n", 0, NOTE.index(word))
    assert text.count("\n") == NOTE.count("\n")


def test_lines_inside_markup_shift_no_later_block():
    text = read_bytes(b"One `a\nb` two&#10;three\n\nFour", "a.md").text
    assert text.split("\n")[3] == "Four"


def test_gzipped_markdown_is_markdown():
    data = NOTE.encode()
    assert read_bytes(gzip.compress(data), "a.md.gz") == read_bytes(data, "a.md")


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("+++\ntitle = 'x'\n+++\nTea", ["Tea"]),
        ("---\n\nTea\n\n---\n\nCake", ["Tea", "Cake"]),
        ("Tea &amp; un*believ*able snake_case \\*", ["Tea & unbelievable snake_case *"]),
        ("Run <code>ls</code> in <b>the</b> <title> bar", ["Run in the bar"]),
        ("See [[plans/june|the plan]] and [[Tea]]![[a.png]]", ["See the plan and Tea"]),
        ("> [!NOTE]\n> Tea\n\n$$\nx^2\n$$", ["Tea"]),
        ("> Tea\n" + "and\n" * 50 + "cake", ["Tea " + "and " * 50 + "cake"]),
        ("> # Tea\ncake\n" * 200, ["Tea", "cake"] * 200),
        ("Some *warm* [tea](x). " * 1000, [("Some warm tea. " * 1000).strip()]),
    ],
    ids=range(9),
)
def test_markdown_forms(source, expected):
    assert paragraphs_of(source.encode(), "a.md") == expected


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("<head><title>x</title><style>p{}</style><body>Tea<script>a<b</script>", ["Tea"]),
        ("<nav><nav>x</nav>x</nav><p>Tea<pre><code>x</code>x</pre>Cake", ["Tea", "Cake"]),
        (
            "<h1>Tea</h1><ul><li>one<li>two</ul><table><tr><td>a<td>b",
            ["Tea", "one", "two", "a", "b"],
        ),
        ("un<b>believ</b>able\n\n<i>tea</i> &amp; caf&eacute;", ["unbelievable tea & café"]),
        ("one<br>two<br> <br/>three", ["one two", "three"]),
        ("<div hidden><div>x</div>x</div><svg/>Tea<!-- x --> at AT&T", ["Tea at AT&T"]),
        ("<p>Run <code>x<p>x</p><p>Tea", ["Run", "Tea"]),
        ("<![if x]><![odd]>Tea<![endif]>", ["Tea"]),
        ("<div>" * 5000 + "Tea", ["Tea"]),
        ("Tea" + "<a " * 5000, ["Tea"]),
    ],
    ids=range(10),
)
def test_html_forms(source, expected):
    assert paragraphs_of(source.encode(), "a.html") == expected


def test_html_in_a_declared_encoding():
    source = f'<meta charset="windows-1251"><p>{RUSSIAN[0]}'
    assert paragraphs_of(source.encode("cp1251"), "a.htm") == RUSSIAN[:1]
