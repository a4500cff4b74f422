"""Whoever holds a seat without being at the screen: given a view, they give a move."""

from typing import Any, NamedTuple, Protocol

from parlour.core.coach import Coach
from parlour.core.randomness import Stream


class Player(Protocol):
    def move(self, view: Any, stream: Stream) -> str:
        """A move as a person would type it. `stream` is the only source of whim."""


class Computer(NamedTuple):
    """A game's own coach, playing as `best`, `classic` or `easy`."""

    coach: Coach[Any]
    strength: str = "best"

    def move(self, view: Any, stream: Stream) -> str:
        return self.coach.move(view, self.strength, stream)
