"""The bigram tables as one rectangle of CSV, for a spreadsheet."""

import csv
import io
from collections.abc import Iterator

from lm.study.bigram_table import BigramTable
from predictor_app.views.text import safe

_FORMULA_STARTS = tuple("=+-@＝＋－＠")


def table_csv(table: BigramTable) -> str:
    out = io.StringIO()
    # Text is always quoted, since some spreadsheets also split at a bare semicolon.
    csv.writer(out, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n").writerows(_records(table))
    return out.getvalue()


def _records(table: BigramTable) -> Iterator[list[object]]:
    # The fixed headings have a space, so no token can be the same as one.
    yield ["kind of figure", "first word", *map(_text, table.columns), "all words", "unseen words"]
    if table.unigram_counts is not None:
        unigrams = [table.unigram_counts[word] for word in table.columns]
        yield ["unigram count", "", *unigrams, table.tokens, ""]
    for row in table.rows:
        if row.counts is not None:
            yield ["count", _text(row.context), *row.counts, row.context_count, 0]
    for row in table.rows:
        kind, total = ("probability", 1) if table.is_probability else ("score", "")
        yield [kind, _text(row.context), *row.probabilities, total, row.unseen_mass]
    for row in table.rows:
        if row.adjusted_counts is not None:
            totals = row.context_count, (row.unseen_mass or 0) * (row.context_count or 0)
            yield ["adjusted count", _text(row.context), *row.adjusted_counts, *totals]
    yield ["vocabulary size", "", *[""] * len(table.columns), table.vocabulary_size, ""]


def _text(token: str) -> str:
    """An apostrophe in front keeps a spreadsheet from running the token as a formula."""
    return "'" * token.startswith(_FORMULA_STARTS) + safe(token)
