"""Windows over the screens. All derive from `Dialog`: questions, forms, and pages to read."""
