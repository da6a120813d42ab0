"""How likely it is that a leaf's training rows and its new rows would differ so much by chance."""

from fractions import Fraction
from math import erfc, exp, lgamma, log1p, sqrt

from puretree.core.summary import Moments

_NEGLIGIBLE = 1e-9
_CERTAIN = 1e12  # a squared t statistic beyond which its size no longer matters


def chance_of_rates(hits: int, misses: int, other_hits: int, other_misses: int) -> float:
    """Return twice the smaller tail of Fisher's exact test, which holds for the rarest label too.

    >>> round(chance_of_rates(3, 1, 1, 3), 4)
    0.4857
    """
    a, b, c, d = hits, misses, other_hits, other_misses
    if a * d < b * c:
        a, b, c, d = b, a, d, c
    margins = sum(lgamma(n + 1) for n in (a + b, c + d, a + c, b + d))
    tail = term = exp(margins - sum(lgamma(n + 1) for n in (a, b, c, d, a + b + c + d)))
    while _NEGLIGIBLE * tail < term and tail < 0.5:  # each table that is one row more lopsided
        term *= b * c / ((a + 1) * (d + 1))
        a, b, c, d, tail = a + 1, b - 1, c - 1, d + 1, tail + term
    return min(1.0, 2 * tail)


def chance_of_means(a: Moments, b: Moments) -> float:
    """Return the two tails of a t test that gives both groups the larger of their variances.

    Training rows look more alike than new ones will, since they chose the questions.

    >>> round(chance_of_means(Moments(10, 0, 9), Moments(10, 1, 9)), 3)
    0.038
    """
    freedom = float(a.rows + b.rows - 2)
    variances = [Fraction(each.scatter) / (each.rows - 1) for each in (a, b) if each.rows > 1]
    if freedom < 1 or a.mean == b.mean:
        return 1.0
    if not (noise := max(variances) * (1 / Fraction(a.rows) + 1 / Fraction(b.rows))):
        return 0.0 if len(variances) == 2 else 1.0
    t_squared = float(min((Fraction(a.mean) - Fraction(b.mean)) ** 2 / noise, _CERTAIN))
    # Wallace's approximation of Student's t by the normal distribution.
    z = sqrt(freedom * log1p(t_squared / freedom)) * (8 * freedom + 1) / (8 * freedom + 3)
    return erfc(z / sqrt(2))
