"""Offers as the protocol's completion items."""

from collections.abc import Sequence
from dataclasses import replace

from lsprotocol import types

from lm.suggest.offer import Offer
from predictor_app.editing.offers.completion import Completion
from predictor_app.editing.typing.accepting import Change, acceptance
from predictor_app.lsp.documents import OpenDocument
from predictor_app.views.text import one_line, percent

_TEXT_KIND = types.CompletionItemKind.Text.value
# Without these, a client may read `$1` as a field, or indent the later lines.
_AS_STORED = {
    "kind": types.CompletionItemKind.Snippet.value,
    "detail": "snippet",
    "insertTextFormat": types.InsertTextFormat.PlainText.value,
    "insertTextMode": types.InsertTextMode.AsIs.value,
}


def completion_items(
    completion: Completion, document: OpenDocument, row: int, column: int, number: int
) -> list[dict[str, object]]:
    """The offers in order, and last the first one's phrase. `number` is for resolving them.

    They are plain JSON, as converting the protocol's classes takes longer than the offers do.
    """
    offers = completion.offers
    entries: list[tuple[Offer, Sequence[str]]] = [(offer, ()) for offer in offers]
    if mark := completion.expected_mark():
        entries.append((mark, completion.phrase(mark)))
    elif offers and (phrase := completion.phrase(offers[0])):
        entries.append((offers[0], phrase))
    is_probability = completion.predictor.model.method.is_probability
    items: list[dict[str, object]] = []
    for index, (offer, words) in enumerate(entries):
        change = _change(completion, document, row, column, offer, words)
        start, end = (
            {"line": row, "character": document.units(row, at)} for at in (change.start, change.end)
        )
        detail = percent(offer.probability) if is_probability else f"score {offer.probability:.3g}"
        items.append(
            {
                "label": change.text.lstrip(" ").replace("\n", "↵"),
                "kind": _TEXT_KIND,
                "detail": "phrase"
                if index == len(offers)
                else detail + " (correction)" * offer.is_correction,
                # Clients drop an item that does not match the typed letters, and sort the rest by
                # how well they match. The same text for all keeps corrections, and the order.
                "filterText": offer.typed or change.text,
                "sortText": f"{index:02}",
                "textEdit": {"range": {"start": start, "end": end}, "newText": change.text},
                "data": {"completion": number, "word": getattr(offer, "subject", offer.word)},
            }
        )
        if offer.is_snippet:
            items[-1] |= {"label": one_line(offer.word), **_AS_STORED}
    return items


def inline_items(
    completion: Completion, document: OpenDocument, row: int, column: int
) -> list[types.InlineCompletionItem]:
    """The editor's ghost text: the first offer with its phrase, if that only adds letters."""
    offer = completion.expected_mark() or next(iter(completion.offers), None)
    if offer is None or not offer.word.startswith(offer.typed) or completion.after[:1].isalnum():
        return []
    change = _change(completion, document, row, column, offer, completion.phrase(offer))
    item = types.InlineCompletionItem(
        change.text, range=document.range(row, change.start, change.end)
    )
    return [item] if change.text != offer.typed else []


def _change(
    completion: Completion,
    document: OpenDocument,
    row: int,
    column: int,
    offer: Offer,
    phrase: Sequence[str],
) -> Change:
    """As in our editor, but with no space after it: a server can't take one back before a mark."""
    line = document.lines[row]
    change = acceptance(line, column, offer, phrase, completion.is_before_word, adds_space=False)
    return replace(change, text=change.text.replace("\n", document.line_end))
