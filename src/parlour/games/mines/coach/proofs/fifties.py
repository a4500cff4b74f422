"""Recognising a 50/50: two sets of squares that could trade mines without any number changing."""

from collections import Counter
from collections.abc import Iterable

from parlour.games.mines.board import MINE, showing
from parlour.games.mines.coach.claims.guesses import FiftyFifty
from parlour.games.mines.coach.proofs.clues import Clues
from parlour.games.mines.view import MinesView


def fifty_fifty(view: MinesView, square: int, mined: Iterable[int]) -> FiftyFifty | None:
    """The 50/50 that a square belongs to, given the certain mines where no square is safe."""
    clues = Clues(view)
    known = dict.fromkeys([*mined, *showing(view.cells, MINE)], True)
    sides, queue = {square: 1}, [square]
    for member in queue:
        for clue in (clues.read(at, known) for at in clues.beside([member])):
            if clue.needs == 1 and len(clue.room) == 2:
                for other in set(clue.room) - sides.keys():
                    sides[other] = -sides[member]
                    queue.append(other)
    balance: Counter[int] = Counter()
    for member, side in sides.items():
        balance.update(dict.fromkeys(view.shape.around(member), side))
    witnesses = {at for at, tilt in balance.items() if tilt} - sides.keys() - known.keys()
    if witnesses or sum(sides.values()):
        return None
    one, other_side = (sorted(at for at in sides if sides[at] == side) for side in (1, -1))
    return FiftyFifty(view.shape, tuple(one), tuple(other_side))
