"""What each key does to the text."""
