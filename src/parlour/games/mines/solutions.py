"""What is certain in a position from elsewhere, and what to open next.

The solver, with NumPy, is loaded only if the mines can be counted.
"""

from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING

from parlour.core.analysis import Answer, Ending
from parlour.core.blocks import Odds
from parlour.core.frozen import frozen
from parlour.games.mines.board import MINE, UNOPENED, showing
from parlour.games.mines.coach.proofs import Proof, Prover
from parlour.games.mines.coach.proofs.consistency import certainties
from parlour.games.mines.formats.readings import ReadBoard
from parlour.games.mines.settings import LARGE_AREA, check_room, usual_mines
from parlour.games.mines.starts import first_square

if TYPE_CHECKING:
    from parlour.games.mines.solver import Analysis, ChosenSquare

_TRIED_FIRST = 30


@frozen
class Solution:
    """The findings about a board. Squares are indexes in its view, and none is in the margin."""

    board: ReadBoard
    safe: tuple[int, ...] = ()
    mined: tuple[int, ...] = ()
    exact: bool = True
    """If not, a budget of work ran out, and more may be certain."""
    move: int | None = None
    ending: Ending = ""
    analysis: "Analysis | None" = None
    """The solver's odds, if the mines could be counted."""
    choice: "ChosenSquare | None" = None
    """The solver's move and its reasons, if the mines could be counted and a move is left."""

    @cached_property
    def proof(self) -> Proof | None:
        """The easiest proof that some square is safe, if one is.

        An unclear square may be open already, so it is proved only if no other is safe. On a large
        board the first few safe squares are tried before all the numbers are read.
        """
        if not self.safe:
            return None
        prover = Prover(self.board.view)
        squares = tuple(filter(self.board.is_clear, self.safe)) or self.safe
        if len(self.board.view.cells) > LARGE_AREA:
            prover.settle_nearby(first := squares[:_TRIED_FIRST])
            if proof := prover.easiest_settled(first):
                return proof
        if self.analysis:
            return prover.prove_avoiding_total(squares)
        return prover.prove_without_total(squares)

    @cached_property
    def odds(self) -> Odds | None:
        """Each square's chance of being a mine, if the mines could be counted."""
        if not self.analysis:
            return None
        from parlour.games.mines.coach import advice

        return advice.odds_by_rows(self.board.view, self.analysis)

    def as_json(self, with_odds: bool) -> Answer:
        """The fields that the answers of `solve` and the engine share."""
        board, shape = self.board, self.board.view.shape

        def places(squares: Iterable[int]) -> list[list[int]]:
            return [list(shape.square(square)) for square in squares]

        answer: Answer = {
            "move": None if self.move is None else list(shape.square(self.move)),
            "safe": places(self.safe),
            "mined": places(self.mined),
            "exact": self.exact,
            "win_chance": self.choice.win_chance if self.choice else None,
        }
        if not self.analysis:
            answer["odds"] = None
        elif not self.choice:
            answer["win_chance"] = 1.0
        if with_odds and (odds := self.odds):
            answer["odds"] = [list(row) for row in odds]
        rules: Answer = {"mines": board.mines, "first": board.first}
        if board.continues:
            rules["continues"] = list(board.continues)
        return answer | {"rules": rules}


def solution_of(board: ReadBoard) -> Solution:
    """Solve a board. If its mines cannot be counted, its numbers must not clash.

    Raises ImpossiblePosition if no layout fits, and BadOption if the mines leave no room for a
    promised opening.
    """
    if board.shows_mines:
        return Solution(board, ending=board.ending)
    return _by_counting(board) if board.can_count else _by_numbers_alone(board)


def _by_counting(board: ReadBoard) -> Solution:
    """The solver's findings about a whole board with its total."""
    from parlour.games.mines import solver
    from parlour.games.mines.coach import advice

    view = board.view
    position = advice.position_of(view)
    if view.safe_left <= 0:
        found = solver.analyse(position)
        return Solution(board, found.safe, found.mined, found.exact, None, "won", found)
    if view.first == "opening" and view.untouched:
        check_room(view.shape, view.mines, view.first)
    choice = solver.choose(position, view.first)
    found = choice.analysis
    return Solution(board, found.safe, found.mined, found.exact, choice.move, "", found, choice)


def _by_numbers_alone(board: ReadBoard) -> Solution:
    """What holds for any total, whatever lies outside. Only an untouched board gets a guess."""
    view, shape = board.view, board.view.shape
    found = certainties(view)
    safe, mined = (tuple(filter(shape.in_view, squares)) for squares in (found.safe, found.mined))
    if safe:
        return Solution(board, safe, mined, found.exact, safe[0])
    if view.untouched and not board.continues and MINE not in view.cells:
        return Solution(board, move=first_square(shape, usual_mines(shape), view.first))
    only_mines_left = not board.continues and len(mined) == len(showing(view.cells, UNOPENED))
    return Solution(board, (), mined, found.exact, None, "won" if only_mines_left else board.ending)
