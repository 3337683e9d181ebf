"""`predictor line`: one line with offers, under the prompt."""
