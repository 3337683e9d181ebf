"""Extracts prose from files. Each format's reader is imported only when it is first needed."""

from predictor_app.documents.document import Document, UnreadableError
from predictor_app.documents.folders import Skipped, walk
from predictor_app.documents.options import ReadOptions
from predictor_app.documents.reading import read_bytes, read_file

__all__ = [
    "Document",
    "ReadOptions",
    "Skipped",
    "UnreadableError",
    "read_bytes",
    "read_file",
    "walk",
]
