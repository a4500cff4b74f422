"""Property in whole numbers."""

from parlour.core.encoding import Encoding
from parlour.games.property.board import PROPERTIES, SIZE
from parlour.games.property.view import PropertyView

MOVES = (
    *("roll", "settle", "accept", "decline", "buy", "renovate", "pass"),
    *(f"sell {square}" for square in PROPERTIES),
)
PHASES = ("roll", "settle", "buy", "renovate", "sell", "over")

_LARGEST = 2**31 - 1
_AMOUNT, _SWITCH = (0, _LARGEST), (0, 1)
_PLAYER = (_AMOUNT, (0, SIZE - 1), _SWITCH)
_PROPERTY = ((-1, 1), _SWITCH)


class PropertyEncoding(Encoding[PropertyView]):
    """An action is a place in MOVES.

    An observation is the place in PHASES, the turn and the debt; the cash, square and jailing
    of this seat and then of the other; and for each property its owner (1 for this seat, -1 for
    the other and 0 for the bank) and whether it is renovated.
    """

    actions = len(MOVES)
    bounds = ((0, len(PHASES) - 1), _AMOUNT, _AMOUNT, *_PLAYER * 2, *_PROPERTY * len(PROPERTIES))
    shape = (len(bounds),)

    def observe(self, view: PropertyView) -> list[int]:
        numbers = [PHASES.index(view.phase), view.turn, view.debt]
        for player in (view.me, view.opponent):
            numbers += [player.cash, player.square, player.jailed]
        sides = {view.seat: 1, 1 - view.seat: -1, None: 0}
        for number in PROPERTIES:
            square = view.squares[number]
            numbers += [sides[square.owner], square.renovated]
        return [min(int(number), _LARGEST) for number in numbers]

    def mask(self, view: PropertyView) -> bytes:
        return bytes(move in view.moves for move in MOVES)

    def move(self, view: PropertyView, action: int) -> str:
        return MOVES[action]
