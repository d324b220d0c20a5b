"""95% confidence intervals."""

from __future__ import annotations

import math
import statistics
from collections.abc import Sequence

Z = 1.959964


def wilson(successes: int, trials: int) -> tuple[float, float]:
    """Wilson's interval for a rate, which stays sound near 0 and 1 and for few trials."""
    if not trials:
        return 0.0, 1.0
    centre = (successes + Z * Z / 2) / (trials + Z * Z)
    reach = Z * math.sqrt(successes * (trials - successes) / trials + Z * Z / 4) / (trials + Z * Z)
    return (centre - reach if successes else 0.0), (centre + reach if successes < trials else 1.0)


def mean_interval(values: Sequence[float]) -> tuple[float, float, float]:
    """The mean, and the two ends of its interval by the normal approximation."""
    mean = statistics.fmean(values) if values else 0.0
    reach = Z * statistics.stdev(values) / math.sqrt(len(values)) if len(values) > 1 else 0.0
    return mean, mean - reach, mean + reach
