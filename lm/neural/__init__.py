"""An optional transformer as one more source. Only this folder needs the `neural` extra."""
