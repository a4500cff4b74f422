"""What is said of a move once it has been made."""

from dataclasses import dataclass
from typing import Literal

from parlour.core.blocks import Mark
from parlour.core.claims import Claim
from parlour.games.mines.coach.claims.wording import BoardClaim, Squares, one_or_more

Fault = Literal[
    "mine", "chord", "several", "single", "pattern", "compare", "suppose", "count", "risk", "use"
]

_LESSONS: dict[Fault, str] = {
    "mine": "Before you open a square, check that no number needs a mine there.",
    "chord": "Chord a number only when you have proved that every flag around it is a mine.",
    "several": "Guess one square at a time, because each new number helps with the next.",
    "single": "Before you guess, look for a number that already touches all its mines.",
    "pattern": "Before you guess, look along the edge of the open squares for a {} pattern.",
    "compare": "Before you guess, compare numbers that touch the same closed squares.",
    "suppose": "Before you guess, suppose that a square is a mine and see whether a number breaks.",
    "count": "Near the end of a game, count the mines that are left before you guess.",
    "risk": "When you have to guess, compare the risks and choose a safer square.",
    "use": "When you have to guess, choose a square whose number will help you with other squares.",
}


@dataclass(frozen=True)
class Proved(BoardClaim):
    """The squares of a move were certainly safe. `clues` are the last step to one square."""

    squares: Squares
    clues: Squares = ()
    pattern: str | None = None

    def words(self) -> str:
        were = one_or_more(self.squares, "was", "were")
        why = ""
        if self.pattern:
            why = f", by a {self.pattern} pattern"
            why += f" at {self.name(*self.clues)}" if self.clues else ""
        elif len(self.clues) == 1:
            why = f", because {self.numbers_at(self.clues)} had all its mines elsewhere"
        elif self.clues:
            why = f", as comparing {self.numbers_at(self.clues)} shows"
        return f"{self.name(*self.squares)} {were} certain to be safe{why}."

    def marks(self) -> tuple[Mark, ...]:
        return self.lit("clue", *self.clues) + self.lit("safe", *self.squares)


@dataclass(frozen=True)
class CertainMine(BoardClaim):
    square: int
    past: bool = True

    def words(self) -> str:
        return f"{self.name(self.square)} {'was' if self.past else 'is'} certain to be a mine."

    def marks(self) -> tuple[Mark, ...]:
        return self.lit("mine", self.square)


@dataclass(frozen=True)
class Needless(BoardClaim):
    """A square was certainly safe. It goes unnamed while the player may still find it."""

    square: int | None
    past: bool = True

    def words(self) -> str:
        verb = "was" if self.past else "is"
        which = "a square" if self.square is None else self.name(self.square)
        return f"No guess {verb} needed, because {which} {verb} certain to be safe."

    def marks(self) -> tuple[Mark, ...]:
        return () if self.square is None else self.lit("safe", self.square)


@dataclass(frozen=True)
class Ranked(BoardClaim):
    """Whether a better guess than this one exists or, unless `exact`, was found."""

    square: int
    beaten: bool
    exact: bool

    def words(self) -> str:
        name = self.name(self.square)
        if self.exact:
            return f"There was {'a' if self.beaten else 'no'} better guess than {name}."
        return f"The coach found {'a' if self.beaten else 'no'} better guess than {name}."


@dataclass(frozen=True)
class Exploded(BoardClaim):
    """The mine that went off. A `sound` guess is bad luck, `needless` an error, `poor` both."""

    square: int
    guess: Literal["sound", "needless", "poor"]

    def words(self) -> str:
        blame = {
            "sound": " That was bad luck, not an error.",
            "needless": " That was an error, not bad luck.",
            "poor": " Some guess had to be made, so luck had its part in that.",
        }[self.guess]
        return f"The mine at {self.name(self.square)} went off.{blame}"

    def marks(self) -> tuple[Mark, ...]:
        return self.lit("wrong", self.square)


@dataclass(frozen=True)
class NoMineHit(Claim):
    def words(self) -> str:
        return "Luckily, no mine went off."


@dataclass(frozen=True)
class BoardLesson(Claim):
    """Advice that would have avoided an error."""

    fault: Fault
    pattern: str | None = None

    def words(self) -> str:
        return _LESSONS[self.fault].format(self.pattern)
