"""An HTML body as plain mail, with `>` in place of each quotation, for `replies` to read."""

import re

from predictor_app.documents.html import Attributes, ProseParser
from predictor_app.documents.mail import citations

# How mail programs mark things, in `class` or `id`. The `div` that Gmail, Proton Mail or
# Thunderbird puts around a quotation is not here: people write their answers inside it.
_SIGNATURE = re.compile(
    r"gmail_signature|moz-signature|protonmail_signature|ms-outlook-mobile-signature"
    r"|\b(?:x_|AppleMail)?Signature\b"
)
_QUOTATION = re.compile(r"yahoo_quoted")
_COPIED_HEADERS = re.compile(r"divRplyFwdMsg|moz-email-headers-table")
_BAR = re.compile(r"border-(?:left|right)[\w-]*:(?!none|0(?:px)?(?:;|$))")
_INDENT = re.compile(r"border:(?:none|0)|border-style:none|margin[^;]*40px|margin-right:0")


def as_plain_mail(markup: str, is_reply: bool) -> str:
    return "\n\n".join(words for _, words in _MailParser(is_reply).paragraphs(markup))


class _MailParser(ProseParser):
    def __init__(self, is_reply: bool) -> None:
        super().__init__()
        self._is_reply = is_reply
        self._after_attribution = self._in_pre = False

    def hides(self, tag: str, attributes: Attributes) -> bool:
        values = {key: value or "" for key, value in attributes}
        marks = f"{values.get('class', '')} {values.get('id', '')}"
        if _COPIED_HEADERS.search(marks):
            self.handle_data("-----Original Message-----")
            return True
        if _QUOTATION.search(marks) or (tag == "blockquote" and self._is_quotation(values, marks)):
            self.handle_data(">")
            return True
        # Some programs send the whole body as `pre`.
        return bool(_SIGNATURE.search(marks)) or (tag != "pre" and super().hides(tag, attributes))

    def handle_starttag(self, tag: str, attrs: Attributes) -> None:
        self._in_pre |= tag == "pre"
        super().handle_starttag(tag, attrs)

    def handle_endtag(self, tag: str) -> None:
        self._in_pre &= tag != "pre"
        super().handle_endtag(tag)

    def handle_data(self, data: str) -> None:
        first, *others = data.split("\n") if self._in_pre else [data]
        super().handle_data(first)
        for line in others:
            self.handle_starttag("br", [])
            super().handle_data(line)

    def _is_quotation(self, values: dict[str, str], marks: str) -> bool:
        """The button that indents text makes a `blockquote` too."""
        style = values.get("style", "").lower().replace(" ", "")
        if "indent" in marks:
            return False
        if "cite" in values or "type" in values or "quote" in marks.lower() or _BAR.search(style):
            return True
        above = self._lines_above()
        if citations.attribution_start(above, len(above) - 1, quote_follows=True) is not None:
            self._after_attribution = True
            return True
        if _INDENT.search(style):
            return False
        return self._after_attribution or (self._is_reply and not above[-1].endswith(":"))

    def _lines_above(self) -> list[str]:
        pieces = self._paragraphs[-1][1][-20:] if self._paragraphs else []
        text = "".join(piece[-citations.LONGEST_LINE :] for piece in pieces)
        return [" ".join(line.split()) for line in text.strip().split("\n")]
