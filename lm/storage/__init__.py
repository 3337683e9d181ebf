"""Model files: a versioned, checksummed container, and the arrays kept in it."""
