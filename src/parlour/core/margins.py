"""How far a measured mean may be from the true one."""

import math

Z95 = 1.96
"""How many standard errors make a margin of 95%."""


def margin95(variance: float, count: int) -> float:
    """Half the width of the 95% confidence interval for the mean of so many samples."""
    return Z95 * math.sqrt(variance / count)
