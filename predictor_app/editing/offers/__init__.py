"""The offers at a cursor in a document."""
