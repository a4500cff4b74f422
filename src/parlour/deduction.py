"""The number games' solver, under the name by which it was first released."""

import sys

from parlour.games.numbers import solver, spaces

__all__ = ["solver", "spaces"]

sys.modules.update({f"{__name__}.solver": solver, f"{__name__}.spaces": spaces})
