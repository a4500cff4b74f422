"""Estimated odds, for a position too hard to count.

The estimate counts a small window of clues at a time. Leaving clues out only adds layouts, so
whatever is certain or impossible in a window is so on the whole board.
"""

import itertools

import numpy as np

from parlour.games.mines.solver.board import Board, spot_at
from parlour.games.mines.solver.frontier import OUTSIDE, set_window
from parlour.games.mines.solver.odds import (
    LayoutCounter,
    count,
    follow_clues,
    record,
    retry_growing,
)
from parlour.games.mines.solver.position import CLOSED
from parlour.games.mines.solver.sweep import BAD_TOTAL, COUNTED, MAX_EDGES, TOO_HARD
from parlour.kernels.calls import kernel

_TILE = 3  # the side of the block of squares that one window estimates
_MARGINS = (2, 1, 0)  # how far round its tile a window reaches, in order of preference
_EDGES = 30_000_000  # shared among the windows
_MIN_ODDS = 1e-6


def estimate(counter: LayoutCounter) -> int:
    """Prove and estimate tile by tile. Return TOO_HARD, unless the position proves impossible."""
    board = counter.board
    tiles = list(itertools.product(range(0, board.height, _TILE), range(0, board.width, _TILE)))
    edges = min(_EDGES // len(tiles), MAX_EDGES)
    counter.odds[: board.spots] = np.nan
    for top, left in tiles:
        for margin in _MARGINS:
            _set_window(counter, top, left, margin, edges)
            status = retry_growing(counter, count, counter)
            if status == COUNTED:
                _record_tile(counter, top, left)
                status = follow_clues(counter)
            if status == COUNTED:
                break
            if status != TOO_HARD:
                return status
    fewest, most = bounds_on_mines_left(board)
    if not fewest <= board.mines_left <= most:
        return BAD_TOTAL
    _spread_remaining_mines(counter)
    return TOO_HARD


def bounds_on_mines_left(board: Board) -> tuple[int, int]:
    """Bounds on the mines in the undecided squares, from clues that share none of them.

    Each such clue accounts for mines, and for safe squares, that no other does. A total outside
    the bounds is impossible, but one inside them may be too.
    """
    cells, around = board.cell[: board.spots], board.around.tolist()
    undecided = set(np.flatnonzero(cells == CLOSED).tolist())
    unclaimed = undecided.copy()
    mines = safe = 0
    for clue in np.flatnonzero((cells < CLOSED) & (board.closed[: board.spots] > 0)).tolist():
        squares = undecided.intersection(clue + step for step in around)
        if squares <= unclaimed:
            unclaimed -= squares
            lacking = int(cells[clue]) - int(board.mined[clue])
            mines += lacking
            safe += len(squares) - lacking
    return mines, board.closed_left - safe


@kernel
def _set_window(counter: LayoutCounter, top: int, left: int, margin: int, edges: int) -> None:
    """Limit the next count to a tile and its margin, and to a budget of edges."""
    counter.sweep.edge_limit = edges
    reach = _TILE + margin
    set_window(
        counter.frontier, counter.board, top - margin, top + reach, left - margin, left + reach
    )


@kernel
def _record_tile(counter: LayoutCounter, top: int, left: int) -> None:
    """Keep the counted odds of the tile's frontier squares, and mark the certain ones."""
    board = counter.board
    for row in range(top, min(top + _TILE, board.height)):
        for column in range(left, min(left + _TILE, board.width)):
            spot = spot_at(board, row, column)
            if counter.frontier.group_of[spot] != OUTSIDE:
                record(counter, spot)


def _spread_remaining_mines(counter: LayoutCounter) -> None:
    """Share the mines that the estimates leave over among the squares that have no estimate."""
    board = counter.board
    odds, closed = counter.odds[: board.spots], board.cell[: board.spots] == CLOSED
    rest = closed & np.isnan(odds)
    mines, squares = board.mines_left - odds[closed & ~rest].sum(), rest.sum()
    if not 0 < mines < squares:
        mines, squares = board.mines_left, max(board.closed_left, 1)
    odds[rest] = mines / squares
    odds.clip(_MIN_ODDS, 1 - _MIN_ODDS, out=odds)
