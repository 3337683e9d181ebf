"""What a suggestion is a weighted sum of. Each source is a distribution that explains itself."""
