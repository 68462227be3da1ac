"""Are these counts of faces too uneven for a fair die?

In a dice game the number of rolls depends on the faces, and is often tiny. Either breaks the chi-square test. So
this one weighs the rolls' chance under a mix of crooked dice against their chance under a fair one. With a fair
die that ratio is a martingale with mean 1, so by Ville's inequality it reaches 1/p with a chance of at most p,
however few the rolls and whenever they stop.
"""

from collections.abc import Mapping, Sequence
from math import exp, lgamma, log

from dicewright._documents import Document

SIGNIFICANCE = 0.01
ROLLS_A_FACE = 5  # with fewer, only grossly loaded dice show

# How close to fair the crooked dice are, as imaginary rolls of each face: from wildly loaded to barely worn.
_CLOSENESS = (0.25, 2, 16, 128, 1024)


def p_value(counts: Sequence[int]) -> float:
    """At most the chance that a fair die gives evidence this strong."""
    sides, rolls = len(counts), sum(counts)
    half, low = sides // 2, sum(counts[: sides // 2])
    any_shape = _evidence(counts, [1] * sides)
    one_face = _log_mean([_evidence([count, rolls - count], [1, sides - 1]) for count in counts])
    high_or_low = _evidence([low, rolls - low], [half, sides - half])
    return exp(-max(0.0, _log_mean([any_shape, one_face, high_or_low])))


def _evidence(counts: Sequence[int], faces: Sequence[int]) -> float:
    """The log of the ratio, for dice that are crooked between groups of so many `faces`, by a Dirichlet prior."""
    sides, rolls = sum(faces), sum(counts)
    groups = list(zip(counts, faces, strict=True))
    fair = sum(count * log(size / sides) for count, size in groups)
    crooked = [
        lgamma(weight * sides)
        - lgamma(weight * sides + rolls)
        + sum(lgamma(weight * size + count) - lgamma(weight * size) for count, size in groups)
        for weight in _CLOSENESS
    ]
    return _log_mean(crooked) - fair


def _log_mean(logs: Sequence[float]) -> float:
    top = max(logs)
    return top + log(sum(exp(each - top) for each in logs) / len(logs))


def holm(p_values: Sequence[float]) -> list[float]:
    """Raised so that the chance of any false alarm among them all keeps to the level."""
    adjusted, highest = [1.0] * len(p_values), 0.0
    for rank, index in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        highest = max(highest, min(1.0, (len(p_values) - rank) * p_values[index]))
        adjusted[index] = highest
    return adjusted


def judge(tallies: Mapping[tuple[int, int], list[int]]) -> Document:
    """The verdict and the tests, for the counts of each face by seat and size of die."""
    dice = sorted(tallies)
    alone = [p_value(tallies[die]) for die in dice]
    tests = [_test(die[0], tallies[die], *p) for die, *p in zip(dice, alone, holm(alone), strict=True)]
    rolls = sum(test["count"] for test in tests)
    if biased := [test["summary"] for test in tests if test["verdict"] == "biased"]:
        verdict, summary = "biased", " ".join(biased)
    elif any(test["verdict"] == "looks_fair" for test in tests):
        verdict, summary = "looks_fair", f"No sign of bias in {rolls:,} rolls."
    else:
        verdict, summary = "too_few_rolls", f"Too few rolls to tell much ({rolls:,}), and no sign of bias in them."
    return {"verdict": verdict, "summary": summary, "significance": SIGNIFICANCE, "dice_tests": tests}


def _test(seat: int, counts: list[int], alone: float, adjusted: float) -> Document:
    sides, rolls = len(counts), sum(counts)
    expected, die = rolls / sides, f"Seat {seat}'s d{sides}"
    if adjusted <= SIGNIFICANCE:
        face = max(range(sides), key=lambda face: abs(counts[face] - expected))
        odds = "less than once in a billion" if adjusted < 1e-9 else f"at most once in {int(1 / adjusted):,}"
        verdict = "biased"
        summary = (
            f"{die} is biased: {face + 1} came up {counts[face]:,} times in {rolls:,}, against {expected:,.1f}"
            f" expected. Fair dice look this uneven {odds} reviews."
        )
    elif expected >= ROLLS_A_FACE:
        verdict, summary = "looks_fair", f"{die} shows no sign of bias in {rolls:,} rolls."
    else:
        verdict, summary = "too_few_rolls", f"{die} has too few rolls to tell much ({rolls:,})."
    return {
        "seat": seat,
        "sides": sides,
        "count": rolls,
        "observed": counts,
        "expected": expected,
        "chi_square": sum((count - expected) ** 2 for count in counts) / expected,
        "p_value": alone,
        "adjusted_p_value": adjusted,
        "verdict": verdict,
        "summary": summary,
    }
