"""The `classic` and `easy` players, which need no solver."""

from parlour.core.randomness import Stream
from parlour.games.mines.coach.proofs import Kind, Notes
from parlour.games.mines.view import MinesView


def squares_to_open(view: MinesView, strength: str, stream: Stream) -> list[int]:
    """The squares that simple deductions show to be safe, or else a guess.

    `classic` reads one clue or two at a time, and guesses the first square that may be safe.
    `easy` reads one clue at a time, and guesses at random.
    """
    notes = Notes(view, Kind.ONE_CLUE if strength == "easy" else Kind.TWO_CLUES)
    if safe := notes.first_safe():
        return sorted(safe)
    undecided = [square for square in notes.clues.touching if square not in notes.known]
    return [stream.choice(undecided) if strength == "easy" else undecided[0]]
