"""The one solver behind hotcold, guessme and bulls.

Guesses must be legal and replies well formed. Every function raises `Contradiction` when no
secret fits the history, gives the same answer to the same question, and is safe in threads.
"""

from parlour.games.numbers.solver.answers import Advice, Goal, GuessWorth, Survey
from parlour.games.numbers.solver.codes import advice as code_advice
from parlour.games.numbers.solver.codes import exercise as code_exercise
from parlour.games.numbers.solver.codes import sifting as code_sifting
from parlour.games.numbers.solver.heat import advice as heat_advice
from parlour.games.numbers.solver.heat import exercise as heat_exercise
from parlour.games.numbers.solver.heat import runs as heat_runs
from parlour.games.numbers.spaces import History, Numbers, Space

__all__ = [
    "Advice",
    "Goal",
    "GuessWorth",
    "Survey",
    "advise",
    "appraise",
    "candidate",
    "survey",
    "warm",
]


def warm(space: Space) -> None:
    """Compile or load everything that this space needs."""
    (heat_exercise if isinstance(space, Numbers) else code_exercise).run()
    advise(space, (), tries=1)


def survey(space: Space, history: History) -> Survey:
    """The secrets that fit the history. This needs no search."""
    if isinstance(space, Numbers):
        return heat_runs.survey(space, history)
    return code_sifting.survey(space, history)


def candidate(space: Space, history: History, index: int) -> str:
    """The index-th smallest secret that fits, from 0."""
    if isinstance(space, Numbers):
        return heat_runs.candidate(space, history, index)
    return code_sifting.candidate(space, history, index)


def advise(
    space: Space, history: History, *, goal: Goal = "average", tries: int | None = None
) -> Advice:
    """The best next guess. Codes have a `goal`; numbers have `tries` left, or else no limit."""
    if isinstance(space, Numbers):
        return heat_advice.advise(space, history, tries or space.size)
    return code_advice.advise(space, history, goal)


def appraise(space: Space, history: History, guess: str, *, tries: int | None = None) -> GuessWorth:
    """What a guess is worth beside the advised one, and how things stand after each reply."""
    if isinstance(space, Numbers):
        return heat_advice.appraise(space, history, guess, tries or space.size)
    return code_advice.appraise(space, history, guess)
