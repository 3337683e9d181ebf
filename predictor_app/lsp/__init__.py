"""The language server: the editing layer's second client. Only this package imports pygls."""
