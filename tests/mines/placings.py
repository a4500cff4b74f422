"""What follows from some clues, found by listing every placing of mines."""

from functools import lru_cache

from parlour.games.mines.board import NUMBERS, showing


def placings(view, clues, squares, known, capped=True):
    """Every set of mines on these squares that fits the clues and what is known."""
    around = {clue: set(view.shape.around(clue)) & set(squares) for clue in clues}
    found, undecided = [frozenset()], set(squares)
    for square in squares:
        undecided.remove(square)
        options = [[square] * mined for mined in ([known[square]] if square in known else (0, 1))]
        found = [mines.union(more) for mines in found for more in options]
        for clue in (clue for clue in clues if square in around[clue]):
            number, room = int(view.cells[clue]), len(around[clue] & undecided)
            found = [mines for mines in found if 0 <= number - len(mines & around[clue]) <= room]
        found = [mines for mines in found if len(mines) <= view.mines or not capped]
    return found


@lru_cache(maxsize=4)
def layouts_of(view):
    shown = dict.fromkeys(showing(view.cells, "*"), True)
    every = placings(view, showing(view.cells, NUMBERS), showing(view.cells, ".*"), shown)
    return [mines for mines in every if len(mines) == view.mines]


def follows(view, clues, total, known, settles):
    """Whether some values hold wherever the clues, what is known and perhaps the total do."""
    closed = showing(view.cells, ".F*")
    known = known | dict.fromkeys(showing(view.cells, "*"), True)
    near = [at for clue in clues for at in view.shape.around(clue) if at in closed]
    squares = list(dict.fromkeys([*near, *(closed if total else ())]))
    if not settles.keys() <= {*squares, *known}:
        return False
    fitting = placings(view, clues, squares, known, capped=total)
    fitting = [mines for mines in fitting if not total or len(mines) == view.mines]
    assert fitting
    return all(
        known.get(at, at in mines) == mined for mines in fitting for at, mined in settles.items()
    )


def check_step(view, known, clues, total, settles):
    """It follows from what it cites, and from no less."""
    assert follows(view, clues, total, known, settles)
    assert not total or not follows(view, clues, False, known, settles)
    for clue in clues:
        assert not follows(view, set(clues) - {clue}, total, known, settles)


def check_pattern(view, known, clues, pattern):
    """The numbers stand in a row, and read as the pattern once known mines are taken off."""
    places = sorted(map(view.shape.square, clues))
    row, column = places[0]
    lines = (
        [(row + n * down, column + n * (1 - down)) for n in range(len(places))] for down in (0, 1)
    )
    assert places in lines
    shown = [int(view.cells[clue]) for clue in sorted(clues)]
    if pattern.startswith("reduced "):
        mines = {at for at in known if known[at]} | {*showing(view.cells, "*")}
        taken = [len(mines.intersection(view.shape.around(clue))) for clue in sorted(clues)]
        assert any(taken)
        shown = [number - less for number, less in zip(shown, taken, strict=True)]
    figure = pattern.removeprefix("reduced ")
    assert figure in ("1-1", "1-2", "1-2-1", "1-2-2-1")
    assert figure in ("-".join(map(str, shown)), "-".join(map(str, shown[::-1])))
