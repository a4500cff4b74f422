"""What a guess is likely to settle, from the exact chance of each number that it could show."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from parlour.core.errors import ImpossiblePosition
from parlour.games.mines.solver import CLOSED, Minefield, borrowed_solver


class FollowUp(NamedTuple):
    progress: float
    """The chance of surviving, and then having a safe square or a cleared board."""
    survival: float
    """The chance of surviving both the guess and the safest move after it."""


def follow_up(position: Minefield, square: int) -> FollowUp | None:
    """What follows from opening a closed square, unless a position is too tangled to count."""
    progress = survival = 0.0
    with borrowed_solver() as solver:
        if not solver.analyse(position).exact:
            return None
        log_layouts = solver.counter.totals.log_layouts
        for number in range(CLOSED):
            cells = position.cells[:square] + bytes([number]) + position.cells[square + 1 :]
            try:
                after = solver.analyse(replace(position, cells=cells))
            except ImpossiblePosition:
                continue
            if not after.exact:
                return None
            chance = math.exp(solver.counter.totals.log_layouts - log_layouts)
            least_risk = float(np.nanmin(after.odds)) % 1  # Only mines are left on a cleared board.
            progress += chance * (least_risk == 0)
            survival += chance * (1 - least_risk)
    return FollowUp(progress, survival)
