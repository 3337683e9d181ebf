"""One line of help for each term of an explanation."""

TERMS = {
    "share": "A source's part of the probability. A click shows its path.",
    "source": "One of the predictors that are mixed: weight × p is what it gives.",
    "weight": "How far a source is trusted here. It adapts as you write.",
    "p": "The probability that the source by itself gives the word.",
    "gives": "What a source, or an order, adds to the probability.",
    "sum": "The word's probability after the words before it.",
    "unseen": "The source, or the context, has never met this word.",
    "your text": "The n-gram model counted from the files that you trained on.",
    "your recent writing": "Your saves, and the longest match in all that you have written.",
    "everyday text": "An n-gram model of the sample texts in this language.",
    "this document": "The open document's words, recent ones most, and its phrases.",
    "grammar": "Words whose class fits here or, in Russian, whose form does.",
    "… at large": "The language in general: word frequencies, and English trigrams.",
    "network": "The network picks a word's first token; the counts share it out.",
    "calculation": "One of several that a source averages.",
    "backoff path": "From the longest context to none: what each order adds.",
    "order": "The number at the left: n − 1 words of context, and the word.",
    "formula": "Weight from above × (count − discount) / count of the context.",
    "discount": "What is taken off a count, to spare some for unseen words.",
    "passes on": "The weight that this order leaves to the shorter contexts.",
    "■ stops": "This order answers alone; the shorter contexts are not asked.",
    "skipped": "This context never occurs in the source.",
    "not used": "A longer context has already settled the answer.",
    "‹start›": "The start of a sentence, which counts as a word of context.",
    "‹no context›": "The word's own count, whatever comes before it.",
    "‹even share›": "What is left at the end, split evenly among all words.",
    "follows N words": "Kneser-Ney's count: how many different words come before it.",
    "r*, d, k, α": "Katz: Good-Turing count, share kept, cut-off, backoff factor.",
    "λ": "Linear interpolation: an order's share of the whole.",
    "listed": "The model stores this probability; it has no counts.",
    "fit": "How much better the word suits this place than others do.",
    "score": "Stupid backoff's figure. Scores rank words but don't sum to 1.",
    "unknown word": "No source has it, so it shares one figure with all such words.",
    "quotation": "Where your files have the longest n-gram that matched.",
}


def help_for(term: str) -> str:
    """Any name that is not listed is that of a language at large."""
    return TERMS.get(term, TERMS["… at large"])
