"""Six lessons on n-gram models. Their texts are in `lessons/`."""
