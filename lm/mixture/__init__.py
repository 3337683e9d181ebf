"""The n-gram model interpolated with other sources, under weights that follow the text typed."""
