"""The textbook formulas, written slowly and plainly, for the array code to be held against."""

import random
from collections import Counter


def random_corpus(seed, sentences=60, words=14):
    generator = random.Random(seed)
    vocabulary = [f"w{chr(97 + i % 26)}{'x' * (i // 26)}" for i in range(words)]
    weights = [1 / rank for rank in range(1, words + 1)]
    return [
        generator.choices(vocabulary, weights, k=generator.randint(1, 9)) for _ in range(sentences)
    ]


def as_text(sentences):
    return "\n".join(" ".join(sentence) for sentence in sentences)


class Reference:
    def __init__(self, sentences, order):
        self.order = order
        self.raw = Counter()
        for sentence in sentences:
            tokens = ["<s>", *sentence, "</s>"]
            for n in range(1, order + 1):
                self.raw.update(tuple(tokens[i : i + n]) for i in range(len(tokens) - n + 1))
        del self.raw[("<s>",)]
        self.vocabulary = sorted({gram[-1] for gram in self.raw} | {"<unk>"})
        left_neighbours = Counter(gram[1:] for gram in self.raw)
        self.adjusted = {
            gram: count if len(gram) == order or gram[0] == "<s>" else left_neighbours[gram]
            for gram, count in self.raw.items()
        }

    def followers(self, context, counts=None):
        items = (counts or self.raw).items()
        return {gram[-1]: count for gram, count in items if gram[:-1] == context}

    def count_of_counts(self, n, counts=None):
        return Counter(count for gram, count in (counts or self.raw).items() if len(gram) == n)

    def distribution(self, method, context):
        context = tuple(context[max(0, len(context) - self.order + 1) :])
        return getattr(self, method.replace("-", "_"))(context)

    def lower(self, method, context):
        if context:
            return method(context[1:])
        return dict.fromkeys(self.vocabulary, 1 / len(self.vocabulary))

    def mle(self, context):
        seen = self.followers(context)
        if not seen:
            return self.mle(context[1:])
        return {word: seen.get(word, 0) / sum(seen.values()) for word in self.vocabulary}

    def laplace(self, context):
        seen = self.followers(context)
        total = sum(seen.values()) + len(self.vocabulary)
        return {word: (seen.get(word, 0) + 1) / total for word in self.vocabulary}

    def stupid_backoff(self, context):
        seen, lower = self.followers(context), self.lower(self.stupid_backoff, context)
        total = sum(seen.values())
        return {w: seen[w] / total if w in seen else 0.4 * lower[w] for w in self.vocabulary}

    def witten_bell(self, context):
        seen, lower = self.followers(context), self.lower(self.witten_bell, context)
        if not seen:
            return lower
        total = sum(seen.values()) + len(seen)
        return {w: (seen.get(w, 0) + len(seen) * lower[w]) / total for w in self.vocabulary}

    def interpolation(self, context):
        """With λ = 0.5 at every order."""
        lower = self.lower(self.interpolation, context)
        if not self.followers(context):
            return lower
        return {word: (share + lower[word]) / 2 for word, share in self.mle(context).items()}

    def _discounted(self, method, context, counts, discount):
        seen, lower = self.followers(context, counts), self.lower(method, context)
        if not seen:
            return lower
        n = self.count_of_counts(len(context) + 1, counts)
        kept = {word: count - discount(count, n) for word, count in seen.items()}
        total = sum(seen.values())
        freed = total - sum(kept.values())
        return {word: (kept.get(word, 0) + freed * lower[word]) / total for word in self.vocabulary}

    def absolute(self, context):
        return self._discounted(self.absolute, context, self.raw, one_discount)

    def kneser_ney(self, context):
        return self._discounted(self.kneser_ney, context, self.adjusted, one_discount)

    def modified_kneser_ney(self, context):
        return self._discounted(self.modified_kneser_ney, context, self.adjusted, three_discounts)

    def katz(self, context):
        seen, lower = self.followers(context), self.lower(self.katz, context)
        if not seen:
            return lower
        n = self.count_of_counts(len(context) + 1)

        d = katz_ratios(n)
        k = len(d) or 5

        def discounted(r):
            return r if r > k else d[r] * r if d else r - one_discount(r, n)

        total = sum(seen.values()) + all(r > k for r in seen.values())
        kept = {word: discounted(r) / total for word, r in seen.items()}
        alpha = (1 - sum(kept.values())) / (1 - sum(lower[word] for word in seen))
        return {word: kept.get(word, alpha * lower[word]) for word in self.vocabulary}


def katz_ratios(n):
    for k in (5, 4, 3, 2):
        if all(n[r] for r in range(1, k + 2)) and (common := (k + 1) * n[k + 1] / n[1]) < 1:
            r_star = {r: (r + 1) * n[r + 1] / n[r] for r in range(1, k + 1)}
            d = {r: (r_star[r] / r - common) / (1 - common) for r in r_star}
            if all(1e-12 < ratio < 1 - 1e-12 for ratio in d.values()):
                return d
    return {}


def one_discount(count, n):
    return n[1] / (n[1] + 2 * n[2]) if n[1] and n[2] else 0.5


def three_discounts(count, n):
    discounts = [0.5, 1, 1.5]
    if n[1] and n[2] and n[3]:
        y = n[1] / (n[1] + 2 * n[2])
        estimated = [r - (r + 1) * y * n[r + 1] / n[r] for r in (1, 2, 3)]
        if all(0 < d <= r for r, d in enumerate(estimated, start=1)):
            discounts = estimated
    return discounts[min(count, 3) - 1]
