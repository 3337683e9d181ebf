"""What is prose in each markup language, for training and for typing alike.

Pygments' lexers do most of the work. The rules here come first, for what a highlighter need not
tell apart, and for constructs that are not closed yet, as they are not while being typed.
`Text` is prose, and every other kind of token is markup.
"""

import re
import unicodedata
from collections.abc import Callable, Iterator
from typing import Any, ClassVar

from pygments.lexer import RegexLexer, bygroups, default, include, inherit, this, using
from pygments.lexers.markup import OrgLexer, RstLexer, TexLexer
from pygments.lexers.typst import TypstLexer
from pygments.token import Keyword as Markup
from pygments.token import Text

from predictor_app.documents.document import FORCED_BREAK

Rules = dict[str, list[Any]]
_Action = Callable[..., Iterator[tuple[int, Any, str]]]


def _shown(text: str | Callable[[re.Match[str]], str]) -> _Action:
    """Markup that stands for some text."""
    return lambda _, found, *__: iter([(0, Text, text(found) if callable(text) else text)])


def _accented(found: re.Match[str]) -> str:
    accent, letter = re.findall(r"[^\\{} ]", found[0])
    names = "ACUTE ACCENT,GRAVE ACCENT,CIRCUMFLEX ACCENT,DIAERESIS,TILDE,MACRON,DOT ABOVE,CEDILLA,"
    names += "CARON,BREVE,DOUBLE ACUTE ACCENT,OGONEK,RING ABOVE"
    name = names.split(",")["'`^\"~=.cvuHkr".index(accent)]
    return unicodedata.normalize("NFC", letter + unicodedata.lookup(f"COMBINING {name}"))


def _emphasis(marks: str) -> tuple[str, Any]:
    return rf"(?<!\w)[{marks}]++(?=\S)|(?<=\S)[{marks}]++(?!\w)", Markup


_BREAK = _shown(FORCED_BREAK)
_WORDS = r"[^\W\d_]++(?:[,;]? [^\W\d_]++(?!:))*+", Text  # in one step, for speed
_ADDRESS = r"\b(?:https?|ftp|mailto):[^\s\[\]<>]++", Markup
_HEADING = bygroups(_BREAK, using(this), _BREAK)
_TEX_LETTERS = dict(zip("ss ae AE oe OE aa AA o O l L ldots dots".split(), "ßæÆœŒåÅøØłŁ……", strict=True))  # fmt: skip
_TEX_PROSE = r"emph|text(?:bf|it|sc|sl|sf|rm|up|md|normal)?|underline|mbox|enquote|hl|ul"
_TEX_APART = r"part|chapter|(?:sub)*(?:section|paragraph)|caption|footnote|title|frametitle|thanks"
_TEX_CODE = (
    r"[vV]erbatim|lstlisting|minted|comment|alltt|tikzpicture|thebibliography|filecontents|math"
    r"|displaymath|equation|eqnarray|(?:fl)?align(?:at)?|gather|multline|algorithmic"
)


class Tex(TexLexer):
    tokens: ClassVar[Rules] = {
        "root": [
            (r"\\documentclass[\s\S]*?(?:\\begin\{document\}|\Z)|\\end\{document\}[\s\S]*", Markup),
            (rf"\\begin\{{((?:{_TEX_CODE})\*?)\}}[\s\S]*?(?:\\end\{{\1\}}|\Z)", Markup),
            (r"\\(?:verb\*?|lstinline)([^\w\s{\[]).*?(?:\1|$)|%.*", Markup),
            (r"\\(?:(?:re)?newcommand|def|let)\*?\\\w++[#\d]*+", Markup, "arguments"),
            (r"\\(?:['`^\"~=.]|[cvuHkr](?=[ {]) ?)(?:\{\\?[A-Za-z]\}|\\i\b ?|[A-Za-z])", _shown(_accented)),
            (rf"\\({'|'.join(_TEX_LETTERS)})\b(?:\{{\}}| )?", _shown(lambda f: _TEX_LETTERS[f[1]])),
            (r"\\([%&$#_])", _shown(lambda found: found[1])),
            (r"~|\\[ ,;]|&", _shown(" ")),
            (r"``|''|`", _shown(lambda found: {"``": "“", "''": "”", "`": "‘"}[found[0]])),
            (r"\\\\(?:\[[^\]\n]{0,20}\])?|\\item\b", _BREAK),
            (rf"(\\(?:{_TEX_APART})\*?\{{)((?:[^{{}}]|\{{[^{{}}]*+\}}){{1,2000}}+)(\}})", _HEADING),
            (rf"\\(?:{_TEX_PROSE}|{_TEX_APART})\*?(?:\[[^\]\n]{{0,200}}\])?\{{", Markup),
            (r"\\(?:href|textcolor|colorbox|foreignlanguage)\{[^{}]*+\}\{", Markup),
            (r"\\[A-Za-z@]++\*?", Markup, "arguments"),
            (r"[^\\$%&_^{}~`']++|'", Text),
            inherit,
        ],
        "arguments": [(r"\[[^\]]{0,500}+\]?", Markup), (r"\{", Markup, "group"), default("#pop")],
        "group": [(r"\{", Markup, "#push"), (r"\}", Markup, "#pop"), (r"\\.|[^{}\\]++|\\", Markup)],
    }  # fmt: skip


class Org(OrgLexer):
    tokens: ClassVar[Rules] = {
        "root": [
            (r"(?i)^[ \t]*+#\+(?:begin|end)_(?:quote|verse|center|abstract|note).*", Markup),
            (r"(?i)^[ \t]*+#\+begin_(\w++)[\s\S]*?(?:^[ \t]*+#\+end_\1|\Z)", Markup),
            (r"(?i)^[ \t]*+(?:#\+|[#:](?: |$)|\|-|CLOCK:|CLOSED:|DEADLINE:|SCHEDULED:).*", Markup),
            (r"^(\*++ (?:(?:TODO|DONE|NEXT|WAITING) )?(?:\[#\w\] )?)(.+?)( ++:[\w@:]++ *+$|$)", _HEADING),
            (r"^[ \t]*+(?:[-+]|\d++[.)]) (?:\[[ X-]\] )?|\|", _BREAK),
            (r"\\begin\{([\w*]++)\}[\s\S]*?(?:\\end\{\1\}|\Z)|\\\[[\s\S]*?(?:\\\]|\Z)", Markup),
            (r"\\\(.*?(?:\\\)|$)|\$(?![\s\d])[^$\n]*+\$?|\\\w++(?:\{\})?|src_\w++\{[^}\n]*+\}?", Markup),
            (r"(?<![^\s(\"'])([=~])(?=\S).*?(?:\1|$)", Markup),
            (r"\[\[[^\]\n]*+(?:\]\[|\]\])?|\]\]|\[(?:fn:|cite|\d)[^\]\n]*+\]?|<[<\d][^>\n]*+>*", Markup),
            _ADDRESS,
            _emphasis("*/_+"),
            (_WORDS[0] + r"(?<! src)(?<!^src)|[^\W_]++|[<=~*/_+\[]", Text),
            (r"(?i)^[ \t]*+:\w++: *+$[\s\S]*?(?:^[ \t]*+:end:|\Z)|\{\{\{[^}\n]*+\}*", Markup),
            (r"[ ,.;:#{\n-]", Text),
            inherit,
        ]
    }  # fmt: skip


_RST_PROSE = (
    "note|tip|hint|important|warning|caution|attention|danger|error|admonition|seealso|topic"
    "|sidebar|epigraph|rubric|todo|only|container|deprecated|version(?:added|changed)"
)


class Rst(RstLexer):
    tokens: ClassVar[Rules] = {
        "root": [
            (r"^([^\w\s])\1{2,}+[ \t]*+$", _BREAK),
            (rf"^ *+\.\. (?:(?:{_RST_PROSE})::|\[[^\]\n]++\])", _BREAK),
            (r"^ *+\.\. figure::.*|^ *+:[\w -]++:(?: .*|$)|^ *+\+[-=+]++$", Markup),
            (r"^( *+)\.\.(?: .*|$)(?:\n++\1[ \t].*)*+|^ *+>>> .*(?:\n.+)*+", Markup),
            (r"^(( *+)[^\n]*?)(:)(:[ \t]*+\n(?:\n++\2[ \t].*)++)", bygroups(using(this, state="inline"), None, Text, Markup)),
            (r"^ *+(?:[-*+•|]|(?:#|\d++)[.)]) ", _BREAK),
            include("inline"),
        ],
        "inline": [
            (r"(?<!\w):[\w:.+-]{1,50}+(?:`[^`]{0,500}+`?)?|``[^`]{0,500}+`{0,2}", Markup),
            (r"(`)([^`<]{1,500}+)((?:<[^`>]{0,500}+>)?`__?)", bygroups(Markup, Text, Markup)),
            (r"`[^`]{0,500}+`?|\|[^\s|][^|\n]{0,50}\||\[[\w#*]{1,50}+\]_|(?<=\w)__?(?!\w)", Markup),
            _ADDRESS,
            _emphasis("*"),
            _WORDS,
            (r"[^\\]", Text),
            inherit,
        ],
    }  # fmt: skip


class Typst(TypstLexer):
    tokens: ClassVar[Rules] = {
        "markup": [
            (r"```[\s\S]*?(?:```|\Z)|`[^`]*+`?|/\*[\s\S]*?(?:\*/|\Z)", Markup),
            _ADDRESS,
            (r"^([ \t]*+=++ )(.+)(\n|\Z)", bygroups(_BREAK, using(this), _shown(lambda f: FORCED_BREAK + f.group()))),
            (r"^[ \t]*+(?:[-+/]|\d++\.) ", _BREAK),
            (r"(?<!\w)@[\w:.-]*\w|<[\w:.-]++>?", Markup),
            (r"#footnote\[", _BREAK, "markup"),
            (r"#(?!(?:let|set|show|import|include|if|for|while)\b)[\w.-]*\w\(", Markup, "code"),
            (r"~", _shown(" ")),
            _emphasis("*_"),
            (r"[^\W_]++|[*_/]\B(?![*/])|[^\w*$`\\#\[\]/]|(?<=\w)[*_]", Text),
            inherit,
        ],
        "code": [(r'"(?:[^"\\]|\\.)*+"?', Markup), (r"\[", _BREAK, "markup"), inherit],
        "inline_code": [(r"[ \t]++", Markup), inherit],
        "math": [(r"\\.|[ \t]++", Markup), inherit],
    }  # fmt: skip


class AsciiDoc(RegexLexer):
    tokens: ClassVar[Rules] = {
        "root": [
            (r"^(-{4,}+|\.{4,}+|\+{4,}+|/{4,}+|```).*(?:[\s\S]*?(?:^\1[ \t]*+$|\Z))", Markup),
            (r"^\[(?:source|listing|literal|stem|,).*\n(?![-.+`]{3}).+(?:\n.+)*+", Markup),
            (r"^(?://|:!?[\w-]++!?:|\[|\w++::\S|\|===|[=*_'<+-]++$).*", Markup),
            (r"(?<=\n\n)[ \t]++(?![-*.]).+(?:\n.+)*+", Markup),
            (r"^(=++ |\.(?=\w))(.+)($)", _HEADING),
            (r"^[ \t]*+(?:[-*.]++|\d++\.|<\d++>|NOTE:|TIP:|IMPORTANT:|WARNING:|CAUTION:) |\|", _BREAK),
            (r"\b(?:https?|link|xref|mailto):[^\s\[]++\[?|\]|<<[^,>\n]*+(?:,|>>)?|>>", Markup),
            (r"footnote:\w*+\[", _BREAK),
            (r"\b[a-z]++:[^\s\[]{0,200}+\[[^\]\n]*+\]?|\[[\[.#][^\]\n]*+\]*|\{[\w-]*+\}?", Markup),
            (r"(?<!\w)([`+])(?=\S).*?(?:\1++|$)", Markup),
            _emphasis("*_#"),
            (r"[^\W_]+?(?=footnote:)|[^\W_]++|[\s\S]", Text),
        ]
    }  # fmt: skip


class Mdx(RegexLexer):
    """What is left is Markdown."""

    tokens: ClassVar[Rules] = {
        "root": [
            (r"^[ \t]*+(`{3,}+|~{3,}+)[\s\S]*?(?:^[ \t]*+\1|\Z)|`[^`\n]*+`?|\\.", Text),
            (r"^(?:import|export) .*(?:\n.+)*+", Markup),
            (r"</?[A-Za-z>]", Markup, "tag"),
            (r"\{", Markup, "expression"),
            (r"[^`<{\\\n]++|[\s\S]", Text),
        ],
        "tag": [(r"\{", Markup, "expression"), (r"(?<=>)|>", Markup, "#pop"), (r'"[^"]*+"|[\s\S]', Markup)],
        "expression": [(r"\{", Markup, "#push"), (r"\}", Markup, "#pop"), (r"[^{}]++", Markup)],
    }  # fmt: skip
