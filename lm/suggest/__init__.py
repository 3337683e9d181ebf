"""From the text before a cursor to offers: completion, truecasing and typo correction."""
