"""The number games' computer player and teacher.

It turns each view into the solver's digits (`view.indexed`) before passing it on, so the rest of
this package never meets another alphabet's symbols except in words.
"""

from collections.abc import Callable, Sequence

from parlour.core.coach import Coach, Hint, Judgement, RivalTry, Scale
from parlour.core.errors import Contradiction
from parlour.core.options import Settings
from parlour.core.randomness import Stream
from parlour.core.text import plural
from parlour.games.numbers import solver
from parlour.games.numbers.coach import autoplay, duels, hints, judging, teaching
from parlour.games.numbers.puzzle import Puzzle
from parlour.games.numbers.spaces import History, Space
from parlour.games.numbers.view import NumbersView

_GUESS = "guess "
_FORGETFULNESS = 0.7
"""How often `easy` heeds only the last reply."""


class NumbersCoach(Coach[NumbersView]):
    """Plays, hints and grades all three number games. See `Coach` for each method.

    `make_puzzle` gives the puzzle that a game's settings describe.
    """

    judges_in_kernels = True

    def __init__(self, make_puzzle: Callable[[Settings], Puzzle]) -> None:
        self._make_puzzle = make_puzzle

    def warm(self, settings: Settings) -> None:
        solver.warm(self._make_puzzle(settings).space)

    def move(self, view: NumbersView, strength: str, stream: Stream) -> str:
        view = view.indexed
        if view.task == "choose":
            return f"secret {view.puzzle.secret(stream.below(view.space.size))}"
        if view.task != "check":
            return view.puzzle.move(choose_guess(view, strength, stream))
        try:
            solver.count(view.space, view.history)
        except Contradiction as contradiction:
            return "object " + " ".join(str(index + 1) for index in contradiction.replies)
        return "accept"

    def explain(self, view: NumbersView, move: str) -> str:
        return teaching.explain(view.indexed, _guess_in(view, move)) if view.task == "guess" else ""

    def hints(self, view: NumbersView) -> Sequence[Hint]:
        return hints.hints(view.indexed)

    def tip(self, view: NumbersView) -> str:
        return teaching.tip(view.indexed)

    def glance(self, view: NumbersView) -> str:
        view = view.indexed
        if view.outcome or view.conflict or view.task == "choose":
            return ""
        try:
            left = solver.count(view.space, view.rival if view.mode == "host" else view.history)
        except Contradiction:  # The computer is about to object.
            return ""
        whose = f"{view.names[1 - view.seat]}'s secret: " if view.names else ""
        return f"{whose}{plural(left, view.puzzle.noun)} possible"

    def glance_is_quick(self, view: NumbersView) -> bool:
        # A person's replies may clash, and it takes a search to find those to blame.
        return view.mode != "host" and solver.counts_quickly(view.space)

    def move_words(self, view: NumbersView, move: str) -> str:
        return _GUESS + view.puzzle.show(_guess_in(view, move)) if move.startswith(_GUESS) else move

    def rival_try(self, view: NumbersView) -> RivalTry | None:
        return duels.rival_try(view.indexed)

    def scale(self, view: NumbersView) -> Scale:
        return judging.scale_for(view.space)

    def judge(self, before: NumbersView, move: str, after: NumbersView) -> Judgement | None:
        if not move.startswith(_GUESS) or len(after.history) == len(before.history):
            return None
        return judging.judge(before.indexed, *after.indexed.history[len(before.history)])


def choose_guess(view: NumbersView, strength: str, stream: Stream) -> str:
    """Return the next guess of a computer of this strength, for an `indexed` view.

    `best` asks the solver, `classic` takes the smallest secret that fits, and `easy` draws from
    `stream` a secret that fits, often heeding only the last reply.
    """
    space, history = view.space, view.history
    if strength in autoplay.FIXED_STRENGTHS:
        tries_left = duels.with_real_tries(view).tries_left if strength == "best" else None
        return autoplay.fixed_guess(space, history, strength, tries_left)
    if stream.random() < _FORGETFULNESS:
        guess = _any_that_fits(space, history[-1:], stream)
        if all(guess != earlier for earlier, _ in history):
            return guess
    return _any_that_fits(space, history, stream)


def _any_that_fits(space: Space, history: History, stream: Stream) -> str:
    return solver.candidate(space, history, stream.below(solver.count(space, history)))


def _guess_in(view: NumbersView, move: str) -> str:
    """Return the code of a move like `guess ABCD`, in the solver's digits."""
    return view.puzzle.alphabet.index(move.removeprefix(_GUESS))
