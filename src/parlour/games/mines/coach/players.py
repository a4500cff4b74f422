"""The `classic` and `easy` players, which need no solver."""

from parlour.core.randomness import Stream
from parlour.games.mines.board import UNOPENED, showing
from parlour.games.mines.coach.proofs import Notes
from parlour.games.mines.view import MinesView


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
