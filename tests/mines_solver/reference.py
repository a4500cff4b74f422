"""Slow and obviously right Minesweeper, for the solver to be tested against."""

import itertools
from collections import defaultdict
from functools import cache

from hypothesis import strategies as st

from parlour.core.randomness import Stream
from parlour.games.mines.solver import CLOSED, MINE, Minefield


def read(rows, mines):
    cells = bytes({".": CLOSED, "*": MINE}.get(c, ord(c) - ord("0")) for c in "".join(rows))
    return Minefield(len(rows[0]), len(rows), mines, cells)


@cache
def neighbours(width, height, square):
    row, column = divmod(square, width)
    rows = range(max(row - 1, 0), min(row + 2, height))
    columns = range(max(column - 1, 0), min(column + 2, width))
    return frozenset(r * width + c for r in rows for c in columns) - {square}


def view(width, height, layout, opened):
    cells = bytearray([CLOSED]) * (width * height)
    for square in opened:
        cells[square] = len(neighbours(width, height, square) & layout)
    return Minefield(width, height, len(layout), bytes(cells))


def closed(position):
    return [square for square, cell in enumerate(position.cells) if cell == CLOSED]


def number(position, layout, square):
    return len(neighbours(position.width, position.height, square) & layout)


def layouts(position):
    """Every set of mines that fits."""
    shown = frozenset(square for square, cell in enumerate(position.cells) if cell == MINE)
    if position.mines < len(shown):
        return []
    clues = [(square, cell) for square, cell in enumerate(position.cells) if cell < CLOSED]
    tried = map(shown.union, itertools.combinations(closed(position), position.mines - len(shown)))
    return [laid for laid in tried if all(number(position, laid, s) == n for s, n in clues)]


def wins_by_square(position):
    """For each closed square, the layouts won by opening it and playing on perfectly."""

    @cache
    def best(possible):
        splits = [split(possible, square) for square in closed(position)]
        return max([1] + [sum(map(best, parts)) for parts in splits if parts != [possible]])

    def split(possible, square):
        parts = defaultdict(list)
        for laid in possible:
            if square not in laid:
                parts[number(position, laid, square)].append(laid)
        return [tuple(part) for part in parts.values()]

    everything = tuple(layouts(position))
    return {s: sum(map(best, split(everything, s))) for s in closed(position)}


def deal(width, height, mines, seed):
    """A layout that spares the top left corner."""
    return frozenset(Stream(seed, "solver tests").sample(range(1, width * height), mines))


def scattered(width, height, density, share_open, seed):
    """A layout, and a view of it with safe squares opened at random."""
    draw = Stream(seed, "scattered").random
    layout = frozenset(s for s in range(width * height) if draw() < density)
    opened = [s for s in range(width * height) if s not in layout and draw() < share_open]
    return layout, view(width, height, layout, opened)


@st.composite
def small_positions(draw, most_squares=14):
    """Positions that some layout fits, some with mines shown."""
    width = draw(st.integers(1, 5))
    height = draw(st.integers(2, most_squares // width))
    kinds = draw(
        st.lists(st.sampled_from("...oommM"), min_size=width * height, max_size=width * height)
    )
    layout = frozenset(s for s, kind in enumerate(kinds) if kind in "mM")
    seen = view(width, height, layout, [s for s, kind in enumerate(kinds) if kind == "o"])
    cells = bytes(MINE if kind == "M" else c for kind, c in zip(kinds, seen.cells, strict=True))
    return Minefield(width, height, len(layout), cells)
