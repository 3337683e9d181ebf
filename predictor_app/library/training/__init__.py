"""From files to a stored model."""
