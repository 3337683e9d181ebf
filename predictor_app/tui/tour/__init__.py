"""The Tour screen."""
