"""The component models of the mixture. Each gives a distribution, and can explain it."""
