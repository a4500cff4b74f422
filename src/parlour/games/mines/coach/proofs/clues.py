"""A board's numbers, read only where they are needed, and what one to four of them settle."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import combinations

from parlour.games.mines.board import MINE, NUMBERS, UNOPENED, showing
from parlour.games.mines.coach.claims.deductions import (
    Crowded,
    Filled,
    Pair,
    Parts,
    Run,
    SquareClue,
    SquareDeduction,
)
from parlour.games.mines.view import MinesView

Known = Mapping[int, bool]
"""Whether each settled square is a mine."""


class Clues:
    def __init__(self, view: MinesView) -> None:
        self.shape, self.cells = view.shape, view.cells
        self._closed: dict[int, list[int]] = {}

    def closed(self, clue: int) -> list[int]:
        """A number's neighbours that are not open."""
        if clue not in self._closed:
            cells = self.cells
            self._closed[clue] = [at for at in self.shape.around(clue) if cells[at] not in NUMBERS]
        return self._closed[clue]

    def beside(self, squares: Iterable[int]) -> list[int]:
        """The numbers that touch any of these squares, in reading order."""
        cells, around = self.cells, self.shape.around
        return sorted({at for square in squares for at in around(square) if cells[at] in NUMBERS})

    def every(self) -> list[int]:
        """The numbers that touch a square which is not open."""
        return self.beside(showing(self.cells, UNOPENED + MINE))

    def near(self, square: int, reach: int) -> list[int]:
        """The numbers within so many rows and columns of a square."""
        width, cells = self.shape.width, self.cells
        row, column = divmod(square, width)
        rows = range(max(row - reach, 0), min(row + reach + 1, self.shape.height))
        columns = range(max(column - reach, 0), min(column + reach + 1, width))
        return [at for y in rows for x in columns if "0" <= cells[at := y * width + x] <= "8"]

    def read(self, clue: int, known: Known) -> SquareClue:
        parts: dict[bool | None, tuple[int, ...]] = {True: (), False: (), None: ()}
        for square in self.closed(clue):
            parts[known.get(square)] += (square,)
        return SquareClue(clue, int(self.cells[clue]), parts[True], parts[False], parts[None])

    def alone(self, clue: SquareClue) -> SquareDeduction | None:
        """What one clue settles. It takes no more as given than it must."""
        square, number, mines, cleared, room = clue
        if room and number == len(mines):
            return Filled(self.shape, (SquareClue(square, number, mines, (), room),), room, ())
        if room and number == len(mines) + len(room):
            mined = tuple(sorted(mines + room))
            return Crowded(self.shape, (SquareClue(square, number, (), cleared, mined),), (), mined)
        return None

    def together(self, taker: SquareClue, giver: SquareClue) -> SquareDeduction | None:
        """What two clues settle when the fewest mines that one can share fill the other."""
        forced = tuple(at for at in giver.room if at not in taker.room)
        if giver.needs - len(forced) != taker.needs:
            return None
        freed = tuple(at for at in taker.room if at not in giver.room)
        return Pair(self.shape, (taker, giver), freed, forced) if freed or forced else None

    def parts(self, whole: SquareClue, live: Mapping[int, SquareClue]) -> Iterator[Parts]:
        """What a clue settles once two others, wholly within it and apart, are taken from it."""
        near = (live[at] for at in self.beside(whole.room))
        for one, two in combinations((clue for clue in near if {*clue.room} < {*whole.room}), 2):
            rest = tuple(at for at in whole.room if at not in one.room + two.room)
            spare = whole.needs - one.needs - two.needs
            if rest and spare in (0, len(rest)) and {*one.room}.isdisjoint(two.room):
                safe, mined = ((), rest) if spare else (rest, ())
                yield Parts(self.shape, (whole, one, two), safe, mined)

    def run(self, pair: SquareDeduction, known: Known) -> SquareDeduction | None:
        """The 1-2-1 or 1-2-2-1 that a 1-2 begins, if its 2s touch only a straight wall."""
        if not isinstance(pair, Pair) or pair.figure != "1-2":
            return None
        one, two = pair.clues
        step = two.square - one.square
        wall = two.room
        across = {
            at // self.shape.width if abs(step) == 1 else at % self.shape.width for at in wall
        }
        if len(wall) != 3 or len(across) != 1:
            return None
        line = [one, two]
        while line[-1].needs == 2 and len(line) < 4:
            along, onward = (len(line) - 2) * step, line[-1].square + step
            if (
                line[-1].room != tuple(at + along for at in wall)
                or self.cells[onward] not in NUMBERS
            ):
                return None
            line.append(self.read(onward, known))
        if line[-1].needs != 1:
            return None
        line.sort()
        mined = tuple(sorted((line[1].room[2], line[-2].room[0])))
        safe = tuple(sorted({*line[0].room, *line[-1].room} - {*mined}))
        return Run(self.shape, tuple(line), safe, mined)
