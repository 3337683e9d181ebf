"""Offers and explanations in the protocol's terms: completion items and their documentation."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from lsprotocol import types

from lm.suggest.offer import Offer
from predictor_app.editing.offers.completion import Completion
from predictor_app.editing.typing.accepting import Change, acceptance
from predictor_app.lsp.documents import OpenDocument
from predictor_app.views.panel import summary_lines
from predictor_app.views.text import one_line, percent

# Without these, a client may read `$1` as a field, or indent the later lines.
_AS_STORED = {
    "kind": types.CompletionItemKind.Snippet.value,
    "detail": "snippet",
    "insertTextFormat": types.InsertTextFormat.PlainText.value,
    "insertTextMode": types.InsertTextMode.AsIs.value,
}
_WIDTH = 78  # of an explanation


@dataclass(frozen=True)
class Cursor:
    """The place that a request asks about, and the offers there."""

    completion: Completion
    document: OpenDocument
    row: int
    column: int

    def change(self, offer: Offer, phrase: Sequence[str]) -> Change:
        """As in our editor, but with no space after: a server can't take one back before a mark."""
        line, is_new_word = self.document.lines[self.row], self.completion.is_before_word
        change = acceptance(line, self.column, offer, phrase, is_new_word, adds_space=False)
        return replace(change, text=change.text.replace("\n", self.document.line_end))


def completion_items(cursor: Cursor, number: int) -> list[dict[str, object]]:
    """The offers in order, and last the first one's phrase. `number` is for resolving them.

    They are plain JSON, as converting the protocol's classes takes longer than the offers do.
    """
    completion, offers, row = cursor.completion, cursor.completion.offers, cursor.row
    entries: list[tuple[Offer, Sequence[str]]] = [(offer, ()) for offer in offers]
    if mark := completion.expected_mark():
        entries.append((mark, completion.phrase(mark)))
    elif offers and (phrase := completion.phrase(offers[0])):
        entries.append((offers[0], phrase))
    is_probability = completion.predictor.model.method.is_probability
    items: list[dict[str, object]] = []
    for index, (offer, words) in enumerate(entries):
        change = cursor.change(offer, words)
        start, end = (
            {"line": row, "character": cursor.document.units(row, at)}
            for at in (change.start, change.end)
        )
        detail = percent(offer.probability) if is_probability else f"score {offer.probability:.3g}"
        detail += " (correction)" * offer.is_correction
        item: dict[str, object] = {
            "label": change.text.lstrip(" ").replace("\n", "↵"),
            "kind": types.CompletionItemKind.Text.value,
            "detail": "phrase" if index == len(offers) else detail,
            # Clients drop an item that does not match the typed letters, and sort the rest by how
            # well they match. The same text for all keeps corrections, and the order.
            "filterText": offer.typed or change.text,
            "sortText": f"{index:02}",
            "textEdit": {"range": {"start": start, "end": end}, "newText": change.text},
            "data": {"completion": number, "word": getattr(offer, "subject", offer.word)},
        }
        if offer.is_snippet:
            item |= {"label": one_line(offer.word), **_AS_STORED}
        items.append(item)
    return items


def inline_items(cursor: Cursor) -> list[types.InlineCompletionItem]:
    """The editor's ghost text: the first offer with its phrase, if that only adds letters."""
    completion = cursor.completion
    offer = completion.expected_mark() or next(iter(completion.offers), None)
    if offer is None or not offer.word.startswith(offer.typed) or completion.after[:1].isalnum():
        return []
    change = cursor.change(offer, completion.phrase(offer))
    span = cursor.document.range(cursor.row, change.start, change.end)
    return (
        [] if change.text == offer.typed else [types.InlineCompletionItem(change.text, range=span)]
    )


def documentation(
    completion: Completion,
    word: str,
    formats: Sequence[types.MarkupKind] | None,
    as_offered: bool = False,
) -> types.MarkupContent | None:
    """In the first of the client's `formats`, or as Markdown if it names none."""
    explanation = completion.explain_if_possible(word, as_offered)
    if explanation is None:
        return None
    quotes = completion.predictor.quotes(explanation)
    text = "\n".join(line.plain.rstrip() for line in summary_lines(explanation, _WIDTH, quotes))
    if formats and formats[0] == types.MarkupKind.PlainText:
        return types.MarkupContent(types.MarkupKind.PlainText, text)
    # A code block keeps the columns aligned, and nothing in it is read as Markdown. Only a run of
    # backticks as long as its fence could end it.
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return types.MarkupContent(types.MarkupKind.Markdown, f"{fence}text\n{text}\n{fence}")
