"""Deductions from one clue or two, and the notes that they add up to."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from enum import IntEnum
from typing import NamedTuple

from parlour.games.mines.board import MINE, NUMBERS, UNOPENED, showing
from parlour.games.mines.view import MinesView

Known = Mapping[int, bool]
"""Whether each settled square is a mine."""


class Kind(IntEnum):
    """Ways to reason, the simplest first."""

    ONE_CLUE = 1
    TWO_CLUES = 2
    CHAIN = 3
    COUNT = 4
    EVERYTHING = 5
    """All the clues and the count together, where nothing shorter was found."""


class Step(NamedTuple):
    """`safe` and `mined` follow from the clues, given what is known of the squares it `uses`."""

    kind: Kind
    clues: tuple[int, ...]
    safe: tuple[int, ...]
    mined: tuple[int, ...]
    uses: tuple[int, ...]
    trail: tuple["Step", ...] = ()
    """For a chain without cases, what the opposite would force. It breaks the last of `clues`."""

    @property
    def settles(self) -> dict[int, bool]:
        return dict.fromkeys(self.safe, False) | dict.fromkeys(self.mined, True)


class Clues:
    """The numbers of a board that touch a square which is not open."""

    def __init__(self, view: MinesView) -> None:
        cells = view.cells
        self.squares: dict[int, list[int]] = defaultdict(list)
        """Each clue's neighbours that are not open."""
        self.touching: dict[int, list[int]] = {}
        """The clues beside each square that is not open."""
        for square in showing(cells, UNOPENED + MINE):
            self.touching[square] = [at for at in view.shape.around(square) if cells[at] in NUMBERS]
            for clue in self.touching[square]:
                self.squares[clue].append(square)
        self.number = {clue: int(cells[clue]) for clue in self.squares}

    def beside(self, squares: Iterable[int]) -> list[int]:
        """The clues that touch any of these squares, in reading order."""
        return sorted({clue for square in squares for clue in self.touching[square]})

    def split(self, clue: int, known: Known) -> tuple[tuple[int, ...], ...]:
        """A clue's squares: those known safe, those known to be mines, and the rest."""
        return _split(self.squares[clue], known)

    def alone(self, clue: int, known: Known) -> Step | None:
        """What one clue settles: it has all its mines, or only just room for them."""
        safe, mined, unknown = self.split(clue, known)
        needs = self.number[clue] - len(mined)
        if unknown and needs == 0:
            return Step(Kind.ONE_CLUE, (clue,), unknown, (), mined)
        if unknown and needs == len(unknown):
            return Step(Kind.ONE_CLUE, (clue,), (), tuple(sorted(mined + unknown)), safe)
        return None

    def together(self, giver: int, taker: int, known: Known) -> Step | None:
        """What two clues settle when the fewest mines that one can share fill the other."""
        given, taken = self.squares[giver], self.squares[taker]
        cleared, placed, forced = _split((at for at in given if at not in taken), known)
        _, held, freed = _split((at for at in taken if at not in given), known)
        least_shared = self.number[giver] - len(placed) - len(forced)
        if (forced or freed) and least_shared == self.number[taker] - len(held):
            mined = tuple(sorted(placed + forced))
            return Step(Kind.TWO_CLUES, (giver, taker), freed, mined, cleared + held)
        return None


def _split(squares: Iterable[int], known: Known) -> tuple[tuple[int, ...], ...]:
    groups: dict[bool | None, list[int]] = {False: [], True: [], None: []}
    for square in squares:
        groups[known.get(square)].append(square)
    return tuple(map(tuple, groups.values()))


class Notes:
    """What has been deduced so far, in rounds, so that each square has its shortest reason.

    Two clues are compared only when no single clue has anything left to say.
    """

    def __init__(self, view: MinesView, hardest: Kind = Kind.TWO_CLUES) -> None:
        self.clues = Clues(view)
        self.known = dict.fromkeys(showing(view.cells, MINE), True)
        self.reasons: dict[int, Step] = {}
        """The step that settled each square, in the order of settling."""
        self._compares = hardest >= Kind.TWO_CLUES
        self._unread = set(self.clues.squares)
        self._uncompared = set(self.clues.squares)

    def advance(self) -> bool:
        """Make one round of deductions. False if there was none to make."""
        steps = list(self._from_one_clue())
        if not steps and self._compares:
            steps = list(self._from_two_clues())
        for step in sorted(steps, key=lambda step: len(step.uses)):
            for square, mined in step.settles.items():
                if square not in self.known:
                    self.known[square], self.reasons[square] = mined, step
                    self._unread.update(self.clues.touching[square])
        self._uncompared |= self._unread
        return bool(steps)

    def first_safe(self) -> list[int]:
        """The safe squares of the earliest round that has any."""
        while not (safe := [square for square, mined in self.known.items() if not mined]):
            if not self.advance():
                break
        return safe

    def finish(self) -> None:
        while self.advance():
            pass

    def _from_one_clue(self) -> Iterator[Step]:
        unread, self._unread = sorted(self._unread), set()
        return filter(None, (self.clues.alone(clue, self.known) for clue in unread))

    def _from_two_clues(self) -> Iterator[Step]:
        pairs = set()
        for clue in self._uncompared:
            *_, unknown = self.clues.split(clue, self.known)
            for other in self.clues.beside(unknown):
                pairs |= {(clue, other), (other, clue)}
        self._uncompared = set()
        return filter(None, (self.clues.together(*pair, self.known) for pair in sorted(pairs)))


def support(squares: Iterable[int], reasons: Mapping[int, Step]) -> list[Step]:
    """The steps that these squares rest on, each after the ones that it uses."""
    found: dict[Step, None] = {}
    stack = [(square, False) for square in squares][::-1]
    while stack:
        square, ready = stack.pop()
        step = reasons.get(square)
        if step is None or step in found:
            continue
        if ready:
            found[step] = None
        else:
            stack += [(square, True), *((used, False) for used in reversed(step.uses))]
    return list(found)
