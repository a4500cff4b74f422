"""Hints for a player, and reasons for somebody who watches."""

from parlour.core.coach import Hint
from parlour.core.text import plural
from parlour.games.mines import moves
from parlour.games.mines.board import FLAG, NUMBERS, showing
from parlour.games.mines.coach import advice
from parlour.games.mines.coach.proofs import Prover, Words, marks
from parlour.games.mines.solver import Decision
from parlour.games.mines.view import MinesView

_NO_BOARD = "No board was found that needs no guess, so the only way on is an ordinary board."
_FIRST_SQUARE = {
    "safe": "The first square is never a mine, so any square will do.",
    "opening": "The first square is always a 0, so any square will do.",
    "any": "Nothing is known yet, so every square is as risky as the next.",
}


def hints(view: MinesView) -> list[Hint]:
    """Whether a square is safe, where to look, the proof and the move; or else the best guess."""
    if view.over:
        return [Hint("The game is over.")]
    if view.status == "offer":
        return [Hint(_NO_BOARD, move=moves.ORDINARY)]
    choice = advice.choose(view)
    if view.untouched:
        text = f"Open {view.shape.name(choice.move)}. {why_first(view)}"
        return [Hint(_FIRST_SQUARE[view.first]), _giving_move(view, choice.move, text)]
    if choice.analysis.safe:
        return _towards_safe(view, choice.analysis.safe)
    return _towards_guess(view, choice)


def why_first(view: MinesView) -> str:
    """What makes the best first square the best."""
    if view.first == "opening":
        return "A little way in from a corner, a 0 opens up the most useful numbers."
    return "A corner has the fewest neighbours, so it is the likeliest to be a 0."


def _towards_safe(view: MinesView, safe: tuple[int, ...]) -> list[Hint]:
    """A wrong flag comes first, since whatever the player builds on it is wrong too."""
    wrong = [square for square in safe if view.cells[square] == FLAG]
    prover = Prover(view)
    proof, words = prover.simplest(wrong or safe), Words(prover)
    there = "There is a square" if len(safe) == 1 else f"There are {len(safe):,} squares"
    opening = f"No need to guess. {there} that you can prove safe."
    if wrong:
        flags = "one of your flags is" if len(wrong) == 1 else f"{len(wrong):,} of your flags are"
        opening += f" Careful, though: {flags} wrong."
    clues = proof.step.clues
    area = sorted({square for clue in clues for square in prover.notes.clues.squares[clue]})
    name = view.shape.name(proof.square)
    return [
        Hint(opening),
        Hint(
            words.pointer(proof), marks(view.shape, area, "area") + marks(view.shape, clues, "clue")
        ),
        Hint(words.tell(proof), words.marks(proof)),
        _giving_move(
            view, proof.square, f"The flag on {name} is wrong." if wrong else f"Open {name}."
        ),
    ]


def _towards_guess(view: MinesView, choice: Decision) -> list[Hint]:
    opening = f"{advice.no_safe_square(choice.analysis)}, so you have to guess."
    if (clue := _overflagged(view)) is not None:
        number = f"the {view.cells[clue]} at {view.shape.name(clue)}"
        opening += f" Careful, though: {number} has too many flags around it."
    return [Hint(opening), _giving_move(view, choice.move, advice.why_guess(view, choice))]


def _overflagged(view: MinesView) -> int | None:
    cells, around = view.cells, view.shape.around
    beside_flags = {square for flag in showing(cells, FLAG) for square in around(flag)}
    for clue in sorted(beside_flags):
        flags = sum(cells[square] == FLAG for square in around(clue))
        if cells[clue] in NUMBERS and flags > int(cells[clue]):
            return clue
    return None


def _giving_move(view: MinesView, square: int, text: str) -> Hint:
    move = moves.towards_opening(view.shape, view.cells, [square])
    if view.cells[square] == FLAG:
        text += f" Take the flag off {view.shape.name(square)}, and then open it."
    return Hint(text, marks(view.shape, [square], "move"), move)


def explain(view: MinesView, move: str) -> str:
    """Why the computer makes a move, at any strength."""
    if move == moves.ORDINARY:
        return _NO_BOARD
    squares = moves.opened_by(view.shape, view.cells, move)
    if not squares:
        return "That flag is in the way."
    choice = advice.choose(view)
    analysis = choice.analysis
    if view.untouched:
        return why_first(view) if squares == [choice.move] else _FIRST_SQUARE[view.first]
    if set(squares) <= set(analysis.safe):
        prover = Prover(view)
        proof = prover.simplest(squares)
        text = Words(prover).tell(proof)
        if others := len(set(squares) - set(proof.step.safe)):
            text += f" {plural(others, 'more square')} can be proved safe too."
        return text
    if squares == [choice.move]:
        return f"{advice.no_safe_square(analysis)}. {advice.why_guess(view, choice)}"
    name, risk = view.shape.name(squares[0]), advice.risk(analysis, squares[0])
    return f"It sees no safe square, and guesses {name}, whose chance of being a mine is {risk}."
