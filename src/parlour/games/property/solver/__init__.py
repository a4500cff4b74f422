"""The compiled simulator, and the player that looks ahead with it. Loads NumPy and Numba."""

from parlour.games.property.settings import Rules
from parlour.games.property.solver.appraisal import Appraisal
from parlour.games.property.state import Position


def appraise(rules: Rules, position: Position, *, thorough: bool = False) -> Appraisal:
    """Look ahead from a position. The first call loads the simulator."""
    from parlour.games.property.solver.search import search

    return search(rules, position, thorough)
