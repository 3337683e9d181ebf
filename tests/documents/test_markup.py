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


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("::: {.note #x}\nTea\n:::\n:::tip\nCake\n::::", ["Tea", "Cake"]),
        ("# Tea {#sec:tea .unnumbered}\n## Cake {-}", ["Tea", "Cake"]),
        ('[Tea]{.smallcaps lang="en gb"} and ![](a.png){width=50%}cake', ["Tea and cake"]),
        ("Чай [@иванов2020], tea [see @a, p. 3;\n-@b] too.", ["Чай, tea too."]),
        ("Ask [@ann](x) or [ann@example.org]", ["Ask @ann or [ann@example.org]"]),
        ("So\n$$\nx\n- y\n=\nz\n$$ {#eq:a}\nholds", ["So", "holds"]),
        ("So\n$$x^2$$\nand $a_i$ hold", ["So", "and hold"]),
        ("It costs $5 or $10, `$a` or `b$` {sic}", ["It costs $5 or $10, or {sic}"]),
        ("$$\n\nTea\n\n$$", ["$$", "Tea", "$$"]),
        ("---\n\ntitle: x\ntags:\n- y\n---\nTea", ["Tea"]),
        ("\n---\ndate created: x\n...\nTea", ["Tea"]),
        ("---\nTea is hot.\n\nNote: sip.\n\n---", ["Tea is hot.", "Note: sip."]),
        ('[TOC]\n\nTea {{< figure src="a" >}}{% raw %}', ["Tea"]),
        (f"Tea ![](data:image/png;base64,{'Ab+/' * 3000})", ["Tea"]),
        ("<ruby>茶<rp>(</rp><rt>cha</rt><rp>)</rp></ruby> time", ["茶 time"]),
    ],
    ids=range(15),
)
def test_markdown_dialects(source, expected):
    assert paragraphs_of(source.encode(), "a.md") == expected
    assert read_bytes(source.encode(), "a.md").text.count("\n") == source.count("\n")


@pytest.mark.parametrize("indent", ["  ", "> "])
def test_deep_markdown_loses_nothing(indent):
    source = "".join(f"{indent * depth}- item\n" for depth in range(60)) + "\nTea"
    assert paragraphs_of(source.encode(), "a.md") == ["item"] * 60 + ["Tea"]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("<ruby>漢<rp>(<rt>kan<rp>)</rp>字<rt>ji</ruby> time", ["漢字 time"]),
        ("Tea<a role=doc-noteref>1</a><p>Hot<a role=doc-backlink>↩</a>", ["Tea", "Hot"]),
        ("<p><span class=dropcap>O</span>nce", ["Once"]),
        ("<div id=toc><ul><li>x</ul></div><ol role=doc-toc><li>x</ol>Tea", ["Tea"]),
        ("<p class=MsoToc1>x<p class=toc>x</p><p id=toc1>Tea<p class=stock>Cake", ["Tea", "Cake"]),
    ],
)
def test_html_ruby_drop_cap_and_contents(source, expected):
    assert paragraphs_of(source.encode(), "a.html") == expected


@pytest.mark.parametrize(
    ("name", "opening", "cause"),
    [
        ("a.html", "<nav>", "<nav>"),
        ("a.html", "<script>", "<script>"),
        ("a.html", "<!--", "a comment"),
        ("a.html", '<a href="x', "a tag"),
        ("a.md", "<!--", "a comment"),
        ("a.md", "<pre>", "<pre>"),
        ("a.md", "```py", "```"),
    ],
)
def test_text_hidden_by_something_unclosed_is_named(name, opening, cause):
    document = read_bytes(f"Tea\n\n{opening}\nCake\n\nPie\n".encode(), name)
    assert document.text.strip() == "Tea"
    assert document.left_out == (f"the text from line 3 ({cause} is not closed)",)


@pytest.mark.parametrize("ending", ["", "```\n```", "~~~\na\n\n~~~\n", "<pre>\n\na</pre>"])
def test_whole_markdown_leaves_nothing_out(ending):
    assert read_bytes(f"{NOTE}\n{ending}".encode(), "a.md").left_out == ()
