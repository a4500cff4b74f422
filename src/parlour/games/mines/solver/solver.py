"""One thread's solver: the working memory, and the steps of an answer in order."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from parlour.core.errors import ImpossiblePosition
from parlour.core.text import square_name
from parlour.games.mines.board import Shape
from parlour.games.mines.solver import dealer, endgame, lookahead, odds
from parlour.games.mines.solver.board import NOWHERE, SPOTS
from parlour.games.mines.solver.estimate import bounds_on_mines_left, estimate
from parlour.games.mines.solver.frontier import OUTSIDE
from parlour.games.mines.solver.network import set_weights, trained_weights
from parlour.games.mines.solver.position import (
    CLOSED,
    MINE,
    Analysis,
    ChosenSquare,
    FollowUp,
    Minefield,
    Rating,
    Reason,
    check_size,
)
from parlour.games.mines.solver.search import Effort, Search, fitted_tuning
from parlour.games.mines.solver.sweep import BAD_CLUE, BAD_TOTAL, COUNTED, TOO_HARD
from parlour.games.mines.starts import first_square

_EARLY_OPEN_SQUARES = 12  # `play` remembers its move in a position with no more than these
_EARLY_BYTES = 20_000_000  # and in positions of this size in all
_RATING_EFFORT = 5  # a poor move takes longer to solve than the best one


class RatedGuess(NamedTuple):
    """A square to open, with its worth by the measure that `reason` names."""

    square: int
    worth: float
    reason: Reason


class Solver:
    """The working memory of one thread, which holds one position at a time.

    No answer depends on the ones before it. The package's functions of the same names say what each
    answer means.
    """

    def __init__(self) -> None:
        self.effort = Effort()
        self.tuning = fitted_tuning()
        self.counter = odds.LayoutCounter()
        self.endgame = endgame.Endgame()
        self.lookahead = lookahead.Lookahead()
        self.dealer = dealer.Dealer()
        self.board = self.counter.board
        self._early_moves: dict[Minefield, int] = {}
        self._width = 0
        set_weights(self.lookahead.network, trained_weights())

    def analyse(self, position: Minefield) -> Analysis:
        """Load a position in place of the last, and find its odds and its certain squares.

        Raises ImpossiblePosition if no layout fits.
        """
        self._width = position.width
        self._grow_to_fit(position.width, position.height)
        cells = np.frombuffer(position.cells, np.int8)
        if not 0 <= position.mines <= len(cells):
            raise _total_error(position, "too few" if position.mines < 0 else "too many")
        broken = odds.load(self.counter, position.width, position.height, position.mines, cells)
        if broken != NOWHERE:
            raise _clue_error(position, self.square(broken), "the squares round it")
        status = self._deduce()
        if status == BAD_CLUE:
            raise _clue_error(
                position, self.square(self.counter.sweep.broken_clue), "the other clues"
            )
        if status == BAD_TOTAL:
            raise _total_error(position, self._total_problem())
        chances = np.empty(len(cells))
        odds.export_odds(self.counter, chances)
        safe = (chances == 0).nonzero()[0].tolist()
        mined = ((chances == 1) & (cells != MINE)).nonzero()[0].tolist()
        return Analysis(chances, tuple(safe), tuple(mined), status == COUNTED)

    def choose(self, position: Minefield, first: str) -> ChosenSquare:
        """The best player's move.

        `first` is the rule for the first move: safe, opening or any. Raises ImpossiblePosition if
        no layout fits or no closed square can be safe.
        """
        analysis = self.analyse(position)
        if not (analysis.odds < 1).any():
            raise ImpossiblePosition("No closed square can be safe, so there is no move to make.")
        if position.cells.count(CLOSED) == len(position.cells):
            square = first_square(Shape(position.width, position.height), position.mines, first)
            return ChosenSquare(square, analysis, None, "opening")
        if analysis.safe:
            return ChosenSquare(analysis.safe[0], analysis, self.win_chance(analysis), "safe")
        square, worth, reason = self.guess(analysis)
        return ChosenSquare(square, analysis, worth if reason == "endgame" else None, reason)

    def guess(self, analysis: Analysis) -> RatedGuess:
        """The move in the position just analysed, which has no safe square.

        It overwrites the endgame, and may overwrite the lookahead and the latest count.
        """
        if (chance := self.win_chance(analysis)) is not None:
            return RatedGuess(self.square(self.endgame.move), chance, "endgame")
        if (search := self.search(analysis)) is not None:
            spot, score = search.best()
            if score > 0:
                reason: Reason = "fifty" if self.lookahead.forced else "lookahead"
                return RatedGuess(self.square(spot), score, reason)
        square = int(np.nanargmin(analysis.odds))
        return RatedGuess(square, 1 - float(analysis.odds[square]), "safest")

    def win_chance(self, analysis: Analysis) -> float | None:
        """The exact chance in the position just analysed, if it is an endgame within budget.

        It overwrites `endgame`, and leaves the best spot in `endgame.move`.
        """
        effort = self.effort
        if analysis.exact and endgame.prepare_endgame(
            self.endgame, self.counter, effort.endgame_layouts
        ):
            return endgame.solve(self.endgame, NOWHERE, effort.endgame_work)
        return None

    def search(self, analysis: Analysis) -> Search | None:
        """The scored guesses of the position just analysed, or None if its count costs too much.

        It overwrites the lookahead and the latest count.
        """
        work = self.counter.sweep.edges + self.counter.totals.terms
        if not analysis.exact or work > self.effort.max_count_work:
            return None
        return Search(self.lookahead, self.counter, self.effort, self.tuning)

    def rate(self, position: Minefield, square: int) -> Rating:
        """The worth of opening a closed square, beside that of the best player's move.

        Raises ValueError if the square is not closed, and otherwise as `choose` does.
        """
        if not 0 <= square < len(position.cells) or position.cells[square] != CLOSED:
            raise ValueError(f"square {square} is not a closed square")
        choice = self.choose(position, "safe")
        safety = 1 - float(choice.analysis.odds[square])
        as_good = square == choice.move or square in choice.analysis.safe
        if choice.win_chance is not None:
            if as_good:
                return Rating(choice.win_chance, choice.win_chance, True)
            if safety == 0:
                return Rating(0.0, choice.win_chance, True)
            work = _RATING_EFFORT * self.effort.endgame_work
            wins = endgame.solve(self.endgame, self.spot(square), work)
            if wins is not None:
                return Rating(wins, choice.win_chance, True)
        value, best = safety, 1 - float(choice.analysis.odds[choice.move])
        guessing = safety > 0 and not choice.analysis.safe and choice.reason != "safest"
        search = self.search(self.analyse(position)) if guessing else None
        if search is not None:
            score = search.deep_score(self.spot(square))
            best_score = search.deep_score(self.spot(choice.move))
            if best_score > 0:
                value, best = score, best_score
        return Rating(min(value, best), best, False)

    def follow_up(self, position: Minefield, square: int) -> FollowUp | None:
        """Analyse the position after each number that a square could show, and sum by chance.

        Afterwards the solver no longer holds `position`.
        """
        if not self.analyse(position).exact:
            return None
        log_layouts = self.counter.totals.log_layouts
        progress = survival = 0.0
        for number in range(CLOSED):
            cells = position.cells[:square] + bytes([number]) + position.cells[square + 1 :]
            try:
                after = self.analyse(replace(position, cells=cells))
            except ImpossiblePosition:
                continue
            if not after.exact:
                return None
            chance = math.exp(self.counter.totals.log_layouts - log_layouts)
            least_risk = float(np.nanmin(after.odds))
            if least_risk in (0, 1):  # A square is safe, or only mines are left.
                progress += chance
                survival += chance
            else:
                survival += chance * (1 - least_risk)
        return FollowUp(progress, survival)

    def play(self, width: int, height: int, layout: Sequence[int], start: int) -> bool:
        """Play a game, and return whether it is won.

        Each guess is made from the open squares alone.
        """
        self.deal(width, height, layout, start)
        square = start
        while dealer.open_square(self.dealer, self.board, square):
            if self.open_by_logic():
                return True
            square = self.move(self.view(len(layout)))
        return False

    def clears(self, width: int, height: int, layout: Sequence[int], start: int) -> bool:
        """Whether a game is won without a guess."""
        self.deal(width, height, layout, start)
        return dealer.open_square(self.dealer, self.board, start) and self.open_by_logic()

    def stuck_position(
        self, width: int, height: int, layout: Sequence[int], opened: Sequence[int], pairs: bool
    ) -> Minefield | None:
        """The position in which single clues, and perhaps pairs, run out. None if they win."""
        self.deal(width, height, layout, opened[0])
        for square in opened:
            dealer.open_square(self.dealer, self.board, square)
        while not dealer.open_proven(self.dealer, self.board):
            if not (pairs and dealer.compare_pairs(self.board)):
                return self.view(len(layout))
        return None

    def deal(self, width: int, height: int, layout: Sequence[int], start: int) -> None:
        """Hide the mines of a new game. Raises ValueError for a bad size, layout or start."""
        check_size(width, height)
        if not 0 <= start < width * height:
            raise ValueError(f"square {start} is not on the board")
        self._grow_to_fit(width, height)
        if not dealer.deal(self.dealer, self.board, width, height, np.array(layout, np.int64)):
            raise ValueError("the mines must be on different squares of the board")

    def open_by_logic(self) -> bool:
        """Open proven squares until none is left. Return whether the game is won."""
        while not dealer.open_proven(self.dealer, self.board):
            self._deduce()
            if not self.board.safe_count:
                return False
        return True

    def view(self, mines: int) -> Minefield:
        """What a player sees of the game that was dealt."""
        width, height = self.board.width, self.board.height
        cells = np.empty(width * height, np.int8)
        dealer.export_view(self.board, cells)
        return Minefield(width, height, mines, cells.tobytes())

    def square(self, spot: int) -> int:
        """Convert a spot (see `board`) to a flat index.

        It changes nothing, but uses the width of the position last analysed.
        """
        row, column = divmod(int(spot), self._width + 2)
        return (row - 1) * self._width + column - 1

    def spot(self, square: int) -> int:
        """Convert a flat index to a spot (see `board`).

        It changes nothing, but uses the width of the position last analysed.
        """
        row, column = divmod(square, self._width)
        return (row + 1) * (self._width + 2) + column + 1

    def move(self, position: Minefield) -> int:
        """`choose`'s move. The first positions of a game keep coming back, so they are kept."""
        if position in self._early_moves:
            return self._early_moves[position]
        analysis = self.analyse(position)
        square = analysis.safe[0] if analysis.safe else self.guess(analysis).square
        opened = len(position.cells) - position.cells.count(CLOSED)
        if (
            opened <= _EARLY_OPEN_SQUARES
            and len(self._early_moves) * len(position.cells) < _EARLY_BYTES
        ):
            self._early_moves[position] = square
        return square

    def _grow_to_fit(self, width: int, height: int) -> None:
        """Grow to hold a board, if it is the largest so far."""
        if (spots := (width + 2) * (height + 2)) > len(self.board.cell):
            for memory in (self.counter, self.endgame, self.lookahead, self.dealer):
                memory.resize(SPOTS, spots)

    def _deduce(self) -> int:
        """Mark the certain squares and find the odds, estimating if need be. Return a status."""
        status = odds.retry_growing(self.counter, odds.deduce, self.counter)
        return estimate(self.counter) if status == TOO_HARD else status

    def _total_problem(self) -> str:
        """Why the total of mines does not fit: `too many`, `too few` or `impossible`."""
        left, totals = self.board.mines_left, self.counter.totals
        fewest, most = bounds_on_mines_left(self.board)
        if left > most:
            return "too many"
        if left < max(fewest, totals.fewest):
            return "too few"
        room = totals.fewest + totals.span + self.counter.frontier.size[OUTSIDE]
        return "too many" if left > room else "impossible"


def _clue_error(position: Minefield, square: int, against: str) -> ImpossiblePosition:
    name = square_name(*divmod(square, position.width))
    return ImpossiblePosition(f"The {position.cells[square]} at {name} does not fit {against}.")


def _total_error(position: Minefield, fault: str) -> ImpossiblePosition:
    mines = "1 mine" if position.mines == 1 else f"{position.mines} mines"
    return ImpossiblePosition(f"A total of {mines} is {fault} for this position.")
