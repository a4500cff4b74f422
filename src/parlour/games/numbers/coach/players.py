"""The computer's three strengths at a number game."""

from parlour.core.randomness import Stream
from parlour.games.numbers import solver
from parlour.games.numbers.puzzle import Puzzle
from parlour.games.numbers.spaces import History, Numbers

_FORGETFULNESS = 0.7
"""How often `easy` heeds only the last reply."""


def tries_left(puzzle: Puzzle, history: History) -> int | None:
    """The tries that the solver plans for. Only hotcold is played to a limit."""
    return puzzle.tries - len(history) if isinstance(puzzle.space, Numbers) else None


def advise(puzzle: Puzzle, history: History, goal: solver.Goal = "average") -> solver.Advice:
    """The best guess, and what the solver knows about it."""
    return solver.advise(puzzle.space, history, goal=goal, tries=tries_left(puzzle, history))


def appraise(puzzle: Puzzle, history: History, guess: str) -> solver.GuessWorth:
    """What a guess is worth beside the best one."""
    return solver.appraise(puzzle.space, history, guess, tries=tries_left(puzzle, history))


def choose(puzzle: Puzzle, history: History, strength: str, stream: Stream) -> str:
    """The next guess at this strength."""
    if strength == "best":
        return advise(puzzle, history).move
    if strength == "classic":
        return solver.candidate(puzzle.space, history, 0)
    if stream.random() < _FORGETFULNESS:
        guess = _any_that_fits(puzzle, history[-1:], stream)
        if all(guess != earlier for earlier, _ in history):
            return guess
    return _any_that_fits(puzzle, history, stream)


def _any_that_fits(puzzle: Puzzle, history: History, stream: Stream) -> str:
    remaining = solver.survey(puzzle.space, history).remaining
    return solver.candidate(puzzle.space, history, stream.below(remaining))
