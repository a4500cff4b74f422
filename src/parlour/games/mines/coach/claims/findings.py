"""What `parlour solve` says of a whole position."""

from dataclasses import dataclass

from parlour.core.claims import Claim
from parlour.games.mines.coach.claims.wording import BoardClaim, Squares, names

_NAMES_LISTED = 100


@dataclass(frozen=True)
class Listing(BoardClaim):
    squares: Squares

    def listing(self) -> str:
        return names(self.shape, self.squares, _NAMES_LISTED) or "none"


@dataclass(frozen=True)
class SafeSquares(Listing):
    def words(self) -> str:
        return f"Safe: {self.listing()}."


@dataclass(frozen=True)
class MinedSquares(Listing):
    """The certain mines. Those that have a flag are counted, and not named."""

    flagged: int

    def words(self) -> str:
        besides = f", besides {self.flagged:,} rightly flagged" if self.flagged else ""
        return f"Mines: {self.listing()}{besides}."


@dataclass(frozen=True)
class WronglyFlagged(Listing):
    def words(self) -> str:
        return f"Wrongly flagged: {self.listing()}."


@dataclass(frozen=True)
class Cleared(Claim):
    def words(self) -> str:
        return "Every safe square is open: the board is cleared."
