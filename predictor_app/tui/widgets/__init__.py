"""Widgets that the Generate, Compare and Models screens share."""
