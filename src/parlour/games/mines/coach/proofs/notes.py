"""The deductions that a person makes by reading numbers and comparing them, in order."""

from collections.abc import Iterable, Mapping

from parlour.games.mines.board import MINE, showing
from parlour.games.mines.coach.claims.deductions import SquareDeduction
from parlour.games.mines.coach.proofs.clues import Clues
from parlour.games.mines.view import MinesView


class Notes:
    """What has been deduced so far from the clues that are included.

    Single clues are read in rounds, so that each square has its shortest reason. Clues are
    compared only when no single one has anything left to say, so no step cites a needless clue.
    """

    def __init__(self, view: MinesView) -> None:
        self.clues = Clues(view)
        self.known = dict.fromkeys(showing(view.cells, MINE) if MINE in view.cells else (), True)
        self.reasons: dict[int, SquareDeduction] = {}
        """The step that settled each square, in the order of settling."""
        self._included: set[int] = set()
        self._unread: set[int] = set()
        self._uncompared: set[int] = set()
        self._waiting: list[SquareDeduction] = []

    def include(self, clues: Iterable[int]) -> None:
        fresh = set(clues) - self._included
        self._included |= fresh
        self._unread |= fresh

    def advance(self) -> bool:
        """Read a round of single clues, or else make one comparison. False if nothing is new."""
        return self.read_singly() or self._compare_once()

    def read_singly(self) -> bool:
        unread, self._unread = self._unread, set()
        self._uncompared |= unread
        clues, known = self.clues, self.known
        found = (clues.alone(clues.read(at, known)) for at in sorted(unread) if clues.closed(at))
        steps = sorted(filter(None, found), key=lambda step: step.clues[0].number)
        return self._note(steps)

    def compare_all(self) -> bool:
        """Make every comparison of two clues at once. That is quick, but makes no tidy proof."""
        return self._note(self._pairs())

    def safe(self) -> list[int]:
        return [square for square, mined in self.known.items() if not mined]

    def _note(self, steps: list[SquareDeduction]) -> bool:
        for step in steps:
            for square, mined in step.settles.items():
                if square not in self.known:
                    self.known[square], self.reasons[square] = mined, step
                    self._unread |= self._included.intersection(self.clues.shape.around(square))
        return bool(steps)

    def _pairs(self) -> list[SquareDeduction]:
        """What follows from the pairs in which a clue has changed since they were last compared."""
        clues, known = self.clues, self.known
        changed, self._uncompared = self._uncompared, set()
        steps = []
        for clue in (clues.read(at, known) for at in sorted(changed) if clues.closed(at)):
            for at in clues.beside(clue.room):
                if at in self._included and (at not in changed or at > clue.square):
                    other = clues.read(at, known)
                    steps += [clues.together(clue, other), clues.together(other, clue)]
        return [step for step in steps if step]

    def _compare_once(self) -> bool:
        """Take the comparison that best shows a safe square, unless it is out of date."""
        self._waiting += (self.clues.run(pair, self.known) or pair for pair in self._pairs())
        self._waiting.sort(key=_appeal)
        while self._waiting:
            step = self._waiting.pop()
            if all(at not in self.known for clue in step.clues for at in clue.room):
                return self._note([step])
            self._uncompared |= self._included.intersection(step.cited)
        return bool(self._uncompared) and self._compare_once()


def _appeal(step: SquareDeduction) -> tuple[int, ...]:
    return bool(step.safe), bool(step.pattern), -len(step.given), len(step.clues), -min(step.cited)


def support(
    squares: Iterable[int], reasons: Mapping[int, SquareDeduction]
) -> list[SquareDeduction]:
    """The steps that these squares rest on, in the order in which they were made."""
    needed: set[int] = set()
    stack = list(squares)
    while stack:
        square = stack.pop()
        if square in reasons and square not in needed:
            needed.add(square)
            stack += reasons[square].given
    return list({id(step): step for at, step in reasons.items() if at in needed}.values())
