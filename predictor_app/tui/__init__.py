"""The terminal app: the editor and the screens around it."""
