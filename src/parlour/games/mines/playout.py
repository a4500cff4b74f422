"""Whole games of the `best` player, without the cost of a log and views."""

from functools import lru_cache

from parlour.games.mines import solver
from parlour.games.mines.board import CLOSED
from parlour.games.mines.coach import advice
from parlour.games.mines.dealing import Order, draw_mines
from parlour.games.mines.view import MinesView


def best_wins(order: Order, seed: int) -> bool | None:
    """Whether `best` wins the match with this seed. None for a set or a no-guess board."""
    if order.no_guess or order.layout is not None:
        return None
    started = _started(order)
    assert started.start is not None
    mines = draw_mines(started, seed, order.draw or 0)
    return solver.play(order.shape.width, order.shape.height, mines, started.start)


@lru_cache(maxsize=8)
def _started(order: Order) -> Order:
    if order.start is not None:
        return order
    untouched = MinesView(order.shape.rows(CLOSED * order.shape.area), order.mines, order.first)
    return order._replace(start=advice.choose(untouched).move)
