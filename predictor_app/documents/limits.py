"""Size limits, so that a huge file or a decompression bomb is refused before it fills memory."""

from predictor_app.documents.document import UnreadableError

MB = 10**6
GB = 10**9

MAX_FILE_BYTES = 1 * GB
# Prose packs to about a quarter and office XML to a twentieth; a bomb packs to a thousandth.
MAX_PACKING_RATIO = 100
ALWAYS_UNPACKED_BYTES = 100 * MB


def check_file_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise UnreadableError(f"larger than the limit of {_in_units(MAX_FILE_BYTES)}")


def check_unpacked_size(size: int, packed_size: int) -> None:
    limit = min(MAX_FILE_BYTES, max(ALWAYS_UNPACKED_BYTES, MAX_PACKING_RATIO * packed_size))
    if size > limit:
        raise UnreadableError(f"unpacks to more than the limit of {_in_units(limit)}")


def _in_units(size: int) -> str:
    return f"{size / GB:.3g} GB" if size >= GB else f"{size / MB:.3g} MB"
