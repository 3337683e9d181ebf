"""Model files of other tools."""
