"""Files in, prose out. Importing this is cheap: each reader loads when its format is first met."""

from predictor_app.documents.document import Document, UnreadableError
from predictor_app.documents.folders import Skipped, walk
from predictor_app.documents.reading import read_bytes, read_file

__all__ = ["Document", "Skipped", "UnreadableError", "read_bytes", "read_file", "walk"]
