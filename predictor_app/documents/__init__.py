"""Extracts prose from files. Each format's reader is imported only when it is first needed."""

from predictor_app.documents.document import Document, ReadOptions, UnreadableError
from predictor_app.documents.reading import read_bytes, read_file

__all__ = ["Document", "ReadOptions", "UnreadableError", "read_bytes", "read_file"]
