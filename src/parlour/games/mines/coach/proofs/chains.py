"""Proofs that suppose the opposite, and follow it from clue to clue until one breaks."""

from collections import ChainMap, deque
from typing import NamedTuple

from parlour.games.mines.coach.proofs.steps import Clues, Kind, Known, Notes, Step, support

_CLUE_READINGS = 5000
"""The work allowed for one square."""
_DEEPEST_CASES = 24


class _Refutation(NamedTuple):
    clues: tuple[int, ...]
    uses: frozenset[int]
    """The squares whose values it rests on, whether known or supposed."""
    trail: tuple[Step, ...] = ()


def chain(notes: Notes, square: int, mined: bool) -> Step | None:
    """A proof from the clues alone that a square is a mine, or is safe, if one is found."""
    found = _Search(notes.clues, notes.known).refute({square: not mined}, square, 0)
    if found is None:
        return None
    uses = tuple(sorted(found.uses & notes.known.keys()))
    safe, mines = ((), (square,)) if mined else ((square,), ())
    return Step(Kind.CHAIN, found.clues, safe, mines, uses, found.trail)


class _Search:
    """Unit propagation, with a split into two cases wherever it stalls."""

    def __init__(self, clues: Clues, known: Known) -> None:
        self._clues = clues
        self._known = dict(known)
        self._readings = 0

    def refute(self, supposed: dict[int, bool], latest: int, depth: int) -> _Refutation | None:
        """Why these values cannot all hold. None if they can, or if the work runs out."""
        values = ChainMap(dict(supposed), self._known)
        reasons: dict[int, Step] = {}
        queue = deque(self._clues.touching[latest])
        while queue:
            self._readings += 1
            if self._readings > _CLUE_READINGS:
                return None
            clue = queue.popleft()
            if (culprits := self._breaking(clue, values)) is not None:
                return _traced(clue, culprits, reasons)
            if step := self._clues.alone(clue, values):
                news = {at: mined for at, mined in step.settles.items() if at not in values}
                values.update(news)
                reasons |= dict.fromkeys(news, step)
                queue += self._clues.beside(news)
        if depth == _DEEPEST_CASES:
            return None
        return self._by_cases(dict(values.maps[0]), reasons, depth)

    def _breaking(self, clue: int, values: Known) -> tuple[int, ...] | None:
        """The mines that are too many for a clue, or the safe squares that leave it too few."""
        safe, mined, unknown = self._clues.split(clue, values)
        if len(mined) > self._clues.number[clue]:
            return mined
        return safe if len(mined) + len(unknown) < self._clues.number[clue] else None

    def _by_cases(
        self, supposed: dict[int, bool], reasons: dict[int, Step], depth: int
    ) -> _Refutation | None:
        values = ChainMap(supposed, self._known)
        undecided = (self._clues.split(clue, values)[-1] for clue in self._clues.beside(supposed))
        tightest = min(filter(None, undecided), key=len, default=None)
        if tightest is None:
            return None
        square = tightest[0]
        clues: set[int] = set()
        uses: set[int] = set()
        for mined in (True, False):
            case = self.refute(supposed | {square: mined}, square, depth + 1)
            if case is None:
                return None
            if square not in case.uses:
                clues, uses = set(case.clues), set(case.uses)
                break
            clues.update(case.clues)
            uses.update(case.uses)
        for step in support(uses, reasons):
            clues.update(step.clues)
            uses.update(step.uses)
        return _Refutation(tuple(sorted(clues)), frozenset(uses))


def _traced(broken: int, culprits: tuple[int, ...], reasons: dict[int, Step]) -> _Refutation:
    trail = tuple(support(culprits, reasons))
    uses = frozenset(culprits).union(*(step.uses for step in trail))
    return _Refutation((*(step.clues[0] for step in trail), broken), uses, trail)
