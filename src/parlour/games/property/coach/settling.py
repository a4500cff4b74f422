"""What is said of offers to settle, and of the other moves with which a game ends."""

from dataclasses import dataclass

from parlour.core.claims import Claim
from parlour.games.property.rules import SETTLING_TURN


@dataclass(frozen=True)
class Dragging(Claim):
    turn: int

    def words(self) -> str:
        return f"It is turn {self.turn:,} and no end is in sight, so net worth should decide it."


@dataclass(frozen=True)
class TooEarly(Claim):
    turn: int

    def words(self) -> str:
        return f"It is turn {self.turn:,}, and the computer settles only from turn {SETTLING_TURN}."


@dataclass(frozen=True)
class PlayItOut(Claim):
    def words(self) -> str:
        return "Games under these rules end by themselves, so the computer plays this one out."


@dataclass(frozen=True)
class SettledBehind(Claim):
    player: str
    behind: int
    chance: float

    def words(self) -> str:
        return (
            f"{self.player} was {self.behind:,} behind in net worth, so settling lost the game. "
            f"Playing on, the chance of winning was about {self.chance:.0%}."
        )


@dataclass(frozen=True)
class CheckTheWorth(Claim):
    def words(self) -> str:
        return "Settle only when your net worth is the higher one."


@dataclass(frozen=True)
class LastMove(Claim):
    """The game ended before this player had anything more to decide."""

    player: str
    won: bool | None
    """None for a tie."""

    def words(self) -> str:
        result = {True: "won", False: "lost", None: "tied"}[self.won]
        return f"{self.player} {result} with no more decisions to make."
