"""How much of a long list or a large board to print again, once the player has seen it whole.

An excerpt's size depends on what has changed, so a game's output grows only as its length.
"""

from collections.abc import Iterator
from typing import NamedTuple

from parlour.core.blocks import Grid, GuessList

_LATEST_GUESSES = 10
_SMALL_BOARD = 1000
"""A board of up to this many squares is always printed whole."""
_SURROUNDINGS = 5
_SQUARES_A_CHANGE = 200


class GridPart(NamedTuple):
    rows: range
    columns: range


def guesses_to_show(guesses: GuessList, before: GuessList | None) -> list[int]:
    """The indexes of the latest rows, and of any earlier one that has changed."""
    seen = before.rows[: max(0, len(guesses.rows) - _LATEST_GUESSES)] if before else ()
    return [n for n, row in enumerate(guesses.rows) if n >= len(seen) or row != seen[n]]


def parts_to_show(grid: Grid, before: Grid | None) -> list[GridPart]:
    """The whole board, or of a large one the surroundings of what has changed or is marked."""
    whole = GridPart(range(len(grid.rows)), range(len(grid.rows[0])))
    if before is None or grid.odds or _area(whole) <= _SMALL_BOARD:
        return [whole]
    squares = [(mark.row, mark.column) for mark in grid.marks]
    for row, (now, then) in enumerate(zip(grid.rows, before.rows, strict=True)):
        if now != then:
            squares += [(row, column) for column in whole.columns if now[column] != then[column]]
    return list(_around(squares, whole)) if squares else []


def _around(squares: list[tuple[int, int]], whole: GridPart) -> Iterator[GridPart]:
    """One part that holds these squares, or several where they lie far apart."""
    rows, columns = zip(*squares, strict=True)
    part = GridPart(_span(rows, whole.rows), _span(columns, whole.columns))
    if _area(part) <= _SQUARES_A_CHANGE * len(squares):
        yield part
        return
    places = max(rows, columns, key=lambda axis: max(axis) - min(axis))
    middle = (min(places) + max(places)) // 2
    placed = list(zip(places, squares, strict=True))
    yield from _around([square for place, square in placed if place <= middle], whole)
    yield from _around([square for place, square in placed if place > middle], whole)


def _span(places: tuple[int, ...], within: range) -> range:
    return within[max(0, min(places) - _SURROUNDINGS) : max(places) + _SURROUNDINGS + 1]


def _area(part: GridPart) -> int:
    return len(part.rows) * len(part.columns)
