"""The part of a document that bears on the offers, so that a long one costs no more."""

# The window holds the last WINDOW to WINDOW + STEP characters before the cursor. Its start moves
# a STEP at a time, because each move means tokenizing the whole window again.
WINDOW, STEP = 40_000, 20_000
AFTER_CURSOR = 10_000  # characters


def window_start(length: int) -> int:
    """Where the window begins in a text of `length` characters."""
    return max(0, (length - WINDOW) // STEP * STEP)


def needed_from(cursor: int) -> int:
    """The offset before which a caller may cut its text off, with no change to the offers.

    It is a step early, because the window is measured without the word being typed.
    """
    return window_start(cursor - STEP)
