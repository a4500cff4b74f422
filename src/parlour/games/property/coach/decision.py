"""The plain facts of a position, from the rules alone. Nothing here needs the simulator."""

import functools
from typing import NamedTuple

from parlour.games.property import rules as laws
from parlour.games.property.board import ELECTRIC, LUCKY, NAMES, Deed, holdings
from parlour.games.property.settings import Rules
from parlour.games.property.state import Landlord, Position, PropertyState
from parlour.games.property.view import PropertyView

_FIRST_PENALTY = 4
"""The lowest roll on Feelin' Lucky that is neither 1 nor a prime."""


class Decision(NamedTuple):
    """A position, as its mover faces it."""

    rules: Rules
    position: Position
    names: tuple[str, ...]

    @classmethod
    def of(cls, view: PropertyView) -> "Decision":
        return cls(view.rules, view.position, tuple(player.name for player in view.players))

    @property
    def seat(self) -> int:
        return self.position.mover

    @property
    def player(self) -> str:
        return self.names[self.seat]

    @property
    def rival(self) -> str:
        return self.names[1 - self.seat]

    @property
    def square(self) -> int:
        return self.position.square[self.seat]

    @property
    def cash(self) -> int:
        return self.position.cash[self.seat]

    @property
    def shortfall(self) -> int:
        return self.position.debt - self.cash

    @property
    def buying(self) -> bool:
        return self.position.phase == "buy"

    @property
    def cost(self) -> int:
        """What buying or renovating costs."""
        return self.rules.price(self.square) if self.buying else self.rules.renovation_cost

    @property
    def resale(self) -> int:
        """How much of that cost a sale would bring back."""
        return self.rules.sale_value(self.square) if self.buying else 0

    @property
    def added_rent(self) -> float:
        """What buying or renovating adds to the rent of an average visit."""
        plain = self.usual_rent(self.square)
        return plain if self.buying else self.rules.rent(self.square, Deed(0, True)) - plain

    def usual_rent(self, square: int) -> float:
        pips = (self.rules.die_faces + 1) / 2 if square == ELECTRIC else 1
        return self.rules.rent(square, self.position.board[square]) * pips

    def bills(self, seat: int) -> list[tuple[int, int]]:
        """What one roll can cost a seat as the board stands, and on which square, dearest first.

        Of the penalties on Feelin' Lucky it gives the least, the middle one and the most.
        """
        rules, board = self.rules, self.position.board
        low, high = rules.penalty_min, rules.penalty_max
        penalties = (low, (low + high) // 2, high) if rules.die_faces >= _FIRST_PENALTY else (0,)
        rents = {
            (rules.rent(square, board[square], pips), square)
            for square in holdings(board, 1 - seat)
            for pips in range(1, rules.die_faces + 1)
        }
        return sorted(rents | {(penalty, LUCKY) for penalty in penalties}, reverse=True)

    def net_worth(self, seat: int) -> int:
        return _state(self.rules, self.position).net_worth(seat)

    @property
    def real_cost(self) -> str:
        """The sum for a purchase whose sale value counts."""
        return (
            f"costs {self.cost:,} and sells for {self.resale:,}, "
            f"so it really costs {self.cost - self.resale:,}"
        )

    def action(self, move: str) -> str:
        """A move as the subject of a sentence: `buying Castle`."""
        word, _, square = move.partition(" ")
        if word == "pass":
            return "passing"
        verb = {"buy": "buying", "renovate": "renovating", "sell": "selling"}[word]
        return f"{verb} {NAMES[int(square) if square else self.square]}"

    def winner_after(self, move: str) -> int | None:
        """The seat that has won as soon as this move is made, if either has."""
        ending = laws.apply(_state(self.rules, self.position), move).ending
        return ending.winner if ending else None

    @property
    def hopeless(self) -> bool:
        """Whether the mover must sell, and has lost whatever they sell."""
        ends = _ends(self.rules, self.position) if self.position.phase == "sell" else ()
        return {winner for _, winner in ends} == {1 - self.seat}

    @property
    def forced(self) -> bool:
        """Whether the mover must sell, and every choice comes to the same."""
        selling = self.position.phase == "sell"
        return selling and (self.hopeless or len(_ends(self.rules, self.position)) == 1)


def _state(rules: Rules, position: Position) -> PropertyState:
    players = tuple(map(Landlord, ("", ""), position.cash, position.square, position.jailed))
    return PropertyState(
        rules,
        players,
        position.board,
        position.phase,
        position.mover,
        position.turn,
        debt=position.debt,
        creditor=position.creditor,
    )


@functools.lru_cache(maxsize=1024)
def _ends(rules: Rules, position: Position) -> frozenset[tuple[Position, int | None]]:
    """Every way in which the selling can end: the position, and the winner if there is one."""
    ends: set[tuple[Position, int | None]] = set()
    for move in laws.choices(position):
        after = laws.apply(_state(rules, position), move)
        if after.phase == "sell":
            ends |= _ends(rules, after.position)
        else:
            ends.add((after.position, after.ending.winner if after.ending else None))
    return frozenset(ends)
