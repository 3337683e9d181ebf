"""Which files and messages may be learned, and how each is read."""
