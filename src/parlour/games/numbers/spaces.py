"""The three kinds of secret, and the reply that each gives to a guess.

These are the reference rules: plain Python that the games play by and that the kernels are
tested against. Guesses and secrets are text, so that a code keeps its leading zero.
"""

import math
from dataclasses import dataclass

Reply = tuple[int, ...]
History = tuple[tuple[str, Reply], ...]

COLD, WARMER, WARM, HOT, BURNING, CORRECT = range(6)


def _in_place(guess: str, secret: str) -> int:
    return sum(ours == theirs for ours, theirs in zip(guess, secret, strict=True))


@dataclass(frozen=True)
class Codes:
    """Codes of `length` digits below `symbols`. A reply is (bulls, cows)."""

    length: int
    symbols: int
    repeats: bool

    @property
    def size(self) -> int:
        if self.repeats:
            return int(self.symbols**self.length)
        return math.perm(self.symbols, self.length)

    @property
    def win(self) -> Reply:
        return self.length, 0

    def reply(self, guess: str, secret: str) -> Reply:
        bulls = _in_place(guess, secret)
        shared = sum(min(guess.count(digit), secret.count(digit)) for digit in set(guess))
        return bulls, shared - bulls


@dataclass(frozen=True)
class Matches:
    """The numbers 1000 to 9999. A reply is (how many places hold the same digit,)."""

    @property
    def size(self) -> int:
        return 9000

    @property
    def win(self) -> Reply:
        return (4,)

    def reply(self, guess: str, secret: str) -> Reply:
        return (_in_place(guess, secret),)


@dataclass(frozen=True)
class Numbers:
    """The numbers `low` to `high`. A reply is (heat,), from COLD to CORRECT."""

    low: int
    high: int
    even: bool

    @property
    def size(self) -> int:
        return self.high - self.low + 1

    @property
    def win(self) -> Reply:
        return (CORRECT,)

    def step(self, secret: int) -> int:
        """The width of one band of temperature around this secret."""
        return max(1, self.size // 16) if self.even else secret // 8

    def reply(self, guess: str, secret: str) -> Reply:
        gap, step = abs(int(guess) - int(secret)), self.step(int(secret))
        if gap == 0:
            return self.win
        return (sum(gap <= steps * step for steps in (1, 2, 3, 4)),)


Space = Codes | Matches | Numbers
