"""Deriving a strategy table for a range of numbers.

It holds the opening position and every position after one guess, whatever that guess was, each
solved exactly. Positions with three tries or fewer are left to the live search.
"""

import itertools
from collections.abc import Callable
from concurrent.futures import Executor

from parlour.games.numbers.solver.books import Book, BookLine, BookLines
from parlour.games.numbers.solver.heat.advice import book_key
from parlour.games.numbers.solver.heat.planner import WIDTHS, HeatPlanner
from parlour.games.numbers.solver.heat.runs import Runs, count, parts_of
from parlour.games.numbers.spaces import Numbers

POSITIONS = 750_000
LIVE_TRIES = 3


def derive(
    book: Book, space: Numbers, pool: Executor, progress: Callable[[int, int], None]
) -> BookLines:
    """Two searches, each with its own table, take the lower and the upper first guesses."""
    everything = ((space.low, space.high),)
    guesses = [str(number) for number in range(space.low, space.high + 1)]
    half = (len(guesses) + 1) // 2
    steps = [(tries, guesses[first::half]) for tries in _games(book) for first in range(half)]
    planners = [HeatPlanner(space, everything, POSITIONS) for _ in range(2)]

    def open_with(planner: HeatPlanner, guess: str, tries: int) -> tuple[BookLine, BookLines]:
        parts = parts_of(space, guess, everything)
        del parts[space.win]
        lines = {part: _solve(planner, part, tries - 1) for part in parts.values()}
        return BookLine(guess, 1 + sum(line.total for line in lines.values())), {
            book_key(part, tries - 1): line
            for part, line in lines.items()
            if tries - 1 > LIVE_TRIES and count(part) >= book.smallest
        }

    def merit(opening: BookLine) -> tuple[int, int]:
        """Of openings that find as many, the one that splits most evenly is the quickest."""
        parts = parts_of(space, opening.move, everything).values()
        return opening.total, -sum(count(part) ** 2 for part in parts)

    table: BookLines = {}
    for done, (tries, pair) in enumerate(steps, 1):
        for opening, lines in pool.map(open_with, planners, pair, itertools.repeat(tries)):
            root = book_key(everything, tries)
            table = lines | table
            table[root] = max(table.get(root, opening), opening, key=merit)
        progress(done, len(steps))
    return table


def summary(book: Book, space: Numbers, table: BookLines) -> str:
    """What a table finds with each number of tries."""
    everything = ((space.low, space.high),)
    return ", ".join(
        f"{table[book_key(everything, tries)].total} found in {tries} tries"
        for tries in _games(book)
    )


def _games(book: Book) -> range:
    return range(LIVE_TRIES + 1, (book.limit or 0) + 1)


def _solve(planner: HeatPlanner, runs: Runs, tries: int) -> BookLine:
    for width in (WIDTHS[0], WIDTHS[-1]):
        plan = planner.plan(tries, width, runs)
    if not plan.proven:
        raise MemoryError("the search outgrew its table of positions")
    return BookLine(plan.move, int(plan.found))
