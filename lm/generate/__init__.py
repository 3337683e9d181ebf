"""Sample sentences, from drawing their tokens to writing them out."""
