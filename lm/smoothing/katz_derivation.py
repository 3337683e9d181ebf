"""Katz's figures for one word, step by step: r*, d, the mass left over and α."""

from lm.arrays import Ints
from lm.explanation import Step
from lm.smoothing.derivation import (
    LISTED,
    Working,
    count_of_counts_steps,
    count_steps,
    leave_one_out_step,
    number,
    subscript,
)
from lm.smoothing.followers import Followers
from lm.smoothing.good_turing import CUT_OFF, good_turing, katz_ratios, leave_one_out_discount
from lm.smoothing.method import FormulaValues


def katz_steps(
    at: FormulaValues, working: Working, followers: Followers, count_of_counts: Ints
) -> list[Step]:
    ratios = katz_ratios(count_of_counts)
    k = len(ratios) or CUT_OFF
    # A seen word needs the discount of its own count; an unseen one those of all the followers.
    counts = [at.count] if at.count else followers.counts.tolist()
    small = sorted({r for r in counts if r <= k}) if at.left_over else []
    note = "The cut-off: larger counts are not discounted."
    if k < CUT_OFF:
        note += f" Lowered from {CUT_OFF} until every d lies between 0 and 1."
    steps = [*count_steps(working, at.count, at.context_count), Step("k", "", "", k, note)]
    if small:
        steps += _discount_steps(at.order, small, ratios, count_of_counts)
    total, total_numbers = "C(h)", str(at.context_count)
    if at.added_count:
        total, total_numbers = "(C(h) + 1)", f"({at.context_count} + 1)"
    added = "No count here is discounted, so 1 is added for unseen words." * at.added_count
    fixed = number(leave_one_out_discount(count_of_counts))
    if at.count:
        if not small:
            kept, numbers = "C(h w)", str(at.count)
        elif ratios:
            kept = f"d{subscript(at.count)} × C(h w)"
            numbers = f"{number(ratios[at.count])} × {at.count}"
        else:
            kept, numbers = "(C(h w) − D)", f"({at.count} − {fixed})"
        return [*steps, working.result(f"{kept}/{total}", f"{numbers}/{total_numbers}", added)]
    if at.added_count:
        freed, numbers, note = "1", "1", added
    elif ratios:
        terms = (f"{counts.count(r)} × {r} × (1 − {number(ratios[r])})" for r in small)
        freed, numbers, note = "Σ Tᵣ × r × (1 − dᵣ)", f"({' + '.join(terms)})", ""
        for r in small:
            meaning = f"How many words v have C(h v) = {r}." * (r == small[0])
            steps.append(Step(f"T{subscript(r)}", "", "", counts.count(r), meaning))
    else:
        discounted = sum(r <= k for r in counts)
        freed, numbers, note = "T × D", f"{discounted} × {fixed}", ""
        steps.append(Step("T", "", "", discounted, "How many words v have 0 < C(h v) ≤ k."))
    formula, numbers = f"{freed}/{total}", f"{numbers}/{total_numbers}"
    note = f"The mass left over. {note}".rstrip()
    left_over = Step("β(h)", formula, numbers, at.left_over or 0.0, note)
    return [*steps, left_over, *_backoff_steps(at, working, followers)]


def _discount_steps(
    order: int, counts: list[int], ratios: dict[int, float], count_of_counts: Ints
) -> list[Step]:
    n, k = count_of_counts.tolist(), len(ratios)
    needed = {1, k + 1 if ratios else 2, *counts, *(r + 1 for r in counts)}
    steps = count_of_counts_steps(order, count_of_counts, sorted(needed))
    a = (k + 1) * n[k + 1] / n[1] if ratios else 0.0
    if ratios:
        formula = f"(k + 1) × N{subscript(k + 1)}/N₁"
        note = "Corrects d for the cut-off."
        steps.append(Step("A", formula, f"{k + 1} × {n[k + 1]}/{n[1]}", a, note))
    for r in counts:
        if (r_star := good_turing(r, count_of_counts)) is None:
            continue
        star, formula = f"r*{subscript(r)}", f"{r + 1} × N{subscript(r + 1)}/N{subscript(r)}"
        numbers, note = f"{r + 1} × {n[r + 1]}/{n[r]}", "Good-Turing's count." * (r == counts[0])
        steps.append(Step(star, formula, numbers, r_star, note))
        if ratios:
            numbers = f"({number(r_star)}/{r} − {number(a)})/(1 − {number(a)})"
            steps.append(Step(f"d{subscript(r)}", f"({star}/{r} − A)/(1 − A)", numbers, ratios[r]))
    if not ratios:
        note = "No cut-off gives every d between 0 and 1, so D is taken off instead."
        steps.append(leave_one_out_step(count_of_counts, note=note))
    return steps


def _backoff_steps(at: FormulaValues, working: Working, followers: Followers) -> list[Step]:
    masses, (lower, lower_number) = followers.lower_mass, working.lower
    taken, ranking = float(masses.sum()), (-masses).argsort(kind="stable")
    if at.order == 1:
        numbers, note = f"{len(masses)} × {lower_number}", "The even shares of the seen words."
    else:
        numbers = " + ".join(map(number, masses[ranking])) if 1 < len(masses) <= LISTED else ""
        words = working.listed(followers.words[ranking])
        note = f"What the shorter context gives the words v seen after h: {words}."
    alpha = at.backoff_weight
    return [
        Step("S", "Σ P(v | h′)", numbers, taken, note),
        Step("α(h)", "β(h)/(1 − S)", f"{number(at.left_over or 0)}/(1 − {number(taken)})", alpha),
        working.result(f"α(h) × {lower}", f"{number(alpha)} × {lower_number}"),
    ]
