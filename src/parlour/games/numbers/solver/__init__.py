"""The one solver behind hotcold, guessme and bulls.

Each function takes the `space` of possible secrets and a `history` of guesses with their replies,
all in plain digits. `codes/` serves bulls and guessme, and `heat/` serves hotcold.

Guesses must be legal and replies well formed. Every function raises `Contradiction` when no
secret fits the history, gives the same answer to the same question, and is safe in threads.
The searches, and NumPy with them, load only when an answer needs them.
"""

from parlour.games.numbers.solver.answers import Advice, Goal, GuessWorth, Survey
from parlour.games.numbers.solver.codes.sets import SMALL_SPACE, sets_of
from parlour.games.numbers.solver.heat import runs
from parlour.games.numbers.spaces import History, Numbers, Reply, Space

__all__ = [
    "Advice",
    "Goal",
    "GuessWorth",
    "Survey",
    "advise",
    "appraise",
    "candidate",
    "count",
    "part_sizes",
    "survey",
    "warm",
]


def warm(space: Space) -> None:
    """Compile or load everything that this space needs."""
    from parlour.kernels.calls import load_package

    load_package(f"{__name__}.{'heat' if isinstance(space, Numbers) else 'codes'}")
    advise(space, ())


def count(space: Space, history: History) -> int:
    """How many secrets fit the history."""
    if isinstance(space, Numbers):
        return runs.count(runs.remaining(space, history))
    if space.size <= SMALL_SPACE:
        codes = sets_of(space).fitting(history)
        if codes:  # If none fits, `sifting` finds the replies to blame.
            return codes.bit_count()
    from parlour.games.numbers.solver.codes import sifting

    return len(sifting.remaining(space, history))


def counts_quickly(space: Space) -> bool:
    """Whether `count` needs no kernel in this space, for a history that some secret fits."""
    return isinstance(space, Numbers) or space.size <= SMALL_SPACE


def survey(space: Space, history: History) -> Survey:
    """The secrets that fit the history, and what they have in common."""
    if isinstance(space, Numbers):
        return runs.survey(space, history)
    codes = sets_of(space).fitting(history)
    if not codes:
        count(space, history)  # This raises the Contradiction.
    return sets_of(space).survey(codes)


def part_sizes(space: Space, history: History, guess: str) -> dict[Reply, int]:
    """How many of the secrets that fit give each reply to a guess."""
    if isinstance(space, Numbers):
        parts = runs.parts_of(space, guess, runs.remaining(space, history))
        return {reply: runs.count(part) for reply, part in parts.items()}
    if space.size > SMALL_SPACE:  # There a set costs as much for one code as for all of them.
        from parlour.games.numbers.solver.codes import advice, sifting

        return dict(
            sorted(advice.part_sizes(space, sifting.remaining(space, history), guess).items())
        )
    sets = sets_of(space)
    return {
        reply: part.bit_count() for reply, part in sets.parts(guess, sets.fitting(history)).items()
    }


def candidate(space: Space, history: History, index: int) -> str:
    """The index-th smallest secret that fits, from 0."""
    if isinstance(space, Numbers):
        return runs.candidate(space, history, index)
    from parlour.games.numbers.solver.codes import sifting

    return space.secret(int(sifting.remaining(space, history)[index]))


def advise(
    space: Space, history: History, *, goal: Goal = "average", tries: int | None = None
) -> Advice:
    """Return the best next guess: first for winning within the `tries` left, then for the `goal`.

    `tries` is None for no limit. The goal is the fewest guesses on "average" or at "worst", and
    applies only to codes.
    """
    if isinstance(space, Numbers):
        from parlour.games.numbers.solver.heat import advice as heat

        return heat.advise(space, history, tries or space.size)
    from parlour.games.numbers.solver.codes import advice

    return advice.advise(space, history, goal, tries)


def appraise(space: Space, history: History, guess: str, *, tries: int | None = None) -> GuessWorth:
    """What a guess is worth beside the advised one, and how things stand after each reply."""
    if isinstance(space, Numbers):
        from parlour.games.numbers.solver.heat import advice as heat

        return heat.appraise(space, history, guess, tries or space.size)
    from parlour.games.numbers.solver.codes import advice

    return advice.appraise(space, history, guess, tries)
