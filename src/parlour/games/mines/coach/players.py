"""The first move of `best`, and the `classic` and `easy` players. None needs the solver."""

from parlour.core.randomness import Stream
from parlour.games.mines.board import UNOPENED, showing
from parlour.games.mines.coach.proofs import Notes
from parlour.games.mines.view import MinesView

_OPENING_INSET = 3


def first_square(view: MinesView) -> int:
    """A corner is likeliest to be a 0. When a 0 is promised, further in opens more."""
    if view.first != "opening":
        return 0
    row, column = (min(_OPENING_INSET, (side - 1) // 2) for side in (view.height, view.width))
    return row * view.width + column


def squares_to_open(view: MinesView, strength: str, stream: Stream) -> list[int]:
    """The squares that simple deductions show to be safe, or else a guess.

    `classic` reads one clue or two at a time, and guesses the first square that may be safe.
    `easy` reads one clue at a time, and guesses at random.
    """
    notes = Notes(view)
    notes.include(notes.clues.every())
    while notes.read_singly() or (strength != "easy" and notes.compare_all()):
        if safe := notes.safe():
            return sorted(safe)
    undecided = [square for square in showing(view.cells, UNOPENED) if square not in notes.known]
    return [stream.choice(undecided) if strength == "easy" else undecided[0]]
