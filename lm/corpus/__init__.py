"""The training text as numbered forms: reading it, storing it and searching it."""
