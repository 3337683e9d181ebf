"""The file being edited, and its drafts."""
